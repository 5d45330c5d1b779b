// Applies an edit to a screen. lanrace/web/edits.py makes them and gives their form.

const TOKEN = /[<|@=#]?\d+|[A-Z]*[a-z]|./g;
/** @type {Record<string, unknown>} */
const SIGNS = { "+": true, "-": false, _: null, "~": "" };

/** @param {string} letters */
const placeOf = (letters) => [...letters].reduce((place, letter) => 26 * place + parseInt(letter, 36) - 10, 0);

/**
 * `screen` is left as it was, and what did not change is shared with it.
 * @param {any} screen
 * @param {any[]} edit
 * @param {Map<string, unknown>} slots What the connection's earlier edits kept, by field and number.
 * @returns {any}
 */
export function edited(screen, [script, ...values], slots) {
  /** @type {string[]} The next is the last. */
  const tokens = script.match(TOKEN).reverse();
  const next = () => tokens.pop() ?? ")";
  /** @param {string} mark */
  const numberAfter = (mark) => (tokens[tokens.length - 1]?.startsWith(mark) ? Number(next().slice(1)) : undefined);

  /**
   * @param {string} field
   * @param {any} old
   * @returns {any}
   */
  function value(field, old) {
    const slot = numberAfter("=");
    if (slot !== undefined) {
      const kept = value(field, old);
      slots.set(`${field}#${slot}`, kept);
      return kept;
    }
    const token = next();
    if (token === "(") return Array.isArray(old) ? list(field, old) : object(field, old);
    if (token === "$") return values.shift();
    if (token === "^") return old + 1;
    if (token === "*") return [];
    if (token.startsWith("#")) return slots.get(field + token);
    return token in SIGNS ? SIGNS[token] : Number(token);
  }

  /**
   * @param {string} field
   * @param {any[]} old
   */
  function list(field, old) {
    const items = old.slice(numberAfter("<")).slice(0, numberAfter("|"));
    for (let token = next(); token !== ")"; token = next()) {
      const place = placeOf(token);
      const moved = numberAfter("@");
      items[place] = value(field, moved === undefined ? items[Math.min(place, items.length - 1)] : old[moved]);
    }
    return items;
  }

  /**
   * @param {string} field
   * @param {Record<string, any>} old
   */
  function object(field, old) {
    const fields = { ...old };
    const names = Object.keys(old).sort();
    for (let token = next(); token !== ")"; token = next()) {
      const name = names[placeOf(token)] ?? "";
      fields[name] = value(`${field}.${name}`, old[name]);
    }
    return fields;
  }

  return value("", screen);
}
