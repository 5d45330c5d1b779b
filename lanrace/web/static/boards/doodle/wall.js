// All of a round's drawings side by side: nameless while people guess, and later with artists and answers.

import { h, seatBadge } from "../../kit.js";
import { sketch } from "../../sketch.js";
import { emoji } from "./parts.js";

/** @import { View } from "./parts.js" */

/** The part of the board's length that the wall gets, beside the scores and any list of things. */
const SHARES = { tv: 0.8, tvWithThings: 0.55, phone: 0.8 };

/** @param {View} view */
export function wall(view) {
  const { sheets, things, stage } = view.board;
  const share = view.tv ? (stage === "wait" ? SHARES.tvWithThings : SHARES.tv) : SHARES.phone;
  const [width, height] = view.width > view.height ? [view.width * share, view.height] : [view.width, view.height * share];
  const sideFor = (/** @type {number} */ columns) => Math.min(width / columns, height / Math.ceil(sheets.length / columns));
  const columns = sheets.reduce((most, _sheet, n) => (sideFor(n + 1) > sideFor(most) ? n + 1 : most), 1);
  const side = Math.floor(Math.min(sideFor(columns), height));
  const best = Math.max(1, ...sheets.map(({ right }) => right.length));
  const pictures = sheets.map(({ drawing, artist, thing, right }, n) =>
    h(
      "li",
      { class: { best: right.length === best }, style: { "--nth": String(n) } },
      sketch(drawing),
      artist !== null && h("span.artist", seatBadge(artist), view.tv && right.length > 0 && h("i.earned-now", `+${right.length}`)),
      thing !== null && h("span.pin", emoji(things[thing])),
    ),
  );
  return h("ul.wall", { style: { "--side": `${side}px`, "--columns": String(columns) } }, pictures);
}
