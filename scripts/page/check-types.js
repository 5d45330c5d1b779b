// Runs `tsc --checkJs` on the page's scripts, but for those in unchecked.json, which are older than the check.
// tsc reads whatever a checked script imports, and has no switch to keep quiet about a file that it reads.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const unchecked = JSON.parse(readFileSync(new URL("unchecked.json", import.meta.url), "utf8"));
const tsc = spawnSync("tsc --checkJs --pretty false", { shell: true, encoding: "utf8" });
const reports = tsc.stdout.split(/^(?=\S)/m).filter(Boolean);
const errors = reports.filter((report) => !unchecked.includes(report.split("(")[0]));
const broken = tsc.status !== 0 && reports.length === 0;

process.stderr.write(errors.join("") + tsc.stderr);
process.exitCode = errors.length > 0 || broken ? 1 : 0;
