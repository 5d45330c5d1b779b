// The menu, and the steps that are asked twice because they cannot be undone.

import { h } from "../dom.js";
import { button, TRUST } from "./parts.js";

/** @import { App, Confirmation } from "../../types/app" */
/** @import { Request, Screen } from "../../types/messages" */

/**
 * @param {App} app
 * @param {Screen} screen
 */
export function menu(app, { playing, result, lobby, guided, brisk, briefing }) {
  const watching = lobby.people.find((person) => person.you)?.role === "watching";
  const game = result ? null : playing;
  /**
   * @param {string} label
   * @param {Request} request
   */
  const item = (label, request) =>
    button(label, () => {
      app.send(request);
      app.openSheet(null);
    });
  return [
    h(
      "div.choices",
      game?.can_pause && item("Pause the table", { do: "pause", on: true }),
      game && game.seat !== null && !game.resting && item("Take a break: a bot plays for me", { do: "rest" }),
      item(guided ? "Stop coaching me" : "Coach me", { do: "coach", on: !guided }),
      item(brisk ? "Show moves at the usual speed" : "Show moves briskly", { do: "brisk", on: !brisk }),
      item(watching ? "Play in the next game" : "Sit the next game out", { do: "watch", on: !watching }),
      button("Who is here", () => app.openSheet("people")),
      game && lobby.cup && button("Cup standings", () => app.openSheet("standings")),
      button("League", () => app.openSheet("league")),
      !briefing && (!game || game.seat === null) && button("History and replays", () => app.openSheet("history")),
      button("Invite someone", () => app.openSheet("invite")),
      game?.can_end && endGame(app),
      lobby.yours && stopForTonight(app),
      leave(app),
    ),
    h("p.hint", "The speed is shared by every screen on this laptop."),
    playing && h("p", h("span.dim", "Fingerprint "), h("b.fingerprint", playing.fingerprint)),
    playing && h("p.hint", "The fingerprint names this game. It is the same on every screen."),
    h("p.hint", TRUST),
  ];
}

/** @param {App} app */
export function endGame(app) {
  const text = "The game is given up with no result, and the table goes back to the lobby.";
  const act = () => app.send({ do: "end" });
  return button("End this game", () => app.confirm({ title: "End this game?", text, yes: "End it", act }));
}

/** @param {App} app */
function stopForTonight(app) {
  const text = "The table closes for everyone. Seats and scores are kept, for lanrace resume on the laptops.";
  const act = () => app.send({ do: "stop" });
  return button("Stop for tonight", () => app.confirm({ title: "Stop for tonight?", text, yes: "Stop", act }));
}

/** @param {App} app */
function leave(app) {
  const text = "Your seat is given up. In a game, a bot finishes for you.";
  const act = () => app.leave();
  return button("Leave the table", () => app.confirm({ title: "Leave the table?", text, yes: "Leave", act }));
}

/**
 * @param {App} app
 * @param {Confirmation} confirmation
 */
export function confirmation(app, { text, yes, act }) {
  const agree = () => {
    app.openSheet(null);
    act();
  };
  return [h("p", text), h("div.pair", button("Cancel", () => app.openSheet(null), "primary"), button(yes, agree))];
}
