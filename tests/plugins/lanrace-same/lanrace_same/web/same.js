import { h } from "../kit.js";

export const draw = (view) => h("div", view.board.map(({ name, score }) => h("p", `${name}: ${score}`)));
