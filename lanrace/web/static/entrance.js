// What this browser keeps so as to be let in and recognised.

import { BASE } from "./dial.js";
import { recall, remember } from "./memory.js";

/** A household's tablet is several people. `messages.py` takes no more than this. */
const MOST_PASSES = 8;
const ADMISSION = `admission ${BASE}`;

const passes = () => recall("passes").split(" ").filter(Boolean);

/** The door's fields of a `hello`. */
export const credentials = () => ({ admission: recall(ADMISSION), passes: passes() });

/** @param {import("../types/messages").KeepReply} reply */
export function keepCredentials({ admission, person_pass }) {
  remember(ADMISSION, admission);
  const latestFirst = new Set([person_pass, ...passes()].filter(Boolean));
  remember("passes", [...latestFirst].slice(0, MOST_PASSES).join(" "));
}
