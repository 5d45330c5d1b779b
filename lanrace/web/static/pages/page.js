// Picks the page to show, and lays the sheets and notices over it.

import { h } from "../dom.js";
import { briefingPage } from "./briefing.js";
import { door } from "./door.js";
import { game } from "./game.js";
import { lobby } from "./lobby.js";
import { button, emblem } from "./parts.js";
import { podiumPage } from "./podium.js";
import { replayPage } from "./replay.js";
import { result } from "./result.js";
import { sheet } from "./sheets.js";

export function page(app) {
  if (app.status === "replaced") {
    const retake = button("Play here instead", () => app.link.open(), "primary");
    return message("Your seat is open in another tab", "Only one page can play a seat.", retake);
  }
  if (app.screen?.closed) {
    if (app.screen.result && app.status === "down") return ending(app);
    const rejoin = app.status === "up" && !app.tv && button("Join again", () => app.leave(), "primary");
    return message("Away from the table", app.screen.closed, rejoin);
  }
  return [main(app), app.screen && app.sheet && sheet(app), app.status === "down" && offline(app)];
}

function main(app) {
  if (app.door) return door(app, app.door);
  if (app.screen?.waiting) return message("Is it you?", app.screen.waiting, button("Cancel", () => app.leave()));
  if (app.screen?.briefing) return briefingPage(app, app.screen.briefing);
  if (app.replay) return replayPage(app, app.replay);
  if (app.screen?.result || (app.screen && app.ceremony.showing)) return ending(app);
  if (app.board) return game(app);
  if (app.screen && !app.screen.playing) return lobby(app);
  return message("lanrace", "Finding the table…");
}

const ending = (app) => (app.ceremony.showing ? podiumPage(app, app.screen, app.ceremony.cup) : result(app));

function message(heading, text, ...more) {
  return h("main.message.page", emblem(), h("h1", heading), h("p", text), more);
}

function offline(app) {
  return h(
    "div.offline.veil",
    { role: "alert" },
    h(
      "div.panel",
      h("span.spinner"),
      h("h2", app.link.outOfReach ? "Still reconnecting…" : "Reconnecting…"),
      h("p", app.screen && !app.tv && "Your place is kept. ", "Check the Wi-Fi, and that the laptop is awake."),
      app.link.outOfReach && h("p", h("b", app.tv ? "Type the TV address from the laptop again." : "Scan the code on the laptop again."), " Its address may have changed."),
    ),
  );
}
