// What stands in for a part of the club that has not come.

import { h } from "../dom.js";

/** @param {string | undefined} trouble */
export function unread(trouble) {
  return trouble ? h("p.false", { role: "alert" }, trouble) : h("p.dim", h("span.spinner"), " Looking it up…");
}
