// A list that may not fit: it scrolls, and says on which side there is more.

import { h } from "./dom.js";
import { _ } from "./words.js";

const SLACK_PX = 6;
/** @type {WeakMap<Element, Element | null>} */
const followed = new WeakMap();

/**
 * An item with `data-follow` is brought into view when it gets that mark.
 * @param {string} kind
 * @param {string} label
 * @param {object} props
 * @param {unknown} items
 */
export function swipeList(kind, label, props, items) {
  const list = { ...props, tabindex: 0, "aria-label": label, onscroll: markSwipeLists };
  return h(`div.${kind}-box.swipe`, { "data-words": _("more") }, h(`ul.${kind}`, list, items));
}

/** Call once the page is drawn. */
export function markSwipeLists() {
  for (const list of document.querySelectorAll(".swipe > ul")) {
    const item = list.querySelector("[data-follow]");
    if (item && followed.get(list) !== item) item.scrollIntoView({ block: "nearest", inline: "nearest" });
    followed.set(list, item);
    const sides = {
      left: list.scrollLeft,
      right: list.scrollWidth - list.clientWidth - list.scrollLeft,
      up: list.scrollTop,
      down: list.scrollHeight - list.clientHeight - list.scrollTop,
    };
    const more = Object.entries(sides).filter(([, hiddenPx]) => hiddenPx > SLACK_PX);
    list.parentElement?.setAttribute("data-more", more.map(([side]) => side).join(" "));
  }
}
