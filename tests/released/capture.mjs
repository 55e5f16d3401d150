#!/usr/bin/env node
// Freezes what the programs in SHOAL_BIN offer to scripts, in a new folder. Run it once for each release,
// after tests/fixtures/freeze-worlds.mjs has made a folder of the same name:
//   SHOAL_BIN=RELEASE/build/bin node tests/released/capture.mjs tests/released/COMMIT
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { FIXTURES } from "../fixtures/frozen_worlds.mjs";
import { root } from "../system/harness.mjs";
import { performAll } from "./stage.mjs";
import { usesByPart } from "./uses.mjs";
import { allSettings } from "./uses/settings.mjs";

const [folder] = process.argv.slice(2);
if (!folder || existsSync(folder)) {
  console.error(folder ? `${folder} exists, and a release is never captured again` : "Usage: capture.mjs NEW_FOLDER");
  process.exit(2);
}
const world = `${basename(folder)}/stopped`;
if (!existsSync(join(FIXTURES, world))) {
  console.error(`tests/fixtures/${world} is missing: run tests/fixtures/freeze-worlds.mjs first`);
  process.exit(2);
}
process.env.TZ = "UTC"; // that of the frozen worlds: in any other, a report gives an offset that a replay in UTC lacks

/** A use's `varies` gives the starts of paths that depend on the machine, and so are no facts. */
function recordOf({ varies = [], ...use }, facts) {
  const keys = facts.keys && Object.fromEntries(Object.entries(facts.keys).filter(([path]) => !varies.some((start) => path.startsWith(start))));
  return { use, facts: { ...facts, keys, printed: undefined } };
}

async function record(uses) {
  const endings = [];
  const answers = await performAll({ after: (ending) => endings.push(ending) }, uses);
  for (const ending of endings.reverse()) await ending();
  return uses.map((use, index) => recordOf(use, answers[index]));
}

const [{ facts }] = await record([allSettings]);
const files = {};
for (const [part, uses] of Object.entries(usesByPart(facts.settings, world))) files[`${part}.json`] = await record(uses);

mkdirSync(folder);
for (const [name, records] of Object.entries(files)) {
  const rows = records.map(({ use, facts }) => ` {"use": ${JSON.stringify(use)},\n  "facts": ${JSON.stringify(facts)}}`);
  writeFileSync(join(folder, name), `[\n${rows.join(",\n")}\n]\n`);
}
copyFileSync(join(root, "tests/system/plain_decoder.mjs"), join(folder, "plain_decoder.mjs"));
writeFileSync(join(folder, "SHA256SUMS"), execFileSync("sha256sum", readdirSync(folder).sort(), { cwd: folder }));
