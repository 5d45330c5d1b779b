import { h, seatName } from "../kit.js";

export const draw = (view) => h("div", view.board.map((left, seat) => h("p", seatName(view, seat), " ", "▢".repeat(left))));
