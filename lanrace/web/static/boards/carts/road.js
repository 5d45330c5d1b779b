// The circuit seen from above: all of it, or through a camera that frames the way ahead.

import { avatar } from "../../avatars.js";
import { h, seatAvatar, seatColour } from "../../kit.js";
import { _ } from "../../words.js";
import { along, between, LANE, locate, nearestTurn, spotAt } from "./geometry.js";
import { wayAhead, wholeCircuit } from "./camera.js";
import { scenery } from "./scenery.js";

const TEXT_SCALE = 0.01; // Browsers lay out tiny fonts badly, so labels are drawn large and scaled down.

let turn = 0;
let animated = null;
let box = { width: 344, height: 220 };

export function road(view, { whole }) {
  const { board } = view;
  const { ground, plates } = scenery(board.circuit);
  const shot = whole ? wholeCircuit(board, plates, box, view.tv) : wayAhead(board, plates, box);
  turn = nearestTurn(shot.turn, turn);
  const transform =
    `translate(${box.width / 2}px, ${box.height / 2}px) scale(${shot.scale}) ` +
    `translate(${-shot.x}px, ${-shot.y}px) rotate(${turn}deg)`;
  queueMicrotask(() => afterDrawing(view));
  return h(
    "svg.road",
    { key: `${box.width}x${box.height}`, role: "img", "aria-label": board.circuit.name },
    h(
      "g.camera",
      { style: { transform, "--upright": `${-turn}deg` } },
      ground,
      zones(board),
      chalkMark(board),
      h("g.distances", !whole && distances(board)),
      h("g.plates", plates.map((plate) => limitPlate(board, plate))),
      h("g.carts", board.carts.filter((cart) => cart.on_road).map((each) => cart(view, each))),
      chalkLabel(board),
    ),
  );
}

/** A group at a place on the ground, whose content stays upright however the camera turns. */
function label({ x, y }, props, ...content) {
  return h("g", { ...props, transform: `translate(${x} ${y}) scale(${TEXT_SCALE})` }, h("g.upright", content));
}

function distances({ circuit, road, carts, focus }) {
  const { pos } = carts[focus];
  return road
    .filter((space) => space.pos > pos && space.pos - pos <= Math.min(24, circuit.points.length / 2))
    .filter((space) => space.inside === null && space.outside === null)
    .map((space) => label(locate(circuit, space.pos), { key: space.pos }, h("text", space.pos - pos)));
}

function zones({ circuit, road }) {
  const d = road.filter((space) => space.zone).map(({ pos }) => along(circuit, pos - 0.5, pos + 0.5, -LANE - 0.15));
  return h("path.zone", { d: d.join("") });
}

function chalkMark({ circuit, chalk, carts, focus }) {
  if (!chalk) return null;
  return h(
    "g.chalk",
    { class: { risky: chalk.skid_percent > 0, partial: !chalk.complete } },
    h("path.trail", { d: along(circuit, carts[focus].pos, Math.max(carts[focus].pos, chalk.nearest - 0.5)), "stroke-width": 2 * LANE }),
    h("path.stop", { d: along(circuit, chalk.nearest - 0.5, chalk.farthest + 0.5), "stroke-width": 2 * LANE }),
  );
}

/** `lean` runs from -1, for a tag that ends at its place, to 1, for one that starts there. */
function tag(text, kind, y = 0, lean = 0) {
  const width = 34 + 25 * text.length;
  const x = lean * Math.max(0, width / 2 - 50);
  const pill = h("rect", { x: x - width / 2, y: y - 31, width, height: 62, rx: 31 });
  return h("g.tag", { class: kind }, pill, h("text", { x, y }, text));
}

function chalkLabel({ circuit, chalk }) {
  if (!chalk) return null;
  const place = locate(circuit, (chalk.nearest + chalk.farthest) / 2);
  return label(place, { class: "chalked" }, tag(chalk.label, chalk.skid_percent > 0 ? "risky" : "safe"));
}

function limitPlate({ circuit, chalk }, plate) {
  const { space, limit, token_label } = plate.bend;
  const toll = chalk?.tolls.find(({ pos, most }) => most > 0 && pos % circuit.points.length === space);
  const cost = toll && _("pay {embers}", { embers: toll.least === toll.most ? toll.most : `${toll.least}-${toll.most}` });
  const line = locate(circuit, space - 0.5);
  const away = Math.atan2(plate.y - line.y, plate.x - line.x) + (turn * Math.PI) / 180;
  const offTheRoad = [Math.sin(away) < 0 ? -78 : 78, Math.cos(away)];
  return label(
    plate,
    { key: space, class: "plate" },
    h("circle", { r: 50 }),
    h("text.number", limit),
    cost ? tag(cost, "risky", ...offTheRoad) : token_label && tag(token_label, "token", ...offTheRoad),
  );
}

const moved = ({ x, y }) => `translate(${x}px, ${y}px)`;

function cart(view, { seat, pos, spot, status_words }) {
  const place = spotAt(view.board.circuit, pos, spot);
  return h(
    "g.cart",
    { key: seat, "data-seat": seat, class: { own: seat === view.seat }, style: { transform: moved(place), "--seat": seatColour(seat) } },
    h(
      "g.body",
      { style: { transform: `rotate(${place.heading}deg)` } },
      h("ellipse.halo", { rx: 0.62, ry: 0.46 }),
      h("path.wheels", { d: "M-.36-.29h.2M.14-.27h.18M-.36.29h.2M.14.27h.18" }),
      h("path.shell", { d: "M-.44-.24H.12Q.48-.2.48 0T.12.24H-.44Z" }),
    ),
    label({ x: 0, y: 0 }, {}, avatar(seatAvatar(seat), { x: -24, y: -24, width: 48, height: 48 }), status_words && tag(status_words, "risky", -70)),
  );
}

function afterDrawing(view) {
  const picture = document.querySelector(".carts .road");
  if (!picture) return;
  const { width, height } = picture.getBoundingClientRect();
  if (width !== box.width || height !== box.height) {
    box = { width, height };
    view.redraw();
    return;
  }
  const { motion, circuit } = view.board;
  const fresh = motion && animated !== null && motion.number !== animated;
  animated = motion?.number ?? -1;
  const element = fresh && picture.querySelector(`.cart[data-seat="${motion.seat}"]`);
  if (element && !matchMedia("(prefers-reduced-motion: reduce)").matches) drive(element, circuit, motion);
}

function drive(element, circuit, { by, from_pos, from_spot, to_pos, to_spot, duration_ms }) {
  const steps = 2 * Math.abs(to_pos - from_pos) + 1;
  const route = between(0, 1, steps).map((t) =>
    spotAt(circuit, from_pos + (to_pos - from_pos) * t, from_spot + (to_spot - from_spot) * t),
  );
  let heading = route[0].heading;
  const turns = route.map((place, n) => {
    heading = nearestTurn(place.heading, heading);
    return { transform: `rotate(${heading + (by === "skid" ? (720 * n) / steps : 0)}deg)` };
  });
  const timing = { duration: duration_ms, easing: "ease-in-out" };
  element.animate(route.map((place) => ({ transform: moved(place) })), timing);
  element.querySelector(".body").animate(turns, timing);
}
