#!/usr/bin/env node
// Checks the project's structure: no circles of includes or imports, the table of libraries, and the simulation's floors.
// Usage: node tests/structure/check.mjs [CHECKOUT]
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { circleFaults } from "./circles.mjs";
import { FLOORS_FILE, floorFaults } from "./floors.mjs";
import { readImports } from "./imports.mjs";
import { libraryFaults, TABLE_FILE } from "./libraries.mjs";

const root = process.argv[2] ?? fileURLToPath(new URL("../..", import.meta.url));
const exists = (file) => existsSync(join(root, file));
const listing = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: root, encoding: "utf8" });
const imports = readImports(root, listing.split("\0").filter((file) => file && exists(file)));
const against = (file, findFaults) => (exists(file) ? findFaults(imports, readFileSync(join(root, file), "utf8")) : [`${file} is missing`]);

const faults = [...circleFaults(imports), ...against(TABLE_FILE, libraryFaults), ...against(FLOORS_FILE, floorFaults)];
for (const fault of faults) console.error(fault);
console.log(`${faults.length} faults of structure in ${imports.size} files`);
process.exitCode = faults.length ? 1 : 0;
