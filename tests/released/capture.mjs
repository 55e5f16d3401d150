#!/usr/bin/env node
// Freezes what the programs in SHOAL_BIN offer to scripts, in a new folder. Run it once for each release:
//   SHOAL_BIN=RELEASE/build/bin node tests/released/capture.mjs tests/released/COMMIT
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../system/harness.mjs";
import { startStage } from "./stage.mjs";
import { allSettings, usesByPart } from "./uses.mjs";

const [folder] = process.argv.slice(2);
if (!folder || existsSync(folder)) {
  console.error(folder ? `${folder} exists, and a release is never captured again` : "Usage: capture.mjs NEW_FOLDER");
  process.exit(2);
}

async function record(uses) {
  const endings = [];
  const stage = await startStage({ after: (ending) => endings.push(ending) });
  const records = [];
  for (const use of uses) records.push({ use, facts: { ...(await stage.perform(use)), printed: undefined } });
  for (const ending of endings.reverse()) await ending();
  return records;
}

const [{ facts }] = await record([allSettings]);
const files = {};
for (const [part, uses] of Object.entries(usesByPart(facts.settings))) files[`${part}.json`] = await record(uses);

mkdirSync(folder);
for (const [name, records] of Object.entries(files)) {
  const rows = records.map(({ use, facts }) => ` {"use": ${JSON.stringify(use)},\n  "facts": ${JSON.stringify(facts)}}`);
  writeFileSync(join(folder, name), `[\n${rows.join(",\n")}\n]\n`);
}
copyFileSync(join(root, "tests/system/plain_decoder.mjs"), join(folder, "plain_decoder.mjs"));
writeFileSync(join(folder, "SHA256SUMS"), execFileSync("sha256sum", readdirSync(folder).sort(), { cwd: folder }));
