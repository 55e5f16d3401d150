import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { run, simulate, startServer, temporaryFolder } from "./harness.mjs";

test("a world that is simulated, served and simulated again has the hash of an unbroken one", async (t) => {
  const data = temporaryFolder();
  const settings = { "sim.detail": "full" };
  const common = ["--fish", 1000, "--set", "sim.detail=full"];
  await simulate(...common, "--data", data, "--ticks", 700);

  const server = await startServer(t, { data, fish: 1000, settings });
  (await server.connect()).view();
  await server.ticks(20);
  await server.stop("SIGINT");
  await server.start();
  await server.ticks(20);
  await server.stop();

  const resumed = await simulate(...common, "--data", data, "--ticks", 600);
  assert.equal(resumed.recovery, "exact");
  assert.ok(resumed.tick >= 1340);
  assert.equal(resumed.hash, (await simulate(...common, "--ticks", resumed.tick)).hash);
});

test("a backup restored elsewhere goes on as the original does, with events under way", async (t) => {
  const server = await startServer(t, { fish: 1000, settings: { "clock.speed": 5 } });
  for (const [name, args] of [
    ["predator", { x: "40%", y: "40%", count: 3 }],
    ["event", { name: "abundance" }],
    ["schedule", { name: "shockwave", every: 5, x: "50%", y: "50%" }],
    ["preset", { name: "tight" }],
  ])
    assert.equal((await server.command(name, args)).status, 200, name);
  await server.ticks(60);
  await server.command("pause");

  assert.equal((await server.request("/api/backup")).status, 403);
  const download = await fetch(`${server.url}/api/backup`, { headers: { Authorization: `Bearer ${server.token}` } });
  const file = join(temporaryFolder(), "backup.db");
  writeFileSync(file, Buffer.from(await download.arrayBuffer()));
  await server.stop();

  const elsewhere = join(temporaryFolder(), "restored");
  assert.equal((await run("shoald", ["restore", file, "--data", elsewhere])).status, 0);
  assert.equal((await run("shoald", ["restore", file, "--data", server.data])).status, 1, "a world is never replaced");
  const later = async (data) => {
    const report = await simulate("--data", data, "--ticks", 400);
    assert.equal(report.recovery, "exact");
    return report.hash;
  };
  const hash = await later(server.data);
  assert.equal(await later(elsewhere), hash);
  assert.equal(JSON.parse((await run("shoald", ["verify", "--json", "--data", elsewhere])).stdout).hash, hash);
});

test("a resumed world keeps its size, its seed and its token, and says so", async (t) => {
  const first = await startServer(t, { fish: 300, args: ["--seed", 5] });
  assert.equal(statSync(join(first.data, "operator.token")).mode & 0o777, 0o600);
  const viewer = await first.connect();
  await first.stop();
  assert.deepEqual(await viewer.closed, { code: 1001, reason: "the server is stopping" });

  const second = await startServer(t, { data: first.data, fish: 900, args: ["--seed", 6] });
  const { fish, seed } = await second.get("/api/status");
  assert.deepEqual([fish, seed, second.token], [300, "5", first.token]);
  assert.match(second.log, /--fish 900 is ignored.*\n.*--seed 6 is ignored/);
});

test("a command repeated under its key gets the first result, even after a crash", async (t) => {
  const server = await startServer(t, { fish: 300 });
  const place = (key, token) => server.command("place", { kind: "heater", x: "50%", y: "30%" }, { key, token });
  const [first, twin] = await Promise.all([place("a"), place("a")]);
  assert.deepEqual(twin, first);
  await server.stop("SIGKILL");
  await server.start();
  assert.equal((await server.get("/api/status")).recovery, "exact");
  assert.deepEqual(await place("a"), first);
  assert.notEqual((await place("b")).data.id, first.data.id);
  assert.equal((await server.get("/api/events?kind=place")).events.length, 2);

  const visitors = await server.command("feed", { x: 100, y: 100 }, { key: "a", token: null });
  assert.match(visitors.text, /Dropped/, "a visitor's keys are not the operator's");
});

test("ticks and animal ids cross 2^32, and resume beyond it", async () => {
  const data = temporaryFolder();
  const common = ["--fish", 500, "--set", `sim.first_tick=${2 ** 32 - 100}`, "--set", `sim.first_animal_id=${2 ** 32 - 100}`];
  await simulate(...common, "--data", data, "--ticks", 150);
  const dump = join(temporaryFolder(), "animals.csv");
  const resumed = await simulate("--data", data, "--ticks", 150, "--dump", dump);
  assert.deepEqual([resumed.tick, resumed.recovery], [2 ** 32 + 200, "exact"]);
  const ids = readFileSync(dump, "utf8").trim().split("\n").slice(1).map(parseFloat);
  assert.equal(new Set(ids).size, resumed.population);
  assert.ok(Math.min(...ids) >= 2 ** 32 - 100 && Math.min(...ids) < 2 ** 32 && Math.max(...ids) > 2 ** 32);
  assert.equal(resumed.hash, (await simulate(...common, "--ticks", 300)).hash);
});

test("a suspended server makes up none of the ticks that it missed", async (t) => {
  const server = await startServer(t, { fish: 200 });
  const began = performance.now();
  const before = await server.get("/api/status");
  process.kill(server.pid, "SIGSTOP");
  await sleep(1500);
  process.kill(server.pid, "SIGCONT");
  const after = await server.ticks(10);
  const awake = (performance.now() - began) / 1000 - 1.5;
  assert.ok(after.tick - before.tick <= 60 * awake + 10, `${after.tick - before.tick} ticks in ${awake} s awake`);
});
