// Gives each open sheet or replay an entry in the browser's history, so that Back closes it and the page stays.

export class BackButton {
  /** @param {(layers: number) => void} closeDownTo Told how many sheets and replays may stay open. */
  constructor(closeDownTo) {
    this.wanted = 0;
    /** Whether the page itself is stepping back. The browser takes a moment over that. */
    this.stepping = false;
    addEventListener("popstate", () => {
      const byPerson = !this.stepping;
      this.stepping = false;
      if (byPerson && entries() < this.wanted) closeDownTo(entries());
      else this.follow(this.wanted);
    });
  }

  /**
   * Call once the page is drawn.
   * @param {number} layers How many sheets and replays are open.
   */
  follow(layers) {
    this.wanted = layers;
    if (this.stepping) return;
    for (let entry = entries() + 1; entry <= layers; entry++) history.pushState({ layers: entry }, "");
    this.stepping = entries() > layers;
    if (this.stepping) history.go(layers - entries());
  }
}

/** @returns {number} */
const entries = () => history.state?.layers ?? 0;
