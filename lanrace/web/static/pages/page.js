// Picks what fills the screen, and lays a sheet over it.

import { boardModule } from "../boards.js";
import { h } from "../dom.js";
import { nobodyIsThere } from "../exhibition.js";
import { redraw } from "../redraw.js";
import { _ } from "../words.js";
import { remarks } from "./chat.js";
import { door } from "./door.js";
import { game } from "./game.js";
import { button, message } from "./parts.js";
import { replayPage } from "./replay.js";
import { sheet } from "./sheets.js";
import { tablePage } from "./table.js";
import { tvGame } from "./tv-game.js";
import { tvIdle } from "./tv-idle.js";

/** @import { App } from "../../types/app" */

/** @param {App} app */
export function page(app) {
  const { screen, status, layers } = app;
  if (status === "replaced") {
    const retake = button(_("Play here instead"), () => app.link.open(), "primary");
    return message(_("Your seat is open in another tab"), _("Only one page can play a seat."), retake);
  }
  if (screen?.closed) {
    if (screen.result && app.page && status === "down") return tablePage(app, screen, layers.full?.page ?? app.page);
    const label = screen.can_sit_again ? _("Sit down again") : _("Join again");
    const rejoin = status === "up" && !app.tv && button(label, () => app.leave(), "primary");
    return message(_("Away from the table"), screen.closed, rejoin);
  }
  return [main(app), screen && app.tv && remarks(app, screen), screen && layers.sheet && sheet(app, screen, layers.sheet), status === "down" && offline(app)];
}

/** @param {App} app */
function main(app) {
  const { screen } = app;
  const { replay, page = app.page } = app.layers.full ?? {};
  if (app.door) return door(app, app.door);
  if (screen?.waiting) return message(_("Is it you?"), screen.waiting, button(_("Cancel"), () => app.leave()));
  if (app.editor.isOpen) return boardModule("carts-editor", redraw)?.draw(app) ?? message(_("Draw a track"), "…");
  if (replay) return replayPage(app, replay);
  if (screen && page?.kind === "lobby" && app.tv && nobodyIsThere(screen)) return tvIdle(app, page);
  if (screen && page) return tablePage(app, screen, page);
  if (app.board && app.tv && screen?.playing) return tvGame(app, screen.playing);
  return app.board ? game(app) : message("lanrace", _("Finding the table…"));
}

/** @param {App} app */
function offline({ link, screen, tv }) {
  const advice = tv ? _("Type the TV address from the laptop again.") : _("Scan the code on the laptop again.");
  return h(
    "div.offline.veil",
    { role: "alert" },
    h(
      "div.panel",
      h("span.spinner"),
      h("h2", link.outOfReach ? _("Still reconnecting…") : _("Reconnecting…")),
      h("p", screen && !tv && [_("Your place is kept."), " "], _("Check the Wi-Fi, and that the laptop is awake.")),
      link.outOfReach && h("p", h("b", advice), " ", _("Its address may have changed.")),
    ),
  );
}
