// A real server meets a full disk, damaged files, another reader and a clock that is set.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fakedClock } from "./faked_clock.mjs";
import { run, simulate, startServer, temporaryFolder, until } from "./harness.mjs";

const FEED = ["feed", { x: 100, y: 100 }];
const SMALL = { fish: 300, settings: { "store.checkpoint_seconds": 1 } };

async function assertVerifies(data) {
  const { status, stderr } = await run("shoald", ["verify", "--data", data]);
  assert.equal(status, 0, stderr);
}

test("on a full disk the show goes on, commands are refused, and saving resumes with room", async (t) => {
  const server = await startServer(t, SMALL);
  // Writes past this limit fail as they do on a full disk, and setting it needs no root.
  const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
  const health = (status) => async () => (await server.request("/healthz")).status === status;
  const viewer = await server.connect();
  viewer.view();

  limitFiles(0);
  await until("the failure", health(503));
  assert.match((await server.request("/healthz")).text, /no room to write/);
  const refusal = await server.command(...FEED);
  assert.deepEqual([refusal.status, refusal.error.code], [507, "storage_full"]);
  const { tick } = await server.ticks(30);
  const frames = viewer.frames;
  await until("more frames", () => viewer.frames > frames);

  limitFiles("unlimited");
  await until("saving to resume", health(200));
  assert.equal((await server.command(...FEED)).status, 200);
  await server.stop("SIGKILL");
  await assertVerifies(server.data);
  const resumed = await (await server.start()).get("/api/status");
  assert.equal(resumed.recovery, "exact");
  assert.ok(resumed.tick >= tick);
});

test("a damaged newest checkpoint is kept aside, and the world is the same without it", async (t) => {
  const data = temporaryFolder();
  await simulate("--data", data, "--fish", 300, "--ticks", 100);
  const { hash } = await simulate("--data", data, "--ticks", 100);
  const newest = join(data, readdirSync(data).filter((name) => name.endsWith(".zst")).sort().at(-1));
  const bytes = readFileSync(newest);
  bytes[bytes.length >> 1] ^= 1;
  writeFileSync(newest, bytes);

  const server = await startServer(t, { data, fish: 300, settings: { "clock.paused": true } });
  await server.stop();
  assert.match(server.log, /Resumed from the older checkpoint, because .* is damaged.*\n.*recovery was exact/);
  assert.deepEqual(readFileSync(`${newest}.damaged`), bytes);
  assert.equal(JSON.parse((await run("shoald", ["verify", "--json", "--data", data])).stdout).hash, hash);
});

test("a reader that holds a transaction open stops neither ticks nor saves", async (t) => {
  const server = await startServer(t, SMALL);
  const reader = spawn("sqlite3", ["-readonly", join(server.data, "shoal.db")], { timeout: 120_000 });
  t.after(() => reader.kill());
  reader.stdin.write("BEGIN; SELECT count(*) FROM species;\n");
  await once(reader.stdout, "data");

  const checkpoints = await server.metric("shoal_checkpoints_total");
  assert.equal((await server.command(...FEED)).status, 200);
  await until("two more checkpoints", async () => (await server.metric("shoal_checkpoints_total")) >= checkpoints + 2);
  assert.equal(await server.metric("shoal_save_failures_total"), 0);
});

test("setting the wall clock on or back neither rushes nor stops the ticks", async (t) => {
  const clock = fakedClock();
  const server = await startServer(t, { fish: 200, env: clock.env });

  const began = performance.now();
  const before = await server.get("/api/status");
  for (const days of [400, -400]) {
    clock.shift(days * 86400);
    await server.ticks(20);
    assert.equal((await server.command(...FEED)).status, 200);
    const [{ at }] = (await server.get("/api/events?kind=feed&order=newest")).events;
    assert.equal(Math.round((Date.parse(at) - Date.now()) / 86400e3), days, "the server saw the change");
  }
  const ticks = (await server.get("/api/status")).tick - before.tick;
  const seconds = (performance.now() - began) / 1000;
  assert.ok(ticks <= 60 * seconds + 10, `${ticks} ticks in ${seconds} s`);
});
