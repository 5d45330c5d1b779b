// The track editor's screen. It is loaded like a board, when it is first opened.

import { h } from "../kit.js";
import { notices } from "../pages/notices.js";
import { iconButton } from "../pages/parts.js";
import { thenRedraw } from "../redraw.js";
import { _ } from "../words.js";
import { pad } from "./carts-editor/pad.js";
import { mainButtons, tools } from "./carts-editor/tools.js";

/** @import { App } from "../../types/app" */

/** @param {App} app */
export function draw(app) {
  const { editor } = app;
  const canUndo = editor.undos.length > 0 || (editor.sketching && editor.draft);
  return h(
    "main.editor",
    { class: { sketching: editor.sketching } },
    h(
      "header.top",
      h("h1", h("bdi", (!editor.sketching && editor.draft?.name) || _("Draw a track"))),
      h("nav", canUndo && iconButton("undo", _("Undo"), thenRedraw(() => editor.undo())), iconButton("close", _("Close"), () => app.back())),
    ),
    pad(app),
    h("div.tools", { key: `${editor.sketching} ${editor.bend === null} ${editor.news}` }, notices(app), tools(app)),
    mainButtons(app),
  );
}
