// The same keys as at a terminal.

import { boardView } from "./boards.js";
import { stepFocus } from "./focus.js";
import { replayKey } from "./pages/replay.js";

const NAMES = { " ": "space", ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };

export function listenToKeys(app) {
  let tabbing = false;
  addEventListener("pointerdown", () => (tabbing = false));
  addEventListener("keydown", (event) => {
    const key = NAMES[event.key] ?? event.key?.toLowerCase();
    // A remote has arrows in place of Tab, and a slider or a list would keep them for itself.
    const steps = key === "tab" || (["up", "down"].includes(key) && app.layers.full?.replay && !app.layers.sheet);
    if (steps || (event.key in NAMES && key !== "space" && !app.board)) tabbing = true;
    if (steps && stepFocus(event.shiftKey || key === "up" ? -1 : 1)) return event.preventDefault();
    if (key === "escape") return app.back();
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
    const onFocused = tabbing && ["space", "enter"].includes(key) && event.target.matches("button, a, [role=button]");
    const act = onFocused ? () => event.target.dispatchEvent(new MouseEvent("click")) : meaning(app, key);
    if (!act) return;
    event.preventDefault();
    if (!tabbing && app.layers.open.length === 0) event.target.blur?.();
    if (!event.repeat) act();
  });
}

function mainButton() {
  const button = document.querySelector("footer .primary");
  return button && (() => button.click());
}

function meaning(app, key) {
  if (!app.screen) return null;
  const { sheet, full } = app.layers;
  if (full?.replay) return !sheet && replayKey(full.replay, key);
  if (app.board && !sheet) {
    const { scene, resting } = app.screen.playing;
    const action = scene.actions.find(({ keys }) => keys.includes(key));
    if (action) return () => app.press(action.id);
    if (key === "enter" && app.inputs.asked) return () => app.press(app.inputs.asked.action.id);
    if (app.inputs.openPad?.meaning(key)) return app.inputs.openPad.meaning(key);
    if (app.board.keys?.[key]) return () => app.board.keys[key](boardView(app));
    if (resting && key === "space") return () => app.press("");
  }
  if (key === "enter" && !app.board && !sheet) return mainButton();
  if (key === "m") return () => app.toggleSound();
  if (key === "?" && !app.tv) return () => (sheet?.address[0] === "rules" ? app.back() : app.open("rules"));
  return null;
}
