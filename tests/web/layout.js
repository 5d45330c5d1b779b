// Runs in the page. Lists whatever is clipped, covered, too small for a finger or cut short.

/* exported layoutFaults */
function layoutFaults() {
  const LEAST_TOUCH_PX = 40;
  const LEAST_ROAD_PX = 110;
  const root = document.documentElement;
  const tv = root.matches(".tv");
  const touch = matchMedia("(pointer: coarse)").matches;
  const layer = document.querySelector(".cover") ?? document.querySelector(".pause") ?? document.body;
  /** @type {string[]} */
  const faults = [];
  /** @param {Element} element @param {string} what */
  const fault = (element, what) =>
    faults.push(`${element.tagName}.${element.getAttribute("class")} "${element.textContent?.slice(0, 24)}" ${what}`);
  /** @param {string} selector */
  const all = (selector) => [...layer.querySelectorAll(selector)].filter((element) => element.getClientRects().length > 0);

  /** A finger can scroll these, and a remote a sheet. In a game, all else must be in view as it is. @param {Element} element */
  const reveal = (element) => {
    if (element.closest(tv ? ".sheet .body" : ".columns, .sheet .body, .editor .tools, .swipe, .tray, .door, .veil > .panel")) {
      element.scrollIntoView({ block: "center", inline: "center" });
    }
  };

  /** @param {Element} element */
  const clipper = (element) => {
    const box = element.getBoundingClientRect();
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
  for (const control of tv ? [] : all("button, a, input, select, summary")) {
    const element = control.closest("label") ?? control;
    reveal(element);
    const box = element.getBoundingClientRect();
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
