// Holds every script and style sheet of the page to what Chromium 85 has, by MDN's compatibility data.
//
//     node scripts/page/check-tv.js [FOLDER]
//
// Styles may use anything inside @supports. A script's calls are judged by name alone, so a name passes if
// any object had it in Chromium 85, or if one of the page's own scripts defines a function of that name.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

import { parse as parseScript } from "acorn";
import { full as walkScript } from "acorn-walk";
import * as css from "css-tree";

const CHROMIUM = 85;
const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const folder = process.argv[2] ?? "lanrace/web/static";
const faults = [];

/** Whether a feature is known, and was not there under this vendor prefix. */
function tooNew(feature, prefix) {
  const statements = [feature?.__compat?.support.chrome ?? []].flat();
  const had = ({ version_added, version_removed, flags, alternative_name, prefix: needed }) =>
    parseFloat(String(version_added).replace("≤", "")) <= CHROMIUM &&
    !(parseFloat(version_removed) <= CHROMIUM) &&
    !flags &&
    !alternative_name &&
    needed === prefix;
  return statements.length > 0 && !statements.some(had);
}

/** Every feature below these, by its last name. */
function byName(groups, found = new Map()) {
  for (const [key, feature] of groups.flatMap(Object.entries).filter(([key]) => key !== "__compat")) {
    const name = key.replace(/_static$/, "");
    found.set(name, [...(found.get(name) ?? []), feature]);
    byName([feature], found);
  }
  return found;
}

const allTooNew = (features = []) => features.length > 0 && features.every((feature) => tooNew(feature));
const scriptFeatures = byName([data.javascript.builtins, data.api]);
const cssFunctions = byName([data.css.types]);
const NEW_UNITS = /^(cq|[dsl]v|r?lh$|vi$|vb$)/;
/** A browser that lacks one of these loses nothing, as a fallback stands beside it. */
const HARMLESS = new Set(["font-family", "scrollbar-width", "-webkit-user-select", "-webkit-text-size-adjust"]);

function checkStyles(text, fault) {
  css.walk(css.parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    const check = (bad, what) => bad && fault(node.loc.start.line, what);
    if (node.type === "Atrule") {
      if (node.name === "supports") return css.walk.skip;
      check(tooNew(data.css["at-rules"][node.name]), `@${node.name}`);
    } else if (node.type === "Declaration" && !HARMLESS.has(node.property)) {
      const [, prefix, name] = node.property.match(/^(-webkit-)?(.*)/);
      check(tooNew(data.css.properties[name], prefix) && tooNew(data.css.properties[name]), node.property);
    } else if (node.type === "Identifier" && this.declaration) {
      const feature = data.css.properties[this.declaration.property]?.[node.name];
      check(!HARMLESS.has(this.declaration.property) && tooNew(feature), `${this.declaration.property}: ${node.name}`);
    } else if (node.type === "PseudoClassSelector" || node.type === "PseudoElementSelector") {
      check(tooNew(data.css.selectors[node.name]), `:${node.name}`);
      const within = node.name === "not" ? node.children.first.children : null;
      check(within && (within.size > 1 || within.first.children.size > 1), ":not() of more than a simple selector");
    } else if (node.type === "Function") {
      check(allTooNew(cssFunctions.get(node.name)), `${node.name}()`);
    } else if (node.type === "Dimension") {
      check(NEW_UNITS.test(node.unit), `the unit ${node.unit}`);
    } else {
      check(["NestingSelector", "FeatureRange"].includes(node.type), node.type);
    }
  });
}

/** Chromium 85 has all of ES2021, and of ES2022 only class fields. */
function checkScript(tree, ownFunctions, fault) {
  for (const statement of tree.body) {
    const waits = [statement.expression, ...(statement.declarations ?? []).map(({ init }) => init)];
    if (waits.some((each) => each?.type === "AwaitExpression")) fault(statement.loc.start.line, "await outside a function");
  }
  walkScript(tree, (node) => {
    const check = (bad, what) => bad && fault(node.loc.start.line, what);
    check(node.type === "StaticBlock", "a static block");
    check(node.left?.type === "PrivateIdentifier", "#field in");
    check(node.regex?.flags.includes("d"), "the flag d");
    const name = node.callee?.property?.name ?? node.callee?.name;
    check(name && !ownFunctions.has(name) && allTooNew(scriptFeatures.get(name)), `${name}()`);
  });
}

function functionsOf(trees) {
  const names = new Set();
  for (const tree of trees) {
    walkScript(tree, (node) => {
      if (/Function/.test((node.value ?? node.init ?? node).type)) names.add((node.key ?? node.id)?.name);
    });
  }
  return names;
}

const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const read = (file) => readFileSync(file, "utf8");
const faultIn = (file) => (line, what) => faults.push(`${file}:${line}: Chromium ${CHROMIUM} lacks ${what}\n`);
const scripts = files.filter((file) => file.endsWith(".js"));
const trees = scripts.map((file) => parseScript(read(file), { ecmaVersion: 2022, sourceType: "module", locations: true }));
const ownFunctions = functionsOf(trees);

scripts.forEach((file, index) => checkScript(trees[index], ownFunctions, faultIn(file)));
for (const file of files.filter((each) => each.endsWith(".css"))) checkStyles(read(file), faultIn(file));
process.stderr.write(faults.join(""));
process.exitCode = faults.length > 0 ? 1 : 0;
