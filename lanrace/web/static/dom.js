// Describe elements with h(), then render() them. Elements that stay are changed in place, so a tap
// is never lost to a redraw and CSS transitions run. A string only ever becomes a text node.

const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap();
const made = new WeakMap();

/**
 * h("button.card.big", {class: {lifted: true}, style: {"--turn": "3deg"}, onclick, key: 7}, "text", [more])
 *
 * Tags inside an "svg" are SVG. `key` keeps an element the same among its siblings; a new key makes a new
 * element, which restarts its CSS animation. null, undefined and false are left out, as attributes and
 * as children.
 */
export function h(selector, ...rest) {
  const first = rest[0];
  const props = first?.constructor === Object ? { ...rest.shift() } : {};
  const [tag, ...classes] = selector.split(".");
  const more = props.class ?? {};
  classes.push(...(typeof more === "string" ? [more] : Object.keys(more).filter((name) => more[name])));
  props.class = classes.join(" ") || null;
  return new Described(tag || "div", props, flatten(rest));
}

export function render(parent, ...children) {
  patchChildren(parent, flatten(children));
}

class Described {
  constructor(tag, props, children) {
    Object.assign(this, { tag, props, children });
  }
}

const absent = (value) => value === null || value === undefined || value === false;

function flatten(children) {
  return children
    .flat(Infinity)
    .filter((child) => !absent(child) && child !== "")
    .map((child) => (child instanceof Described ? child : String(child)));
}

function identity(child) {
  return child instanceof Described ? `${child.tag} ${child.props.key ?? child.props.class?.split(" ")[0]}` : "";
}

// A browser that translates the page swaps its text nodes for others. So the nodes that were made here are
// kept in `made`, and put back only when something among them changes: the browser then translates them again.
function patchChildren(parent, children) {
  const before = made.get(parent) ?? [];
  const spare = new Map();
  for (const node of before) {
    const name = identity(drawn.get(node));
    if (!spare.has(name)) spare.set(name, []);
    spare.get(name).push(node);
  }
  const nodes = children.map((child) => spare.get(identity(child))?.shift() ?? create(parent, child));
  const stays = (node, index) => node === before[index] && (children[index] instanceof Described || drawn.get(node) === children[index]);
  if (nodes.length !== before.length || !nodes.every(stays)) arrange(parent, nodes, children);
  made.set(parent, nodes);
  nodes.forEach((node, index) => patch(node, children[index]));
}

function arrange(parent, nodes, children) {
  const kept = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    if (!(children[index] instanceof Described) && node.data !== children[index]) node.data = children[index];
  });
}

function create(parent, child) {
  if (!(child instanceof Described)) return document.createTextNode("");
  const inSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function patch(node, child) {
  const before = drawn.get(node);
  if (before === child) return;
  drawn.set(node, child);
  if (!(child instanceof Described)) return;
  const old = before?.props ?? {};
  for (const name of Object.keys({ ...old, ...child.props })) {
    if (name !== "key" && old[name] !== child.props[name]) set(node, name, child.props[name], old[name]);
  }
  patchChildren(node, child.children);
}

function set(node, name, value, old) {
  if (name.startsWith("on")) node[name] = value ? (event) => void value(event) : null;
  else if (name === "style") setStyle(node, value ?? {}, old ?? {});
  else if (absent(value)) node.removeAttribute(name);
  else node.setAttribute(name, value === true ? "" : value);
}

// The content security policy forbids style attributes, but not the CSS object model.
function setStyle(node, style, old) {
  for (const name of Object.keys({ ...old, ...style })) {
    if (style[name] !== old[name]) node.style.setProperty(name, style[name] ?? "");
  }
}
