// A program written against a release keeps working: today's programs give every answer frozen in tests/released/.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { releasesIn } from "../fixtures/frozen_worlds.mjs";
import { breaks, keysOf } from "../released/facts.mjs";
import { performAll } from "../released/stage.mjs";
import { root, simulate, startServer, temporaryFolder, until } from "./harness.mjs";

const PELLETS = 3;
const folder = join(root, "tests/released");
const releases = releasesIn(folder);

const recordsIn = (path) => JSON.parse(readFileSync(path, "utf8"));

const performances = new Map();

/** Releases that have the same uses in a part share one performance of it. */
function performOnce(t, uses, door) {
  const key = JSON.stringify([door, uses]);
  if (!performances.has(key)) performances.set(key, performAll(t, uses, door));
  return performances.get(key);
}

async function checkPart(t, path, door) {
  const records = recordsIn(path);
  const answers = await performOnce(t, records.map(({ use }) => use), door);
  const found = [];
  for (const [index, { use, facts }] of records.entries()) {
    const today = answers[index];
    const broken = breaks(facts, today);
    if (broken.length) found.push(`${JSON.stringify(use).slice(0, 300)}\n  ${broken.join("\n  ")}\n  It answered: ${today.printed?.slice(0, 300)}`);
  }
  assert.ok(found.length === 0, found.join("\n"));
}

// A stage's database was made by a release, so it cannot show what today's schema gives a new world.
async function checkNewDatabase(path) {
  const data = temporaryFolder();
  await simulate("--data", data, "--fish", 200, "--ticks", 1);
  for (const { use, facts } of recordsIn(path).filter(({ use }) => use.sql)) {
    const [, table] = /FROM (\w+)/.exec(use.sql);
    const columns = execFileSync("sqlite3", [join(data, "shoal.db"), `SELECT name FROM pragma_table_info('${table}')`], { encoding: "utf8" });
    const released = Object.values(facts.exact);
    assert.deepEqual(columns.split("\n").slice(0, released.length), released, `the columns of ${table}`);
  }
}

async function checkDecoder(t, path) {
  const { PlainDecoder } = await import(path);
  const server = await startServer(t);
  const { world } = await server.get("/api/status");
  const watch = async (view) => {
    const decoder = new PlainDecoder();
    (await server.connect()).on("frame", (frame) => decoder.apply(frame)).view(view);
    return decoder;
  };
  const whole = await watch({ ...world, budget: 2e6 });
  const near = await watch({ x: 400, y: 300, width: 400, height: 300, pixels: 1600 });
  const far = await watch({ width: 40 * world.width, height: 40 * world.height, pixels: 400, budget: 8000 });
  await until("a second of frames", () => [whole, near].every((decoder) => decoder.latest.seq >= 20));

  await server.command("pause");
  await server.command("feed", { x: 600, y: 450, kind: "pellets", amount: 30 });
  const heater = await server.command("place", { kind: "heater", x: 500, y: 400 });
  const { tick, population, species_alive } = await server.get("/api/status");
  await until("every animal", () => whole.latest.tick === tick && whole.things("animals").length === population);
  await until("every species", () => new Set(whole.things("animals").map(({ slot }) => whole.species.get(slot)?.id)).size === species_alive);
  await until("the pellets", () => near.things("food").filter(({ kind, x, y }) => kind === PELLETS && Math.hypot(x - 600, y - 450) < 200).length === 30);
  await until("the heater", () => near.things("objects").some(({ id, x, y }) => id === heater.data.id && Math.hypot(x - 500, y - 400) < 2));
  await until("the distant crowd", () => far.clusters().reduce((sum, { count }) => sum + count, 0) > population / 2);
  assert.ok([...whole.species.values()].every(({ genes }) => genes.length === 28));
  assert.equal(whole.latest.populations.length, 64);
}

for (const release of releases) {
  describe(`release ${release}`, { concurrency: 2 }, () => {
    const files = readdirSync(join(folder, release)).filter((name) => name.endsWith(".json"));
    for (const file of files)
      test(`every use in ${file} is answered as it was`, (t) => checkPart(t, join(folder, release, file)));
    for (const file of files.filter((name) => /^(commands|budgets|messages)/.test(name)))
      test(`a gateway answers every use in ${file} too`, (t) => checkPart(t, join(folder, release, file), "gateway"));
    for (const file of files.filter((name) => name.startsWith("sql")))
      test(`a new world has the columns in ${file}`, () => checkNewDatabase(join(folder, release, file)));
    test("its decoder still shows the sea", (t) => checkDecoder(t, join(folder, release, "plain_decoder.mjs")));
  });
}

test("an addition is no break, and a removal or a narrowing is", () => {
  const rule = { type: "number", default: 1, least: 0, most: 5, choices: ["a"], live: true };
  const released = { exact: { status: 0 }, names: ["a"], keys: keysOf({ rows: [{ id: 1, end: null }] }), settings: { size: rule } };
  const wider = { names: ["b", "a"], keys: keysOf({ rows: [{ id: 2, end: 3, more: "" }] }), settings: { size: { ...rule, most: 9 }, other: rule } };
  assert.deepEqual(breaks(released, { ...released, ...wider }), []);
  const narrowerRules = [{ type: "whole" }, { default: 2 }, { least: 1 }, { most: 4 }, { choices: [] }, { live: false }];
  for (const change of [
    { exact: { status: 2 } },
    { names: [] },
    ...[{ id: 1 }, { id: "1", end: null }, { id: null, end: null }].map((row) => ({ keys: keysOf({ rows: [row] }) })),
    { settings: {} },
    ...narrowerRules.map((narrower) => ({ settings: { size: { ...rule, ...narrower } } })),
  ])
    assert.equal(breaks(released, { ...released, ...change }).length, 1, JSON.stringify(change));
});
