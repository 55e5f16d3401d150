import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launch, root, run, simulate, startServer, temporaryFolder, until } from "./harness.mjs";

async function assertEnds(args, status, message, options) {
  const end = await run("shoald", args, options);
  assert.match(end.stderr, message);
  assert.equal(end.status, status, end.stderr);
  assert.equal(end.stdout, "");
}

test("help and version go to standard output", async () => {
  assert.match((await run("shoald", ["--version"])).stdout, /^shoald \d+\.\d+\.\d+\n$/);
  assert.match((await run("shoald", ["--help"])).stdout, /simulate.*verify.*restore.*config.*capacity/s);
  assert.match((await run("shoald", ["simulate", "-h"])).stdout, /--dump FILE.csv/);
});

test("wrong usage names the cause and the way out, and touches nothing", async () => {
  const data = join(temporaryFolder(), "world");
  for (const [args, message] of [
    [["--fsh", 500], /no flag --fsh \(did you mean '--fish'\?\)/],
    [["simulat"], /did you mean 'simulate'/],
    [["--fish"], /--fish needs a value/],
    [["--fish", 7], /from 200 to 2000000/],
    [["--listen", "7460"], /not HOST:PORT/],
    [["--ticks", 5], /serve takes no --ticks/],
    [["--set", "sim.detial=full"], /did you mean 'sim.detail'/],
    [["--config", "/nonexistent.ini"], /cannot read the settings file/],
    [["simulate"], /either --ticks N or --for TIME/],
    [["simulate", "--for", 90], /such as 45s, 90m or 2h/],
    [["simulate", "--ticks", 1, "--kernel", "mmx"], /choose from auto.*scalar/],
    [["restore"], /needs a FILE/],
  ])
    await assertEnds(["--data", data, ...args], 2, message);
  await assertEnds(["--data", data], 2, /SHOAL_SIM_FISH: .*ambiguous/, { env: { SHOAL_SIM_FISH: "10,000" } });
  assert.ok(!existsSync(data));
});

test("a busy port or data folder is refused, and the server that has it keeps running", async (t) => {
  const server = await startServer(t, { fish: 200 });
  const data = join(temporaryFolder(), "world");
  await assertEnds(["--data", data, "--listen", `127.0.0.1:${server.port}`], 1, /already in use.*--listen/);
  assert.ok(!existsSync(data));
  await assertEnds(["--data", server.data, "--listen", "127.0.0.1:0"], 1, /another|in use/);
  await server.ticks(5);
});

test("a data folder that cannot be written is named", async () => {
  const file = join(temporaryFolder(), "file"); // root could write to a read-only folder, but not under a file
  writeFileSync(file, "");
  await assertEnds(["--data", join(file, "world"), "--listen", "127.0.0.1:0"], 1, /file.*Not a directory/);
});

test("simulate reports and dumps the world, and stores nothing without --data", async () => {
  const folder = temporaryFolder();
  const dump = join(folder, "animals.csv");
  writeFileSync(dump, "stale\n");
  const args = ["simulate", "--for", "2s", "--fish", 500, "--json", "--dump", dump];
  const { stdout, stderr } = await run("shoald", args, { env: { SHOAL_DATA: join(folder, "unused") } });
  assert.equal(stderr, "", "no progress bar off a terminal");
  assert.ok(!existsSync(join(folder, "unused")));

  const report = JSON.parse(stdout);
  assert.equal(report.tick, 120);
  assert.match(report.hash, /^[0-9a-f]{16}$/);
  assert.ok(report.tick_ms.p50 > 0 && report.tick_ms.p50 <= report.tick_ms.p99);
  assert.equal(Object.keys(report.phase_ms).length, 8);
  assert.ok(report.population_min <= report.population_mean && report.population_mean <= report.population_max);
  assert.ok(report.survey.nearest_median > 0);

  const [heading, ...rows] = readFileSync(dump, "utf8").trim().split("\n");
  assert.match(heading, /^id,species_id,x,y,vx,vy/);
  assert.equal(new Set(rows.map((row) => row.split(",")[0])).size, report.population);
  assert.equal(new Set(rows.map((row) => row.split(",")[1])).size, report.species_alive);
});

test("the hash follows the seed, and neither the kernel nor the threads", async () => {
  const hash = async (...args) => (await simulate("--fish", 1000, "--ticks", 200, ...args)).hash;
  const usual = await hash();
  assert.equal(await hash("--kernel", "scalar", "--threads", 3), usual);
  assert.notEqual(await hash("--seed", 2), usual);
});

test("an interrupted simulation saves what it has done", async () => {
  const data = temporaryFolder();
  const running = launch("shoald", ["simulate", "--data", data, "--fish", 200, "--threads", 1, "--for", "1h"]);
  await until("the world to be made", () => running.stderr.includes("made a world"));
  running.child.kill("SIGINT");
  const { status, stderr } = await running.ended;
  assert.equal(status, 1);
  const done = Number(/interrupted after (\d+) of 216000 ticks, which are saved/.exec(stderr)[1]);
  assert.equal((await simulate("--data", data, "--ticks", 0)).tick, done);
});

test("a flag that makes no difference to a command is warned of", async () => {
  const data = join(temporaryFolder(), "world");
  const restored = await run("shoald", ["restore", join(root, "tests/fixtures/format-1.shoal"), "--data", data, "--fish", 1000]);
  assert.equal(restored.status, 0);
  assert.match(restored.stderr, /--fish is ignored: it makes no difference to restore/);
  const simulated = await run("shoald", ["simulate", "--ticks", 1, "--fish", 200, "--set", "clock.speed=2", "--set", "sim.detail=full"]);
  assert.deepEqual(simulated.stderr.match(/\S+(?= is ignored)/g), ["clock.speed"]);
});

test("with --json, a refusal is JSON too", async () => {
  for (const [args, status] of [[["simulate", "--tick", 1], 2], [["verify", "--data", temporaryFolder()], 1]]) {
    const end = await run("shoald", [...args, "--json"]);
    const { ok, error } = JSON.parse(end.stdout);
    assert.deepEqual([end.status, ok], [status, false]);
    assert.ok(end.stderr.includes(error.message));
  }
});

test("a data folder in quotes, as an env file passes it, is that folder", async (t) => {
  const [cwd, home] = [temporaryFolder(), temporaryFolder()];
  for (const [written, folder] of [[`"${home}/a"`, "a"], ["~/b\r", "b"]]) {
    const running = launch("shoald", ["--listen", "127.0.0.1:0", "--threads", 1], { cwd, env: { HOME: home, SHOAL_DATA: written, SHOAL_FISH: "'200'" } });
    t.after(() => running.child.kill("SIGKILL"));
    await until("shoald to listen or end", () => running.stdout || running.child.exitCode);
    running.child.kill();
    await running.ended;
    assert.ok(existsSync(join(home, folder, "shoal.db")), running.stderr);
  }
  await assertEnds([], 2, /not expanded by a shell/, { cwd, env: { SHOAL_DATA: "$HOME/sea" } });
  assert.deepEqual(readdirSync(cwd), []);
});
