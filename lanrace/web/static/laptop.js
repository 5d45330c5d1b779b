// How any part of the page speaks to the laptop. Questions go one at a time, and outlast a lost connection.

/** @import { Reply, Request } from "../types/messages" */

/** @type {(request: Request) => void} */
let transmit = () => {};
/** @type {{kind: string, make: () => Request, take: (reply: any) => void, sent?: Request}[]} The first is on its way. */
const questions = [];
let isWelcome = false;

/** @param {typeof transmit} given */
export function sendWith(given) {
  transmit = given;
}

/** @param {Request} request */
export const send = (request) => transmit(request);

/**
 * @template {Reply["is"]} Kind
 * @param {Kind} kind That of the answer.
 * @param {() => Request} make Called when the question's turn comes. The request must do no harm by coming twice.
 * @param {(reply: Extract<Reply, {is: Kind | "unread" | "unfit"}>) => void} take Given the answer, or `why` there is none.
 */
export function ask(kind, make, take) {
  if (questions.push({ kind, make, take }) === 1) sendQuestion();
}

/**
 * A question may have been lost with an old connection. It goes again once the new one is welcomed, and not before, or it would be answered twice.
 * @param {boolean} welcome
 */
export function setWelcome(welcome) {
  isWelcome = welcome;
  sendQuestion();
}

function sendQuestion() {
  const [first] = questions;
  if (first && isWelcome) send((first.sent ??= first.make()));
}

/** @param {Reply} reply */
export function answered(reply) {
  const [first] = questions;
  if (!first || ![first.kind, "unread", "unfit"].includes(reply.is)) return;
  first.take(reply);
  questions.shift();
  sendQuestion();
}

/** The laptop answers only those at its table. */
export function forgetQuestions() {
  questions.length = 0;
}
