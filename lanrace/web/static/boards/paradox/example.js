// The worked example: one paradox before its last card, and after it.

import { h } from "../../kit.js";
import { pictogram } from "./pictogram.js";

/** @param {import("../../../types/paradox").ParadoxExample} example */
export function example({ steps }) {
  return h("ol.worked", steps.map((step) => h("li.riddle.zone-0", { class: { cleared: step.cleared } }, h("div.face", pictogram(step)))));
}
