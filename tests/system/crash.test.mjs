// kill -9 at random moments under commands. SHOAL_KILLS sets how many; SHOAL_KILL_SEED picks other moments.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { root, run, simulate, startServer, temporaryFolder, until } from "./harness.mjs";

const KILLS = Number(process.env.SHOAL_KILLS ?? 4);
const FAST = 8; // so that species come and go during a long run
const MOST_COMMANDS = 200;

let seed = Number(process.env.SHOAL_KILL_SEED ?? 1);
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const pick = (...choices) => choices[Math.floor(random() * choices.length)];
const sql = (file, query) => JSON.parse(execFileSync("sqlite3", ["-readonly", "-json", file, query], { encoding: "utf8", maxBuffer: 2 ** 28 }) || "[]");

async function assertVerifies(data) {
  const { status, stdout, stderr } = await run("shoald", ["verify", "--json", "--data", data, "--threads", 1]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

/** Until the server dies, notes what it shows, and sends commands if there are to be any. */
async function pester(server, visitor, round, withCommands, seen) {
  try {
    for (let count = 0; count < MOST_COMMANDS; count++) {
      const place = { x: 20 + Math.floor(random() * 800), y: 20 + Math.floor(random() * 400) };
      const [name, args] = pick(["feed", place], ["feed", place], ["event", { name: "shockwave", ...place }]);
      const key = `${round}-${count}`;
      visitor.send({ type: "command", id: count, name: "scare", args: place });
      if (withCommands) {
        const result = await server.command(name, args, { key });
        assert.ok(result.ok, JSON.stringify(result));
        seen.answered.push({ name, args, key, tick: result.tick });
      }
      seen.tick = (await server.get("/api/status")).tick;
      for (const species of (await server.get("/api/species?order=newest&limit=5")).species) seen.species.set(species.id, species);
      await sleep(20 + random() * 100);
    }
  } catch (error) {
    if (!seen.killed || error instanceof assert.AssertionError) throw error;
  }
}

test(`nothing answered or recorded is lost to ${KILLS} kills`, async (t) => {
  const server = await startServer(t, { fish: 300, settings: { "store.checkpoint_seconds": 2 } });
  const file = join(server.data, "shoal.db");
  const seen = { answered: [], species: new Map(), tick: 0 };
  let mostLost = 0;
  for (let round = 0; round < KILLS; round++) {
    // Each command commits, so it takes a round without any to show how much of the world can be lost.
    const quiet = round % 4 === 3;
    assert.ok((await server.command("speed", { factor: quiet ? 1 : FAST })).ok);
    seen.killed = false;
    const pestering = pester(server, await server.connect(), round, !quiet, seen);
    await sleep((quiet ? 2200 : 100) + random() * 2400);
    seen.killed = true;
    await server.stop("SIGKILL");
    await pestering;
    const { recovery, not_compared } = await assertVerifies(server.data);
    assert.deepEqual([recovery, not_compared], ["exact", null]);
    if (quiet) mostLost = Math.max(mostLost, seen.tick - sql(file, "SELECT tick FROM world")[0].tick);

    await server.start();
    assert.equal((await server.get("/api/status")).recovery, "exact");
    assert.doesNotMatch(server.log, /damaged/);
    const last = seen.answered.at(-1);
    if (last) assert.equal((await server.command(last.name, last.args, { key: last.key })).tick, last.tick, "a repeat gets the first result");
    const events = new Set(sql(file, "SELECT tick, x, y FROM events WHERE source = 'operator'").map(({ tick, x, y }) => `${tick} ${x} ${y}`));
    for (const { tick, args } of seen.answered) assert.ok(events.has(`${tick} ${args.x} ${args.y}`), `round ${round}: tick ${tick}`);
    const species = new Map(sql(file, "SELECT id, name, born_tick FROM species").map((row) => [row.id, row]));
    for (const { id, name, born_tick } of seen.species.values()) assert.deepEqual(species.get(id), { id, name, born_tick });
  }
  assert.ok(seen.answered.length > 0);
  assert.ok(mostLost <= 120, `${mostLost} ticks were lost`);
  t.diagnostic(`${seen.answered.length} commands, species up to ${Math.max(...seen.species.keys())}, at most ${mostLost} ticks lost`);
});

test("a world that is backed up and restored elsewhere goes on as the original does", async (t) => {
  const server = await startServer(t, { fish: 500 });
  for (const name of ["predator-surge", "spawning-season", "migration"]) assert.ok((await server.command("event", { name })).ok);
  await server.ticks(90);
  await server.command("pause");
  const backup = join(temporaryFolder(), "tank.shoal");
  const elsewhere = temporaryFolder();
  assert.equal((await server.shoal("backup", backup)).status, 0);
  await server.stop();
  assert.equal((await run("shoald", ["restore", backup, "--data", elsewhere])).status, 0);
  const [original, restored] = await Promise.all([server.data, elsewhere].map((data) => simulate("--data", data, "--ticks", 300)));
  assert.deepEqual([original.recovery, restored.recovery], ["exact", "exact"]);
  assert.equal(restored.hash, original.hash);
});

test("a replay that diverges unseen by any count is a lossy recovery, and operators are told", async (t) => {
  const server = await startServer(t, { fish: 300, settings: { "clock.paused": true } });
  assert.equal((await server.get("/api/status")).recovery, "none");
  assert.ok((await server.command("feed", { x: 300, y: 200 })).ok);
  await server.stop("SIGKILL");
  execFileSync("sqlite3", [join(server.data, "shoal.db"), "UPDATE journal SET x = x + 1 WHERE kind = 'feed'"]);
  const verified = await run("shoald", ["verify", "--data", server.data]);
  assert.equal(verified.status, 1);
  assert.match(verified.stderr, /right counts .* but another fingerprint/);

  await server.start();
  assert.equal((await server.get("/api/status")).recovery, "lossy");
  assert.equal(await server.metric("shoal_recovery_lossy"), 1);
  assert.match(server.log, /warning: .*another fingerprint.*\n.*resumed .*; recovery was lossy/);
  await until("its event", async () => (await server.get("/api/events?kind=recovery")).events.length === 1);
  await server.stop();
  await server.start();
  assert.match(server.log, /resumed .*; recovery was exact/);
  assert.equal(await server.metric("shoal_recovery_lossy"), 0);
});

test("every saved fixture opens, keeps its history and lives on", async () => {
  const fixtures = readdirSync(join(root, "tests/fixtures")).filter((name) => name.endsWith(".shoal"));
  assert.ok(fixtures.length > 0);
  for (const name of fixtures) {
    const fixture = join(root, "tests/fixtures", name);
    const data = temporaryFolder();
    const { status, stderr } = await run("shoald", ["restore", fixture, "--data", data]);
    assert.equal(status, 0, stderr);
    const [saved] = sql(fixture, "SELECT tick, population FROM world");
    const report = await simulate("--data", data, "--ticks", 60);
    assert.equal(report.tick, saved.tick + 60);
    assert.ok(report.population > saved.population / 2);
    const lineage = "SELECT id, name, parent_a, parent_b, born_tick, born_at FROM species ORDER BY id";
    const before = sql(fixture, lineage);
    assert.deepEqual(sql(join(data, "shoal.db"), lineage).slice(0, before.length), before);
    await assertVerifies(data);
  }
});
