// Nobody can scroll a TV. Each column takes the roomiest layout that fits, and only then is the page drawn smaller.

/** tv.css says what each of these gives up. */
const FITS = ["roomy", "usual", "snug"];
const ZOOMS = [1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.5];
const SLACK_PX = 4;

/** @param {Element} box */
const holds = (box) =>
  [box, ...box.querySelectorAll(".column, .poster")].every(
    (each) => Math.max(each.scrollHeight - each.clientHeight, each.scrollWidth - each.clientWidth) <= SLACK_PX,
  );

/** Call once the page is drawn. */
export function fitToTv() {
  for (const box of document.querySelectorAll(".columns, .swipe > ul")) {
    if (!(box instanceof HTMLElement)) continue;
    box.style.setProperty("zoom", "1");
    for (const column of box.querySelectorAll(".column")) {
      for (const fit of FITS) {
        column.setAttribute("data-fit", fit);
        if (holds(column)) break;
      }
    }
    for (const zoom of ZOOMS) {
      box.style.setProperty("zoom", String(zoom));
      if (holds(box)) break;
    }
  }
}
