// Nobody can scroll a TV. A page takes the roomiest layout that fits, and only then is drawn smaller until it does.

/** tv.css says what each of these gives up. */
const FITS = ["roomy", "usual", "snug"];
const ZOOMS = [1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.5];
const SLACK_PX = 4;

/** @param {Element} box */
const holds = (box) => Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth) <= SLACK_PX;

/** Call once the page is drawn. */
export function fitToTv() {
  for (const box of document.querySelectorAll(".columns, .swipe > ul")) {
    if (!(box instanceof HTMLElement)) continue;
    const parts = [box, ...box.querySelectorAll(".column, .poster")];
    /** @type {(fit: string, zoom: number) => boolean} */
    const fitsAs = (fit, zoom) => {
      box.dataset.fit = fit;
      box.style.setProperty("zoom", String(zoom));
      return parts.every(holds);
    };
    if (!FITS.some((fit) => fitsAs(fit, 1))) ZOOMS.some((zoom) => fitsAs("snug", zoom));
  }
}
