// The same keys as at a terminal.

import { boardView } from "./boards.js";
import { replayKey } from "./pages/replay.js";

const NAMES = { " ": "space", ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };

export function listenToKeys(app) {
  let tabbing = false;
  addEventListener("pointerdown", () => (tabbing = false));
  addEventListener("keydown", (event) => {
    const key = NAMES[event.key] ?? event.key?.toLowerCase();
    if (key === "tab") tabbing = true;
    if (key === "escape") return app.replay && !app.sheet ? app.closeReplay() : app.openSheet(null);
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
    const onFocused = tabbing && ["space", "enter"].includes(key) && event.target.matches("button, a, [role=button]");
    const act = onFocused ? () => event.target.dispatchEvent(new MouseEvent("click")) : meaning(app, key);
    if (!act) return;
    event.preventDefault();
    if (!tabbing) event.target.blur?.();
    if (!event.repeat) act();
  });
}

function mainButton() {
  const button = document.querySelector("footer .primary");
  return button && (() => button.click());
}

function meaning(app, key) {
  if (!app.screen) return null;
  if (app.replay) return !app.sheet && replayKey(app, app.replay, key);
  if (app.board && !app.sheet) {
    const { scene, resting } = app.screen.playing;
    const action = scene.actions.find(({ keys }) => keys.includes(key));
    if (action) return () => app.press(action.id);
    if (app.board.keys?.[key]) return () => app.board.keys[key](boardView(app));
    if (resting && key === "space") return () => app.press("");
  }
  if (key === "enter" && !app.board && !app.sheet) return mainButton();
  if (key === "m") return () => app.toggleSound();
  if (key === "?" && !app.tv) return () => app.openSheet(app.sheet === "help" ? null : "help");
  return null;
}
