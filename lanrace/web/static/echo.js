// Marks what was pressed, from the press until the laptop answers, so that slow Wi-Fi never feels like a miss.

const LEAST_MS = 120;
const MOST_MS = 2000;

export class Echo {
  constructor() {
    /** @type {Element | null} The control whose click is being handled. */
    this.clicked = null;
    /** @type {Map<Element, {at: number, timer: number}>} */
    this.marked = new Map();
    addEventListener("click", ({ target }) => (this.clicked = target instanceof Element ? target.closest("button") : null), true);
    addEventListener("click", () => (this.clicked = null));
  }

  /** @param {import("../types/messages").Request} request */
  sent(request) {
    const pressed = [...document.querySelectorAll("[data-action]")].filter(
      (element) => request.do === "press" && element.getAttribute("data-action") === request.action,
    );
    for (const element of pressed.length === 0 && this.clicked ? [this.clicked] : pressed) {
      element.toggleAttribute("data-sent", true);
      this.unmarkIn(element, performance.now(), MOST_MS);
    }
  }

  answered() {
    for (const [element, { at }] of this.marked) this.unmarkIn(element, at, at + LEAST_MS - performance.now());
  }

  /**
   * @param {Element} element
   * @param {number} at
   * @param {number} delayMs
   */
  unmarkIn(element, at, delayMs) {
    clearTimeout(this.marked.get(element)?.timer);
    const unmark = () => {
      element.removeAttribute("data-sent");
      this.marked.delete(element);
    };
    if (delayMs > 0) this.marked.set(element, { at, timer: setTimeout(unmark, delayMs) });
    else unmark();
  }
}
