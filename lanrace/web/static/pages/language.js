// Each page starts in its browser's language and can switch. A TV's page has a choice of its own.

import { h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { _, languages } from "../words.js";

const MOST_ASKED = 5;

/** @param {boolean} tv */
const key = (tv) => (tv ? "tv language" : "language");

/**
 * What to ask the laptop for, best first.
 * @param {boolean} tv
 */
export const wantedLanguages = (tv) => [recall(key(tv)), ...navigator.languages.slice(0, MOST_ASKED), "en"].filter(Boolean).join();

/**
 * Each language goes by its own name, so that it can be found from a page that one cannot read.
 * @param {string} code
 */
function ownName(code) {
  const tag = code.replace("_", "-");
  const name = new Intl.DisplayNames([tag], { type: "language" }).of(tag) ?? code;
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** @param {import("../../types/app").App} app */
export function languagePicker(app) {
  const { current, all } = languages();
  if (all.length < 2) return null;
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => {
    remember(key(app.tv), target.value);
    location.reload();
  };
  const options = all.map((code) => h("option", { value: code, lang: code, selected: code === current }, ownName(code)));
  return h("label.language", { key: "language" }, globe(), h("select", { "aria-label": _("Language"), onchange }, options));
}

const globe = () =>
  h("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18c-5 5-5 13 0 18c5-5 5-13 0-18M3.5 9h17M3.5 15h17" }));
