// Evolution as its users meet it: cards, the food web, lineages, fates and arrivals.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PlainDecoder as ReleasedDecoder } from "../released/faf4287/plain_decoder.mjs";
import { root, run, simulate, startServer, temporaryFolder, until } from "./harness.mjs";
import { openWatch } from "./tmux.mjs";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const sqlIn = (file) => (query) => JSON.parse(execFileSync("sqlite3", ["-readonly", "-json", file, query], { encoding: "utf8" }) || "[]");

function readCsv(text) {
  const [names, ...rows] = text.trim().split("\n").map((line) => line.split(","));
  return rows.map((row) => (assert.equal(row.length, names.length), Object.fromEntries(row.map((value, i) => [names[i], value]))));
}

test("a sea that has evolved", async (t) => {
  const data = temporaryFolder();
  const dump = join(temporaryFolder(), "animals.csv");
  // With this seed, a hunter ends a species.
  await simulate("--data", data, "--fish", 600, "--seed", 2, "--ticks", 54000, "--set", "evolution.speciation_seconds=5", "--dump", dump);
  const server = await startServer(t, { data, fish: 600, settings: { "clock.paused": true } });
  const file = join(data, "shoal.db");
  const sql = sqlIn(file);
  const [largest] = sql("SELECT id, name FROM species ORDER BY population DESC LIMIT 1");

  await t.test("the card, the picture and trait_history are the mean of the dumped animals", async () => {
    const members = readCsv(readFileSync(dump, "utf8")).filter((animal) => Number(animal.species_id) === largest.id);
    const mean = (column) => sum(members.map((animal) => Number(animal[column]))) / members.length;
    const card = await server.get(`/api/species/${largest.id}`);
    const { hue, ...straightGenes } = { ...card.genes, ...card.further_genes };
    assert.equal(Object.keys(straightGenes).length, 40);
    assert.ok(Math.abs(hue - card.hue) < 0.002);
    for (const [name, value] of Object.entries(straightGenes)) assert.ok(Math.abs(mean(`gene_${name}`) - value) < 0.002, name);
    const history = sql(`SELECT trait, mean, spread FROM trait_history WHERE species_id = ${largest.id} AND tick = 54000`);
    assert.equal(history.length, 21);
    for (const { trait, mean: recorded, spread } of history) {
      assert.ok(Math.abs(mean(`trait_${trait}`) - recorded) <= 0.002 * recorded, trait);
      assert.ok(Math.abs(card.traits[trait] - recorded) < 1e-6 && Math.abs(card.trait_spreads[trait] - spread) < 1e-6, trait);
      assert.equal(card.history.traits[trait].mean.at(-1), card.traits[trait]);
    }
    const [listed] = (await server.get(`/api/species?ids=${largest.id}&portraits=1`)).species;
    for (const genome of [listed.genome, card.looks.at(-1).genome, Object.values(card.genes)]) assert.deepEqual(genome, card.genome);
    const [{ genome }] = sql(`SELECT genome FROM species_details WHERE species_id = ${largest.id}`);
    assert.deepEqual(card.first.genome, JSON.parse(genome));
    assert.deepEqual(card.looks[0].genome, card.first.genome);
    assert.ok(card.gene_distance > 0);

    const exported = readCsv((await server.shoal("export", "--format", "csv")).stdout).find(({ id }) => Number(id) === largest.id);
    assert.deepEqual([exported.gene_eye, exported.last_gene_eye, exported.last_trait_size, exported.deaths_parasites].map(Number), [card.first.genes.eye, card.genes.eye, card.traits.size, card.deaths.parasites]);
    assert.equal(exported.origin, card.origin);
  });

  await t.test("the food web is the last ten minutes of diet_history", async () => {
    for (const at of [54000, 18000]) {
      const web = await server.get(`/api/foodweb?at=${at}`);
      assert.deepEqual([web.from_tick, web.to_tick], [Math.max(0, at - 36000), at]);
      const rows = sql(`SELECT species_id, food, prey_id, sum(count) AS count FROM diet_history WHERE tick >= ${at - 36000} AND tick < ${at} GROUP BY 1, 2, 3`);
      const texts = (links) => links.map(({ species_id, food, prey_id, count }) => `${species_id} ${food} ${prey_id} ${count}`).sort();
      assert.deepEqual(texts(web.links), texts(rows));
      assert.ok(web.links.some((link) => link.prey_id));
      assert.equal(sum(web.species.map(({ meals }) => meals)), sum([...web.species.map(({ eaten }) => eaten), ...web.foods.map(({ count }) => count)]));
    }
    const [kill] = sql("SELECT * FROM diets WHERE prey_id ORDER BY count DESC LIMIT 1");
    assert.equal((await server.get(`/api/species/${kill.species_id}`)).eats.find(({ id }) => id === kill.prey_id).count, kill.count);
    assert.equal((await server.get(`/api/species/${kill.prey_id}`)).eaten_by.find(({ id }) => id === kill.species_id).count, kill.count);
  });

  await t.test("lineages add up to the census, and colour the tree", async () => {
    const { lineages, total, other } = await server.get("/api/lineages?limit=8&samples=20");
    assert.equal(lineages.length, 8);
    assert.deepEqual(total, (await server.get("/api/census?limit=20")).total);
    total.forEach((animals, i) => assert.equal(other[i] + sum(lineages.map(({ population }) => population[i])), animals));
    const tree = await server.get("/api/tree?lineages=8&limit=2000");
    for (const { id, living, population } of tree.lineages.lineages) {
      const members = tree.species.filter((species) => species.lineage === id && species.population > 0);
      assert.deepEqual(members.map((species) => species.id).sort(), [...living].sort());
      assert.equal(sum(members.map((species) => species.population)), population.at(-1));
    }
    for (const { origin } of (await server.get("/api/lineages?by=founder")).lineages) assert.equal(origin, "founder");
    for (const query of ["lineages?limit=33", "lineages?by=colour", "foodweb?at=soon", "foodweb?from=0"]) assert.equal((await server.request(`/api/${query}`)).status, 400, query);
  });

  await t.test("shoal tells it all, from the server and from the file, in ASCII too", async () => {
    const [{ id, hunter }] = sql("SELECT s.id, h.name AS hunter FROM species s JOIN species h ON h.id = s.extinction_species_id WHERE s.extinction_cause = 'predation'");
    for (const [args, expected] of [
      [["show", largest.id], /at first[^]*now[^]*Origin[^]*Eats +\w+ \d+%[^]*Parasites +take \d+%[^]*Since it arose/],
      [["show", id], new RegExp(`Extinct.*hunted out by ${hunter}[^]*Eaten by.*${hunter}`)],
      [["species", "--extinct"], new RegExp(`hunted out by ${hunter}`)],
      [["digest", "--since", 0], /By hunter/],
      [["foodweb"], new RegExp(`10m up to now[^]*hunters[^]*${largest.name} #${largest.id}[^]*Foods[^]*plankton`)],
      [["lineages", "--limit", 5], /now\n(.* #\d+ .*\n){5}\n/],
    ]) {
      const served = await server.shoal(...args);
      assert.match(served.stdout, expected);
      assert.equal((await run("shoal", [...args, "--db", file])).stdout, served.stdout);
      assert.match((await run("shoal", [...args, "--db", file], { env: { LC_ALL: "C" } })).stdout, /^[ -~\n]+$/);
    }
    assert.deepEqual(JSON.parse((await server.shoal("foodweb", "--json")).stdout), await server.get("/api/foodweb"));
    assert.match((await server.shoal("foodweb", "--at", 0)).stderr, /No meal/);
    assert.equal((await server.shoal("lineages", "--limit", 99)).status, 2);
  });

  await t.test("each query about evolution in docs/history.md finds something", () => {
    const queries = [...readFileSync(join(root, "docs/history.md"), "utf8").matchAll(/```sqlite\n(.*?)```/gs)];
    assert.equal(queries.length, 3);
    for (const [, query] of queries) assert.notEqual(sql(`\n${query}`).length, 0, query);
  });

  await t.test("watch opens the food web and the lineages", async (t) => {
    const terminal = await openWatch(t, server, { columns: 110, rows: 40 });
    await terminal.press("d");
    await terminal.shows(/─ foodweb ─[^]*ALIVE +EATEN +EATS/);
    await terminal.press("o");
    await terminal.shows(/─ lineages ─[^]*all animals +▄{20}/);
    await terminal.press("t");
    await terminal.shows(/─ tree ─[^]*the \w+ line +▄{10}/);
  });
});

test("a founder's end is told with its cause, and a shark can come again from the open ocean", async (t) => {
  const server = await startServer(t, { fish: 200, settings: { "balance.enabled": "off", "director.enabled": "off" } });
  const terminal = await openWatch(t, server, { columns: 130, rows: 60 });
  const client = await server.connect();
  const released = new ReleasedDecoder();
  client.on("frame", (frame) => released.apply(frame));
  client.view();
  const look = () => [...released.species.values()].find(({ name }) => name === "Shark");

  for (const food of ["plankton", "krill", "algae", "detritus"]) assert.ok((await server.command("set", { key: `life.${food}_growth`, value: 0 })).ok);
  await server.command("set", { key: "life.metabolism", value: 4 });
  await server.command("speed", { factor: 100 });
  await until("the sharks to die out", () => look()?.fate);
  await server.command("pause");
  const card = await until("the record of it", async () => ((card) => card.extinct_tick && card)(await server.get("/api/species/shark")));
  assert.equal(look().fate, card.extinction_text);
  const { species } = await server.get("/api/species?status=extinct");
  const starved = species.find((each) => each.extinction_food);
  assert.equal(starved.extinction_text, `starved when ${starved.extinction_food} ran short`);
  await terminal.shows(/† \w+[^]*(starved|hunted out|grew old)/);
  // Deaths that the terminal heard of after the arrival would push that out of its news.
  const { population } = await server.get("/api/status");
  await terminal.shows(new RegExp(`Shoal +${population} animals?[^\\n]*paused`));
  assert.equal((await server.command("predator", { x: "50%", y: "30%", species: "shark" })).error.reason, "no_such_hunter");

  await server.command("set", { key: "balance.enabled", value: "on" });
  assert.ok((await server.get("/api/catalog")).predators.includes("Shark"));
  assert.equal((await server.command("predator", { x: "50%", y: "30%", species: "shark" })).data?.count, 1);
  await until("the arrival on the stream", () => look().arrived > 0 && look().fate === "");
  await terminal.shows(/≈ Shark[^]*came from the open ocean/);
  const back = await server.get("/api/species/shark");
  assert.deepEqual([back.extinction_text, back.extinction_species_id, back.restock_count], [null, null, 1]);
  assert.deepEqual((await server.get("/api/digest")).arrivals, [{ id: card.id, name: "Shark", count: 1 }]);
  assert.match((await server.shoal("events", "--kind", "immigration")).stdout, /Shark, from the open ocean/);
});

test("a released history answers the new questions, before and after it is migrated", async (t) => {
  const backup = join(temporaryFolder(), "old.shoal");
  copyFileSync(join(root, "tests/fixtures/format-1.shoal"), backup);
  const ask = async (...args) => JSON.parse((await run("shoal", [...args, "--json", "--db", backup])).stdout);
  const [{ id }] = sqlIn(backup)("SELECT id FROM species WHERE parent_b AND extinct_tick");
  const card = await ask("show", id);
  assert.deepEqual([card.origin, card.eats, card.parasite_burden, card.gene_distance, card.first.hue], ["hybrid", [], null, 0, card.hue]);
  assert.deepEqual((await ask("foodweb")).links, []);
  assert.equal((await ask("lineages")).lineages.length, 12);
  const sardine = await ask("show", 1);

  const data = temporaryFolder();
  assert.equal((await run("shoald", ["restore", backup, "--data", data])).status, 0);
  await simulate("--data", data, "--ticks", 1200);
  const server = await startServer(t, { data, fish: 500, settings: { "clock.paused": true } });
  const origins = (list) => list.slice(0, id).map(({ origin }) => origin);
  assert.deepEqual(origins((await server.get("/api/species?limit=1000")).species), origins(await ask("species")));
  const now = await server.get("/api/species/1");
  assert.deepEqual({ ...now.first, further_genes: {} }, sardine.first);
  assert.equal(Object.keys(now.first.further_genes).length, 13);
  assert.ok(now.history.ticks.length > 0 && now.eats.length > 0);
});
