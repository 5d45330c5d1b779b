// The keyboard's focus. A sheet or a replay takes it, keeps it while open, and gives it back on closing.

const FOCUSABLE = "button, a[href], input, select, summary, [tabindex='0']";

const topLayer = () => document.querySelector(".sheet") ?? document.querySelector(".replay");

/** @param {Element} layer */
function focusable(layer) {
  const all = /** @type {HTMLElement[]} */ ([...layer.querySelectorAll(FOCUSABLE)]);
  return all.filter((element) => element.getClientRects().length > 0);
}

/** A layer that was hidden by another is drawn afresh, so its controls are found again by their words. */
const wordsOf = (/** @type {Element} */ element) => element.getAttribute("aria-label") ?? element.textContent;

export class Focus {
  constructor() {
    /** @type {(Element | null)[]} What had the focus as each open layer was opened. */
    this.openers = [];
    /** @type {Element | null} */
    this.active = null;
  }

  /** Call before the page is drawn, which may remove the element that has the focus. */
  note() {
    this.active = document.activeElement === document.body ? null : document.activeElement;
  }

  /**
   * Call once the page is drawn.
   * @param {number} layers How many sheets and replays are open.
   */
  follow(layers) {
    const [opener] = this.openers.splice(layers);
    while (this.openers.length < layers) this.openers.push(this.active);
    const layer = topLayer();
    if (opener) {
      const controls = focusable(layer ?? document.body);
      const again = controls.find((each) => each === opener) ?? controls.find((each) => wordsOf(each) === wordsOf(opener));
      again?.focus({ preventScroll: opener.isConnected });
    }
    if (!layer) return this.keepInGame();
    if (layer.contains(document.activeElement)) return;
    const body = layer.querySelector(".agreeing input") ?? layer.querySelector(".body, .words");
    if (body instanceof HTMLElement) body.focus({ preventScroll: true });
  }

  /** When a game takes away the control that had the focus, a screen reader goes on from the prompt, and not from the top. */
  keepInGame() {
    const isLost = this.active && !this.active.isConnected && document.activeElement === document.body;
    const prompt = isLost && document.querySelector(".game .prompt");
    if (prompt instanceof HTMLElement) prompt.focus({ preventScroll: true });
  }
}

/**
 * Moves the focus round the open sheet or replay, and returns whether there is one.
 * @param {1 | -1} by
 */
export function stepFocus(by) {
  const layer = topLayer();
  if (!layer) return false;
  const controls = focusable(layer);
  const at = controls.findIndex((each) => each === document.activeElement);
  controls[(at + by + controls.length) % controls.length]?.focus();
  return true;
}
