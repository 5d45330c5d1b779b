// Prints the race's landscapes and props as data, from which `lanrace tracks --picture` draws the same picture:
//
//   node scripts/page/export-art.js > lanrace/games/carts/picture/art.json

import { LANDSCAPES } from "../../lanrace/web/static/boards/carts/landscapes.js";
import { PROPS } from "../../lanrace/web/static/boards/carts/props.js";

/** @param {object} table */
const lines = (table) => Object.entries(table).map(([name, value]) => `  "${name}": ${JSON.stringify(value)}`).join(",\n");

console.log(`{"landscapes": {\n${lines(LANDSCAPES)}\n}, "props": {\n${lines(PROPS)}\n}}`);
