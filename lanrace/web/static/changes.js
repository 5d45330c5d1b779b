// Applies a change to a screen. lanrace/web/changes.py makes them and gives their form.

/**
 * `old` is left as it was, and what did not change is shared with it.
 * @param {any} old
 * @param {any} change
 * @returns {any}
 */
export function changed(old, change) {
  if (Array.isArray(change)) return change[0];
  const list = Array.isArray(old);
  const value = list ? old.slice(change.drop ?? 0) : { ...old };
  for (const [name, inner] of Object.entries(change)) {
    if (list && name === "length") value.length = inner;
    else if (!list || name !== "drop") value[name] = changed(value[name], inner);
  }
  return value;
}
