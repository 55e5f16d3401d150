// `shoald fork` and `shoal moments`, as a curator would use them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { environment, freeze, launch, program, run, simulate, startServer, temporaryFolder, until } from "./harness.mjs";
import { openTerminal } from "./tmux.mjs";

const newName = () => join(temporaryFolder(), "new");
const tryFork = (data, into, ...args) => run("shoald", ["fork", "--threads", 1, "--data", data, "--into", into, ...args]);
const sql = (data, query) => execFileSync("sqlite3", ["-readonly", join(data, "shoal.db"), query], { encoding: "utf8" }).trim();

async function fork(data, ...args) {
  const { status, stdout, stderr } = await tryFork(data, newName(), "--json", ...args);
  assert.equal(status, 0, stderr);
  const report = JSON.parse(stdout);
  const verified = await run("shoald", ["verify", "--json", "--data", report.folder]);
  assert.equal(JSON.parse(verified.stdout).hash, report.hash, verified.stderr);
  return report;
}

async function assertRefused(ended, pattern, status = 1) {
  const end = await ended;
  assert.match(end.stderr, pattern);
  assert.equal(end.status, status);
}

/** Each file's name, with its time and a hash of its contents. */
function filesOf(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  const describe = (path) => `${statSync(path).mtimeMs} ${createHash("sha1").update(readFileSync(path)).digest("hex")}`;
  return Object.fromEntries(names.map((name) => [name, describe(join(folder, name))]));
}

test("forks of a world that `simulate` has aged", async (t) => {
  const data = temporaryFolder();
  writeFileSync(join(data, "shoal.ini"), "[evolution]\nspeciation_seconds = 10\n");
  const middle = await simulate("--data", data, "--fish", 400, "--ticks", 35_000);
  const end = await simulate("--data", data, "--ticks", 3000);

  await t.test("`moments` says what can be reached, and a fork there touches no file", async () => {
    const { stdout } = await run("shoal", ["moments", "--db", join(data, "shoal.db")]);
    assert.match(stdout, /present +tick 38000 .*\nevery tick +from tick 0 .*\narchive +2 moments/);
    const moments = JSON.parse((await run("shoal", ["moments", "--json", "--db", join(data, "shoal.db")])).stdout);
    assert.deepEqual(moments.moments.map(({ tick, replays_to }) => [tick, replays_to]), [[0, 32_400], [32_400, 38_000]]);
    const before = filesOf(data);
    assert.equal((await fork(data, "--at", 34_000)).replayed_ticks, 1600);
    assert.deepEqual(filesOf(data), before);
  });

  await t.test("it goes on as the original did, without the original's settings file", async () => {
    const { folder, hash } = await fork(data, "--at", 35_000);
    assert.equal(hash, middle.hash);
    assert.equal((await simulate("--data", folder, "--ticks", 3000)).hash, end.hash);
    assert.equal((await fork(data, "--at", "0s ago")).hash, end.hash);
  });

  await t.test("other luck and settings are saved with it, and its history says so", async (t) => {
    const flags = ["--reseed", 9, "--set", "water.warming=4", "--set", "visitors.budget=7", "--set", "store.archive_mb=0"];
    const { folder } = await fork(data, ...flags);
    assert.equal(sql(folder, "SELECT kind, detail FROM events WHERE source = 'operator'"), "fork|reseeded with 9\nset|water.warming = 4");
    const server = await startServer(t, { data: folder, fish: 400 });
    const valueOf = async (key) => (await server.get(`/api/settings?key=${key}`)).settings[0].value;
    assert.deepEqual(await Promise.all(["water.warming", "visitors.budget", "store.archive_mb", "sim.seed"].map(valueOf)), [4, 7, 0, 9]);
    assert.ok(!existsSync(join(folder, "archive")));
  });

  await t.test("to a smaller sea and back up, it keeps every species and lives on", async () => {
    const rows = `SELECT id, name, parent_a, parent_b, born_tick FROM species WHERE id <= ${end.species_total}`;
    let from = data;
    for (const fish of [200, 1000]) {
      const living = sql(from, "SELECT group_concat(id) FROM species WHERE extinct_tick IS NULL");
      const moved = await fork(from, "--fish", fish);
      from = moved.folder;
      assert.equal(sql(from, "SELECT group_concat(id) FROM species WHERE extinct_tick IS NULL"), living);
      const later = await simulate("--data", from, "--for", "2m");
      assert.ok(later.fish === fish && later.population > fish / 2 && later.hunters > 0, JSON.stringify(later));
      assert.equal(sql(from, rows), sql(data, rows));
    }
    const inContainer = await run("shoald", ["fork", "--json", "--data", data, "--into", newName()], { env: { SHOAL_FISH: "900" } });
    assert.equal(JSON.parse(inContainer.stdout).hash, end.hash, "a variable asks for no move");
  });

  await t.test("each fault has its own message, and leaves no folder", async () => {
    const into = newName();
    await assertRefused(tryFork(data, into, "--at", 99_000), /99000 is out of reach: it is yet to come. The last saved tick is 38000/);
    await assertRefused(tryFork(data, into, "--at", "3 days ago"), /out of reach: the world was made at/);
    await assertRefused(tryFork(data, into, "--at", "20260301"), /would be a tick.*did you mean '2026-03-01/);
    await assertRefused(tryFork(data, into, "--at", "teatime"), /--at: .*teatime/, 2);
    await assertRefused(tryFork(data, into, "--at", "36.000"), /the tick '36.000' is ambiguous/, 2);
    const soon = new Date(Date.now() + 600_000).toISOString().slice(0, 16);
    await assertRefused(run("shoald", ["fork", "--data", data, "--into", into, "--at", `${soon} local`], { env: { TZ: "UTC" } }), /yet to come/);
    await assertRefused(tryFork(data, into, "--set", "exhibit.dir=nowhere"), /exhibit.dir: cannot read nowhere/);
    await assertRefused(tryFork(data, join(data, "shoal.ini")), /shoal.ini.*Not a directory/);
    await assertRefused(tryFork(data, into, "--seed", 2), /give --reseed N/, 2);
    await assertRefused(tryFork(data, into, "--fish", 5), /--fish: .*200/, 2);
    await assertRefused(tryFork(temporaryFolder(), into), /there is no world in/);
    await assertRefused(tryFork(data, data), /is in use: it already holds a world/);
    await assertRefused(run("shoald", ["fork", "--data", data]), /fork needs --into/, 2);
    // Writes past this limit fail as they do on a full disk.
    const limited = () => execFileSync("prlimit", ["--fsize=100000", program("shoald"), "fork", "--data", data, "--into", into], { env: environment(), stdio: "pipe" });
    assert.throws(limited, ({ status, stderr }) => status === 1 && /no room to write .*free some space/.test(stderr));
    assert.ok(!existsSync(into));
  });

  await t.test("it empties no archive that it finds in the new folder", async () => {
    const before = filesOf(data);
    const [linked, copied] = [temporaryFolder(), temporaryFolder()];
    symlinkSync(join(data, "archive"), join(linked, "archive"));
    writeFileSync(join(linked, "unfinished-fork"), "");
    await assertRefused(tryFork(data, linked), /archive is in use: it is the original's/);
    assert.deepEqual(filesOf(data), before);
    cpSync(join(data, "archive"), join(copied, "archive"), { recursive: true });
    await assertRefused(tryFork(data, copied), /archive is in use: it holds another world's past/);
    assert.deepEqual(readdirSync(join(copied, "archive")).sort(), readdirSync(join(data, "archive")).sort());
  });

  await t.test("an archive on a disk that is away for a while is all there when it is back", async () => {
    const [copy, disk] = [temporaryFolder(), newName()];
    cpSync(data, copy, { recursive: true });
    const reached = async () => JSON.parse((await run("shoal", ["moments", "--json", "--db", join(copy, "shoal.db")])).stdout).moments.map(({ tick }) => tick);
    renameSync(join(copy, "archive"), `${disk}.away`);
    symlinkSync(disk, join(copy, "archive"));
    assert.match((await run("shoald", ["simulate", "--data", copy, "--ticks", 10])).stderr, /archive is a link that leads nowhere/);
    assert.deepEqual(await reached(), []);
    renameSync(`${disk}.away`, disk);
    await simulate("--data", copy, "--ticks", 10);
    assert.deepEqual((await reached()).slice(0, 2), [0, 32_400]);
    assert.equal((await fork(copy, "--at", 35_000)).hash, middle.hash);
  });

  await t.test("it says when a time or a file of settings is not taken as it may have been meant", async () => {
    const [now, warm] = [new Date().toISOString().slice(0, 19), join(temporaryFolder(), "warm.ini")];
    writeFileSync(warm, "[water]\nwarming = 4\n");
    const { stdout, stderr } = await run("shoald", ["fork", "--data", data, "--into", newName(), "--at", now, "--config", warm], { env: { TZ: "Europe/Berlin" } });
    assert.match(stderr, /is read as UTC; for local time, write '.* local'/);
    assert.match(stderr, /keeps its original's water.warming of 0; to change it, give --set water.warming=4/);
    assert.match(stdout, /at tick 38000 \(\d{4}-.*Z\)/);
  });

  await t.test("one that is killed passes for no world, and can be run again", async () => {
    const into = newName();
    const start = async () => {
      const running = launch("shoald", ["fork", "--data", data, "--into", into, "--at", 32_399, "--kernel", "scalar"]);
      await until("the replay", () => existsSync(join(into, "shoal.db.partial")));
      running.child.kill("SIGSTOP");
      return running;
    };
    const interrupted = await start();
    for (const signal of ["SIGINT", "SIGCONT"]) interrupted.child.kill(signal);
    await assertRefused(interrupted.ended, /interrupted/);
    assert.ok(!existsSync(into));

    const killed = await start();
    await assertRefused(tryFork(data, into), /another shoald is using the data folder .* choose another folder with --into/);
    killed.child.kill("SIGKILL");
    await killed.ended;
    await assertRefused(run("shoald", ["simulate", "--data", into, "--ticks", 1]), /a fork into .* was cut short: run it again/);
    await assertRefused(run("shoald", ["verify", "--data", into]), /there is no world in/);
    assert.match((await tryFork(data, into)).stdout, new RegExp(`at tick 38000.*\n.*hash is ${end.hash}`));
    assert.ok(!readdirSync(into).some((name) => /partial|unfinished/.test(name)));
  });

  await t.test("a terminal gets a progress bar", async (t) => {
    const terminal = await openTerminal(t, { data }, { columns: 120 });
    await terminal.enter(`shoald fork --data ${data} --into ${newName()} --at 32399 --kernel scalar`);
    await terminal.shows(/\[[#.]{20}\] +\d+% .* left +\d+ animals/);
    await terminal.press("C-c");
    await terminal.shows(/interrupted|Forked/);
  });
});

test("a fork keeps the events that a file barred, and the exhibit that a flag named", async (t) => {
  const [data, exhibit] = [temporaryFolder(), temporaryFolder()];
  writeFileSync(join(data, "shoal.ini"), "[director]\nevents = eclipse, tsunami\n");
  writeFileSync(join(exhibit, "exhibit.ini"), "title = Tank\n");
  await simulate("--data", data, "--fish", 200, "--ticks", 5);
  const allowed = async (...flags) => sql((await fork(data, ...flags)).folder, "SELECT value FROM settings WHERE key = 'director.events'");
  for (const flags of [[], ["--fish", 300], ["--restock"]]) assert.deepEqual((await allowed(...flags)).split(", ").sort(), ["eclipse", "tsunami"]);
  assert.equal(await allowed("--set", "director.events=none"), "none");

  const { folder } = await fork(data, "--set", `exhibit.dir=${relative(process.cwd(), exhibit)}`);
  assert.equal((await (await startServer(t, { data: folder, fish: 200 })).get("/api/exhibit")).title, "Tank");
});

test("a fork that finds no room for its checkpoint leaves no settings file to hinder the next", async () => {
  const [data, into] = [temporaryFolder(), newName()];
  await simulate("--data", data, "--fish", 200, "--ticks", 5);
  const flags = ["fork", "--data", data, "--into", into, "--fish", "10000", "--set", "store.archive_mb=0"];
  const limited = () => execFileSync("prlimit", ["--fsize=600000", program("shoald"), ...flags], { env: environment(), stdio: "pipe" });
  assert.throws(limited, ({ stderr }) => /no room to write .*checkpoint/.test(stderr));
  assert.ok(!existsSync(into));
});

test("beside a running server, a fork undoes a mistake and changes none of the server's files", async (t) => {
  const server = await startServer(t, { fish: 300, settings: { "director.enabled": false } });
  const viewer = await server.connect();
  viewer.view();
  await viewer.command("scare", { x: 100, y: 100 });
  await server.ticks(30);
  const { tick } = await server.command("name", { species: "shark", text: "Mistake" });
  await server.command("set", { key: "visitors.role", value: "viewer" });
  await server.command("event", { name: "oil-spill" });
  await server.ticks(30);
  viewer.socket.close();
  await viewer.closed;
  await server.command("pause");

  await freeze(server.pid);
  const before = filesOf(server.data);
  const mended = await fork(server.data, "--at", tick - 1).finally(() => {
    const after = filesOf(server.data);
    process.kill(server.pid, "SIGCONT");
    assert.deepEqual(after, before);
  });
  assert.equal(sql(mended.folder, "SELECT name FROM species WHERE id = 15"), "Shark");
  assert.equal(sql(mended.folder, "SELECT count(*) FROM events WHERE source = 'operator'"), "0");
  assert.equal(sql(mended.folder, "SELECT count(*) FROM settings WHERE key IN ('visitors.role', 'clock.paused')"), "0");

  assert.equal((await server.command("resume")).status, 200);
  assert.ok((await fork(server.data)).tick >= tick + 30);
  assert.equal((await server.get("/api/moments")).span.from_tick, 0);
});

/** C for LD_PRELOAD: while the file exists, every disk has 10 MB free. */
const lowDisk = (sign) => `
  #include <dlfcn.h>
  #include <sys/statvfs.h>
  #include <unistd.h>
  int statvfs(const char *path, struct statvfs *found) {
    __typeof__(statvfs) *real = dlsym(RTLD_NEXT, "statvfs");
    int result = real(path, found);
    if (result == 0 && access("${sign}", F_OK) == 0) found->f_bavail = 10000000 / found->f_frsize;
    return result;
  }`;

test("the archive gives way when the disk runs low, and comes back with room", async (t) => {
  const work = temporaryFolder();
  const [library, sign, data] = ["low.so", "low", "sea"].map((name) => join(work, name));
  execFileSync("cc", ["-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library, "-xc", "-"], { input: lowDisk(sign) });
  mkdirSync(data);
  const env = { LD_PRELOAD: library, ASAN_OPTIONS: "verify_asan_link_order=0" };
  const server = await startServer(t, { data, fish: 300, env, settings: { "store.checkpoint_seconds": 0.5 } });
  const moments = async () => (await server.get("/api/moments")).moments.length;
  await until("the first moment", async () => (await server.metric("shoal_archive_bytes")) > 0);

  writeFileSync(sign, "");
  await until("it to give way", async () => (await moments()) === 0 && readdirSync(join(data, "archive")).length === 0);
  assert.match(server.log, /the disk is nearly full, so the archive shrinks/);
  assert.equal((await server.command("feed", { x: 100, y: 100 })).status, 200);
  rmSync(sign);
  await until("a new moment", moments);
});
