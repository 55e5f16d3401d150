// Files that are deleted, damaged or unreadable, as an operator meets them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, closeSync, cpSync, openSync, readdirSync, readFileSync, renameSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { program, run, simulate, startServer, temporaryFolder, until } from "./harness.mjs";

const sql = (file, query) => execFileSync("sqlite3", ["-readonly", file, query], { encoding: "utf8" }).trim();
const health = (server, status) => until(`/healthz to give ${status}`, async () => (await server.request("/healthz")).status === status);
const place = (server) => server.command("place", { kind: "heater", x: "50%", y: "30%" });
const placed = async (server) => (await server.get("/api/events?kind=place")).events.length;

test("a backup that would not restore fails, and the older file stays", async (t) => {
  const data = temporaryFolder();
  await simulate("--data", data, "--fish", 200, "--ticks", 18_000);
  const database = join(data, "shoal.db");
  const oldest = Number(sql(database, "SELECT pageno FROM dbstat WHERE name = 'census' AND pagetype = 'leaf' ORDER BY path LIMIT 1"));
  const server = await startServer(t, { data, fish: 200 });
  const shelf = temporaryFolder();
  const backup = join(shelf, "aquarium.db");
  assert.equal((await server.shoal("backup", backup)).status, 0);
  const older = readFileSync(backup);

  const descriptor = openSync(database, "r+");
  writeSync(descriptor, Buffer.alloc(512), 0, 512, (oldest - 1) * Number(sql(database, "PRAGMA page_size")));
  closeSync(descriptor);
  const { status, stderr } = await server.shoal("backup", backup);
  assert.notEqual(status, 0);
  assert.match(stderr, /would not restore: .*shoal\.db is damaged/);
  assert.deepEqual(readdirSync(shelf), ["aquarium.db"]);
  assert.ok(readFileSync(backup).equals(older));
  await server.stop("SIGKILL");
});

for (const name of ["shoal.db", "shoal.db-wal", "checkpoint-00000001.zst", "."])
  test(`${name === "." ? "the folder" : name}, deleted under a server, is written again with every command`, async (t) => {
    const server = await startServer(t, { fish: 200 });
    assert.ok((await place(server)).ok);
    assert.equal(await placed(server), 1);
    rmSync(join(server.data, name), { recursive: true, maxRetries: 3 });
    await until("the loss to be logged", () => /written out again|new checkpoint will be written/.test(server.log), 20_000);
    await until("the loss to be counted", () => server.metric("shoal_files_lost_total"));
    await health(server, 200);
    assert.ok((await place(server)).ok);
    assert.equal(await placed(server), 2, "the history is read from the new file");
    await until("the operator's client to work", async () => (await server.shoal("pause")).status === 0, 20_000);

    await server.stop("SIGKILL");
    await server.start();
    assert.equal((await server.get("/api/status")).recovery, "exact");
    assert.equal(await placed(server), 2);
  });

test("with another world in its folder's place a server refuses commands, and does not claim to have saved", async (t) => {
  const other = temporaryFolder();
  const { hash } = await simulate("--data", other, "--fish", 200, "--seed", 2, "--ticks", 10);
  const server = await startServer(t, { fish: 200 });
  renameSync(server.data, join(temporaryFolder(), "moved"));
  cpSync(other, server.data, { recursive: true });
  await health(server, 503);
  assert.match((await place(server)).error.message, /commands are refused .* was moved/);
  const { stderr } = await server.stop("SIGTERM", 1);
  assert.match(stderr, /the last save failed/);
  assert.doesNotMatch(stderr, /and saved/);
  assert.equal((await simulate("--data", server.data, "--ticks", 0)).hash, hash);
});

/** Root reads any file, unless it gives up the right to. */
const runUnprivileged = (args) =>
  process.getuid() === 0 ? run("/usr/bin/setpriv", ["--bounding-set=-dac_override,-dac_read_search", program("shoald"), ...args]) : run("shoald", args);

test("files that the server may not use are called that, and nothing is touched", async () => {
  const data = temporaryFolder();
  const { hash } = await simulate("--data", data, "--fish", 200, "--ticks", 10);
  const contents = () => readdirSync(data, { recursive: true }).map((name) => [name, name === "archive" || name.endsWith("-shm") || readFileSync(join(data, name), "hex")]);
  const before = contents();
  const [older, newest] = readdirSync(data).filter((name) => name.endsWith(".zst")).sort();
  for (const [names, mode] of [[[newest], 0], [[newest, older], 0], [["shoal.db"], 0], [["shoal.db"], 0o444], [["shoal.db-wal"], 0o444]]) {
    for (const name of names) chmodSync(join(data, name), mode);
    for (const command of mode ? [["simulate", "--ticks", 1]] : [["simulate", "--ticks", 1], ["verify"]]) {
      const { status, stderr } = await runUnprivileged([...command, "--data", data]);
      assert.equal(status, 1, `${names} ${command}`);
      assert.match(stderr, new RegExp(`${names[0]}: permission denied`, "i"));
      assert.doesNotMatch(stderr, /damaged|backup/);
    }
    for (const name of names) chmodSync(join(data, name), 0o644);
    assert.deepEqual(contents(), before);
  }
  assert.equal((await simulate("--data", data, "--ticks", 0)).hash, hash);
});
