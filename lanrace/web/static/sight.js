// How large the text is, and whether a game is shown as its board or in large print.

import { recall, remember } from "./memory.js";
import { redraw } from "./redraw.js";

const USUAL_PX = 16;
const IOS_USUAL_PX = 17;
const MOST_SCALE = 2;
const LARGE_PRINT_SCALE = 1.5;
/** Large print is chosen for someone whose text would have to shrink by more than this beside a board. */
const BEARABLE_SHRINKING = 1.3;
/** The least width and height, at the usual text size, of each layout that boards have. */
const BOARD_LAYOUTS = { upright: [340, 600], sideways: [640, 340], largeUpright: [700, 900], largeSideways: [1000, 600] };
/** With less than this many rem each way, nothing can stay in place while the rest scrolls. */
const CRAMPED_REM = 17;

export class Sight {
  constructor() {
    this.systemScale = 1;
    this.largePrint = false;
    /** Whether large print is on the screen now. */
    this.hidesBoard = false;
    // The probe is as wide as the system's text is large. Only iOS has Dynamic Type, which `medium` ignores.
    const isIos = CSS.supports("font", "-apple-system-body") && navigator.maxTouchPoints > 0;
    const probe = document.createElement("div");
    probe.className = isIos ? "probe ios" : "probe";
    document.body.append(probe);
    const measure = () => {
      const scale = probe.getBoundingClientRect().width / (isIos ? IOS_USUAL_PX : USUAL_PX);
      this.systemScale = Math.min(Math.max(scale, 1), MOST_SCALE);
    };
    measure();
    new ResizeObserver(() => {
      const before = this.systemScale;
      measure();
      if (this.systemScale !== before) requestAnimationFrame(redraw);
    }).observe(probe);
  }

  toggleLargePrint() {
    remember("large print", this.largePrint ? "off" : "on");
    redraw();
  }

  /**
   * Call before the page is drawn. A board must fit the screen whole, so beside one the text grows only as far as there is room.
   * @param {object} page
   * @param {boolean} page.hasBoard A game or a replay fills the screen.
   * @param {boolean} page.isPlayed It is a game that its buttons can play now, with nothing to draw or type.
   * @param {boolean} page.isDescribed That game tells in words what its board shows.
   * @param {boolean} page.isCovered A sheet lies over it.
   */
  settle({ hasBoard, isPlayed, isDescribed, isCovered }) {
    const [room, choice] = [roomForBoards(), recall("large print")];
    this.largePrint = choice ? choice === "on" : isDescribed && this.systemScale > room * BEARABLE_SHRINKING;
    const wanted = choice === "on" ? Math.max(this.systemScale, LARGE_PRINT_SCALE) : this.systemScale;
    this.hidesBoard = isPlayed && this.largePrint;
    const fitting = hasBoard && !this.hidesBoard ? Math.min(wanted, Math.max(room, 1)) : wanted;
    const scale = isCovered ? wanted : fitting;
    const root = document.documentElement;
    if (root.style.getPropertyValue("--text-scale") !== String(scale)) root.style.setProperty("--text-scale", String(scale));
    root.classList.toggle("cramped", Math.min(innerWidth, innerHeight) < CRAMPED_REM * USUAL_PX * scale && scale > 1);
    root.classList.toggle("outgrown", scale > fitting);
  }
}

/** By how much the text round a board can grow on this screen. It is below 1 on a page that is zoomed in. */
function roomForBoards() {
  const isLarge = innerWidth >= 700 && innerHeight >= 530;
  const { upright, sideways, largeUpright, largeSideways } = BOARD_LAYOUTS;
  const [tall, wide] = isLarge ? [largeUpright, largeSideways] : [upright, sideways];
  const [width, height] = innerHeight >= innerWidth ? tall : wide;
  return Math.min(innerWidth / width, innerHeight / height);
}
