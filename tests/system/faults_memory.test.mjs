// A real server with too little memory.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isSanitized, launch, program, run, simulate, temporaryFolder, until } from "./harness.mjs";

test("under any cap a server works or says that memory ran out", { skip: isSanitized() && "a sanitizer reserves terabytes" }, async () => {
  const data = temporaryFolder();
  await simulate("--data", data, "--fish", 300, "--ticks", 1);
  const outcomes = new Set();
  for (let megabytes = 28; megabytes <= 124; megabytes += 6) {
    const server = launch("/usr/bin/prlimit", [`--as=${megabytes << 20}`, program("shoald"), "--data", data, "--threads", 2, "--listen", "127.0.0.1:0"]);
    let end;
    server.ended.then((value) => (end = value));
    await until("the server to listen or end", () => end || server.stdout.includes("\n"));
    const url = /^listening on (\S+)/.exec(server.stdout)?.[1];
    // The first question about the history starts libuv's threads.
    const answer = url && (await fetch(`${url}/api/species`).catch(() => undefined));
    if (answer) server.child.kill();
    const { status, signal, stderr } = await server.ended;
    assert.equal(signal, null, `${megabytes} MB: ${stderr}`);
    if (status === 0) assert.equal(answer.status, 200, `${megabytes} MB`);
    else assert.match(stderr, /shoald: .*out of memory|error while loading shared libraries/, `${megabytes} MB`);
    outcomes.add(status);
  }
  assert.ok(outcomes.has(0) && outcomes.has(1), "the caps reach from too little to enough");
  assert.equal((await simulate("--data", data, "--ticks", 1)).recovery, "exact");
});

const NAMESPACE = ["--map-root-user", "--mount"];
const skip = spawnSync("unshare", [...NAMESPACE, "true"]).status !== 0 && "this system allows no private mounts";

test("in a container the threads follow the quota, and a world too large for the memory is warned of", { skip }, async () => {
  const groups = temporaryFolder();
  // Under every controller, since /proc/self/cgroup stays this machine's.
  const controllers = readFileSync("/proc/self/cgroup", "utf8").trim().split("\n").map((line) => line.split(":")[1]);
  for (const folder of controllers.map((name) => join(groups, name))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "cpu.max"), "100000 100000\n");
    writeFileSync(join(folder, "memory.max"), "16000000\n");
  }
  const inside = ["sh", "-c", 'mount --bind "$0" /sys/fs/cgroup && exec "$@"', groups, program("shoald")];
  const { status, stdout, stderr } = await run("/usr/bin/unshare", [...NAMESPACE, ...inside, "simulate", "--json", "--data", temporaryFolder(), "--fish", 10_000, "--ticks", 1]);
  assert.equal(status, 0, stderr);
  assert.equal(JSON.parse(stdout).threads, 1);
  assert.match(stderr, /10000 fish needs at least 18 MB, and the memory limit is 16 MB/);
});
