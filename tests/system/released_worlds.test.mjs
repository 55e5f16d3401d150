// Data that a release stored opens whole: today's programs read back what is in each world of tests/fixtures/COMMIT/.
import { decodeMulti } from "@msgpack/msgpack";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { FIRST_RELEASE, FIXTURES, dataFolderFrom, releasesIn, worldsOf } from "../fixtures/frozen_worlds.mjs";
import { run, startServer, temporaryFolder, until } from "./harness.mjs";
import { PlainDecoder } from "./plain_decoder.mjs";

const TABLES = ["trait_history", "gene_history", "further_genes", "diet_history", "creatures", "clips", "visits", "uptime", "events", "diets"];

const sqlIn = (data) => (query) =>
  JSON.parse(execFileSync("sqlite3", ["-readonly", "-json", join(data, "shoal.db"), query], { encoding: "utf8", maxBuffer: 1 << 26 }) || "[]");
const pick = (rows, ...keys) => rows.map((row) => Object.fromEntries(keys.map((key) => [key, row[key]])));

/** `server` has a copy of the world, paused. `stored` queries another that no server has opened. `found` is what the release found. */
async function open(t, { name, path }) {
  const server = await startServer(t, { data: await dataFolderFrom(path), settings: { "clock.paused": "on" } });
  const untouched = await dataFolderFrom(path);
  return { server, untouched, stored: sqlIn(untouched), found: JSON.parse(readFileSync(join(FIXTURES, `${name}.json`), "utf8")) };
}

async function dataOf(server, name, args) {
  const result = await server.command(name, args);
  assert.ok(result.ok, JSON.stringify(result));
  return result.data;
}

async function checkSpecies({ server, found }) {
  const { tick, population, recovery } = await server.get("/api/status");
  assert.equal(tick, found.tick);
  if (recovery === "exact") assert.equal(population, found.population);
  const { species } = await server.get("/api/species?limit=1000");
  const keys = ["id", "name", "parent_a", "parent_b", "born_tick"];
  assert.deepEqual(pick(species, ...keys), pick(found.species, ...keys));
}

function checkRows({ server, untouched, stored }) {
  for (const table of TABLES) {
    const columns = stored(`SELECT name FROM pragma_table_info('${table}')`).map(({ name }) => `"${name}"`);
    const lost = `ATTACH '${join(untouched, "shoal.db")}' AS released; SELECT * FROM released.${table} EXCEPT SELECT ${columns} FROM main.${table}`;
    assert.deepEqual(sqlIn(server.data)(lost), [], `rows of ${table}`);
  }
}

async function checkEvolution({ server, stored }) {
  const card = await server.get("/api/species/1");
  const sizes = stored("SELECT tick, mean FROM trait_history WHERE species_id = 1 AND trait = 'size' ORDER BY tick");
  assert.ok(sizes.length > 1);
  assert.deepEqual(card.history.ticks, sizes.map(({ tick }) => tick));
  for (const [index, { mean }] of sizes.entries()) assert.ok(Math.abs(card.history.traits.size.mean[index] - mean) < 0.01);
  const meals = stored("SELECT food, count FROM diets WHERE species_id = 1 AND food IS NOT NULL ORDER BY count DESC LIMIT 1");
  assert.deepEqual(pick(card.eats.slice(0, 1), "food", "count"), meals);
}

async function checkVisits({ server, stored }) {
  const [counted] = stored("SELECT min(day) AS day, sum(visits) AS visits, sum(actions) AS actions FROM visits");
  assert.ok(counted.visits > 0 && counted.actions > 0);
  const { visits } = await server.get(`/api/report?from=${counted.day}T00:00Z&to=${counted.day}T23:00Z`);
  assert.deepEqual([visits.visits, visits.actions], [counted.visits, counted.actions]);
}

async function checkProgramme({ server, stored }) {
  const entries = (await dataOf(server, "programme")).entries.sort((a, b) => a.id - b.id);
  assert.deepEqual(pick(entries, "id", "command"), stored("SELECT id, command FROM programme WHERE removed_tick IS NULL ORDER BY id"));
  const [daily, once] = entries;
  assert.match(daily.next, /T11:00/);
  assert.ok(daily.last);
  assert.match(once.next, /^2099-05-01T10:00/);
}

async function checkCreatures({ server }) {
  const [living, ...queued] = await Promise.all([1, 2, 3, 4].map((id) => dataOf(server, "creature", { id })));
  assert.deepEqual(pick([await server.get(`/api/species/${living.id}`)], "name", "origin"), [{ name: "Zappy", origin: "visitor" }]);
  assert.deepEqual(queued.map(({ id, position }) => [id, position]), [[null, 1], [null, 2], [null, 3]]);
  assert.ok(queued.every(({ genes }) => Math.abs(genes.hue - 0.9) < 0.01));
  assert.deepEqual((await dataOf(server, "names")).names.map(({ typed }) => typed).sort(), ["Class 4B", "Zoë"]);
}

async function checkTokens({ server, found: { tokens } }) {
  for (const role of ["staff", "operator"]) assert.equal((await server.connect({ token: tokens[role] })).welcome.role, role);
  assert.equal((await server.command("status", {}, { token: tokens.revoked })).status, 401);
}

async function checkClips({ server, stored }) {
  const { clips } = await server.get("/api/clips");
  assert.deepEqual(pick(clips, "id", "tick", "kind", "species_id"), stored("SELECT id, tick, kind, species_id FROM clips ORDER BY id"));
  const birth = clips.find(({ species }) => species === "Zappy");
  const recording = await (await fetch(`${server.url}/api/recordings/${birth.id}`)).arrayBuffer();
  const frames = [...decodeMulti(recording)].filter(({ type }) => type === "frame");
  const decoder = new PlainDecoder();
  const showing = frames.filter((frame) => {
    decoder.apply(frame);
    return decoder.things("animals").some(({ slot }) => decoder.species.get(slot)?.id === birth.species_id);
  });
  assert.ok(showing.length > 100, `${showing.length} of ${frames.length} frames show the creature`);
}

// The second of the past ticks lies after commands that only a journal file has. Under other rules it cannot be
// replayed, and a fork opens the moment before it.
async function checkMoments({ server, stored, found }) {
  const moments = stored("SELECT tick FROM moments ORDER BY id");
  assert.deepEqual(pick((await server.get("/api/moments")).moments.slice(0, moments.length), "tick"), moments);
  for (const then of found.past) {
    const { status, stdout, stderr } = await run("shoald", ["fork", "--data", server.data, "--into", temporaryFolder(), "--at", then.tick, "--threads", 1, "--json"]);
    assert.equal(status, 0, stderr);
    const { tick, population, species_total, note } = JSON.parse(stdout);
    const expected = /rules of the simulation have changed/.test(note) ? found.past[0] : then;
    assert.deepEqual({ tick, population, species_total }, expected, note);
  }
}

async function checkExhibit({ server }) {
  const { title, languages } = await server.get("/api/exhibit");
  assert.deepEqual([title, languages.de.founders.Cod], ["The North Sea", "Kabeljau"]);
  assert.equal((await server.get("/api/species/Cod")).origin, "founder");
}

async function checkFork({ server }) {
  assert.equal((await server.get("/api/settings?key=water.warming")).settings[0].value, 2);
  assert.equal((await server.get("/api/events?kind=fork")).events.length, 1);
}

async function checkQueueMoves({ server }) {
  await dataOf(server, "approve", { creature: 2 });
  await dataOf(server, "set", { key: "visitors.creature_slots", value: 16 });
  await dataOf(server, "resume");
  const id = await until("the queued creature's release", async () => (await dataOf(server, "creature", { id: 2 })).id);
  assert.equal((await dataOf(server, "creature", { id: 2 })).name, "Class 4B");
  assert.ok((await dataOf(server, "locate", { species: id })).population > 0);
}

// In order, since the last one changes the world.
const checksOf = (kind) => [
  checkRows,
  checkEvolution,
  checkProgramme,
  checkCreatures,
  checkVisits,
  ...{
    stopped: [checkTokens, checkClips, checkMoments, checkExhibit],
    killed: [checkTokens],
    tiered: [checkTokens],
    backup: [],
    forked: [checkFork],
  }[kind],
  checkQueueMoves,
];

for (const release of releasesIn(FIXTURES)) {
  describe(`release ${release}`, { concurrency: 2 }, () => {
    for (const world of worldsOf(release)) {
      test(`all that is in ${world.kind} is read back`, async (t) => {
        const opened = await open(t, world);
        await checkSpecies(opened);
        if (release !== FIRST_RELEASE) for (const check of checksOf(world.kind)) await check(opened);
      });
    }
  });
}
