// Runs in the page. Lists whatever is clipped, covered, too small for a finger or an eye, cut short or written over.

/* exported layoutFaults */
function layoutFaults() {
  const LEAST_TOUCH_PX = 40;
  const LEAST_ROAD_PX = 110;
  const LEAST_TEXT_PX = 14;
  const LEAST_TV_TEXT_SHARE = 0.022;
  const root = document.documentElement;
  const tv = root.matches(".tv");
  const touch = matchMedia("(pointer: coarse)").matches;
  const layer = document.querySelector(".cover") ?? document.querySelector(".pause") ?? document.body;
  /** @type {string[]} */
  const faults = [];
  /** @param {Element} element @param {string} what */
  const fault = (element, what) =>
    faults.push(`${element.tagName}.${element.getAttribute("class")} "${element.textContent?.trim().slice(0, 24)}" ${what}`);
  /** @param {string} selector */
  const all = (selector) => [...layer.querySelectorAll(selector)].filter((element) => element.getClientRects().length > 0);

  /** A finger can scroll these, and a remote a sheet. In a game, all else must be in view as it is. @param {Element} element */
  const reveal = (element) => {
    if (element.closest(tv ? ".sheet .body" : ".columns, .sheet .body, .editor .tools, .swipe, .tray, .door, .veil > .panel, .large-print, .cramped .page, .cramped .sheet")) {
      element.scrollIntoView({ block: "center", inline: "center" });
    }
  };

  /** With large text one thing may be taller than the screen, and is scrolled through. @param {Element} element */
  const middleOf = (element) => {
    const box = element.getBoundingClientRect();
    const spare = root.matches(".cramped") ? Math.max(0, box.height - innerHeight / 2) : 0;
    return new DOMRect(box.left, box.top + spare / 2, box.width, box.height - spare);
  };

  /** @param {Element} element */
  const clipper = (element) => {
    const box = middleOf(element);
    if (box.left < -1 || box.top < -1 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1) return root;
    for (let around = element.parentElement; around && around !== document.body; around = around.parentElement) {
      const style = getComputedStyle(around);
      const edge = around.getBoundingClientRect();
      const out = Math.max(edge.left - box.left, edge.top - box.top, box.right - edge.right, box.bottom - edge.bottom);
      if (style.overflow !== "visible" && out > 1) return around;
      if (style.position === "fixed") break;
    }
    return null;
  };

  const unseen = all("[data-unseen]");
  for (const control of unseen) control.removeAttribute("data-unseen");
  const scrolled = [root, ...all("*")].map((element) => ({ element, left: element.scrollLeft, top: element.scrollTop }));

  /** The part of a line of text that its boxes leave in view, and the first that cuts it with no way to scroll or sign of more. @param {Element} element @param {DOMRect} line */
  const inView = (element, line) => {
    // A line's box is taller than its letters.
    const seen = { left: line.left, right: line.right, top: line.top + line.height / 4, bottom: line.bottom - line.height / 4 };
    let [cutter, excused] = [/** @type {Element | null} */ (null), false];
    for (let around = /** @type {Element | null} */ (element); around && around !== document.body; around = around.parentElement) {
      const style = getComputedStyle(around);
      if (style.overflow !== "visible") {
        const edge = around.getBoundingClientRect();
        const out = Math.max(edge.left - seen.left, edge.top - seen.top, seen.right - edge.right, seen.bottom - edge.bottom);
        const scrolls = !tv && /auto|scroll/.test(style.overflow);
        excused ||= scrolls || style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none" || around.matches(".log, .road, .sheet .body, [data-window]");
        if (out > 1.5 && !excused) cutter ??= around;
        Object.assign(seen, { left: Math.max(seen.left, edge.left), right: Math.min(seen.right, edge.right), top: Math.max(seen.top, edge.top), bottom: Math.min(seen.bottom, edge.bottom) });
      }
      if (style.position === "fixed") break;
    }
    if (seen.left < -1 || seen.right > innerWidth + 1) cutter ??= excused ? null : root;
    return { ...seen, element, cutter };
  };

  /** @param {Element | null} element @returns {boolean} */
  const isOnlySpoken = (element) => Boolean(element && ((element.clientWidth === 1 && element.clientHeight === 1) || isOnlySpoken(element.parentElement)));

  const lines = [];
  const leastPx = tv ? LEAST_TV_TEXT_SHARE * innerHeight : LEAST_TEXT_PX;
  const texts = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const element = text.parentElement;
    if (!element || !text.textContent?.trim() || element.closest("select, datalist")) continue;
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) || isOnlySpoken(element)) continue;
    const drawn = element instanceof SVGGraphicsElement ? element.getScreenCTM() : null;
    const sizePx = parseFloat(getComputedStyle(element).fontSize) * (drawn ? Math.hypot(drawn.a, drawn.b) : 1);
    if (sizePx < leastPx - 0.05) fault(element, `has text of ${sizePx.toFixed(1)} px`);
    const range = document.createRange();
    range.selectNodeContents(text);
    const own = [...range.getClientRects()];
    if (own.length > 3 && own.every(({ width }) => width < 2 * sizePx)) fault(element, "is squeezed into a column");
    lines.push(...own.map((line) => inView(element, line)));
  }
  /** What is meant to lie over other things says so. @param {Element} element */
  const level = (element) => element.closest(".tray, .large-print > .top, [data-over]");
  for (const [index, one] of lines.entries()) {
    if (one.cutter) fault(one.element, `is cut off by ${one.cutter.getAttribute("class")}`);
    for (const other of lines.slice(0, index)) {
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (across > 2 && down > 1 && one.element !== other.element && level(one.element) === level(other.element)) {
        fault(one.element, `is written over "${other.element.textContent?.slice(0, 24)}"`);
      }
    }
  }

  for (const element of [root, ...all("main, .columns, .sheet .body, .words, .actions, .board, .top")]) {
    if (element.scrollWidth > element.clientWidth + 4) fault(element, "is too wide");
  }
  for (const element of all(tv ? ".columns, .columns .panel:not(.talk), .swipe > ul, .board, .tray" : ".game, .board")) {
    if (element.scrollHeight > element.clientHeight + 6 && !element.matches("[data-section=outcome], [data-section=ceremony]")) fault(element, "is too tall");
    if (tv && element.scrollWidth > element.clientWidth + 4 && !element.matches("[data-section=outcome], [data-section=ceremony]")) fault(element, "needs a swipe");
  }
  for (const element of all(".road")) {
    if (element.getBoundingClientRect().height < LEAST_ROAD_PX) fault(element, "is too low to read");
  }
  for (const element of all(".name, .prompt, .coach, .notice, .value, h1")) {
    reveal(element);
    const over = clipper(element);
    if (over && !element.closest(".swipe")) fault(element, `is cut short by ${over.className}`);
  }
  for (const control of tv ? [] : all("button:not(.skip), a, input, select, summary")) {
    const element = control.closest("label") ?? control;
    reveal(element);
    const box = middleOf(element);
    if (touch && Math.min(box.width, box.height) < LEAST_TOUCH_PX - 0.1) {
      fault(element, `is ${box.width.toFixed(1)}x${box.height.toFixed(1)}`);
    }
    const over = clipper(element);
    if (over) fault(element, `is clipped by ${over.className}`);
    if (control.scrollWidth > control.clientWidth + 2 && control.matches(".button")) fault(element, "spills its text");
    for (const [across, down] of over ? [] : [[0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.2], [0.5, 0.8]]) {
      const top = document.elementFromPoint(box.left + across * box.width, box.top + down * box.height);
      if (!element.contains(top)) fault(element, `is covered by ${top?.getAttribute("class")}`);
    }
  }

  for (const { element, left, top } of scrolled) element.scrollTo(left, top);
  for (const control of unseen) control.setAttribute("data-unseen", "");
  return [...new Set(faults)];
}
