// Nobody can scroll a TV, so what does not fit is drawn smaller until it does.

const ZOOMS = [1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.5];
const SLACK_PX = 4;

/** Call once the page is drawn. */
export function fitToTv() {
  for (const box of document.querySelectorAll(".columns, .swipe > ul")) {
    if (!(box instanceof HTMLElement)) continue;
    for (const zoom of ZOOMS) {
      box.style.setProperty("zoom", String(zoom));
      if (Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth) <= SLACK_PX) break;
    }
  }
}
