// The lobby on a TV while nobody is there: a large QR code, and bots racing beside it.

import { boardView } from "../boards.js";
import { h } from "../dom.js";
import { invitation } from "./invitation.js";
import { header } from "./parts.js";
import { section } from "./sections.js";
import { commentary } from "./tv-game.js";

/** @import { App } from "../../types/app" */
/** @import { Page } from "../../types/messages" */

/**
 * @param {App} app
 * @param {Page} page
 */
export function tvIdle(app, { title, sections = [] }) {
  const { playing, commentary: said } = app.exhibition;
  const warnings = sections.filter(({ id }) => id === "warnings").map((each) => section(app, each));
  return h(
    "main.page.lobby.idle",
    { key: "idle" },
    header(app, title),
    h(
      "div.columns",
      h("div.column", invitation(app), warnings),
      h(
        "div.column",
        { "aria-hidden": "true" },
        h("div.board", { class: playing?.game ?? "", key: playing?.fingerprint }, playing && app.drawing?.draw(boardView(app, playing))),
        commentary(said),
      ),
    ),
  );
}
