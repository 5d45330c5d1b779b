// What the browser remembers. With storage blocked, it lasts only as long as the page.

const kept = new Map();

export function recall(name) {
  try {
    return localStorage.getItem(`lanrace.1.${name}`) ?? kept.get(name) ?? "";
  } catch {
    return kept.get(name) ?? "";
  }
}

export function remember(name, value) {
  kept.set(name, value);
  try {
    localStorage.setItem(`lanrace.1.${name}`, value);
  } catch {
    // `kept` has it.
  }
}
