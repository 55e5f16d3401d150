import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { run, startServer, temporaryFolder, until } from "./harness.mjs";

const inputsOf = async (server) => Number(/^shoal_inputs_total (\d+)$/m.exec((await server.request("/metrics")).text)[1]);

test("a clock that cannot keep up says so, keeps answering, and recovers", async (t) => {
  const server = await startServer(t, { fish: 10_000, settings: { "clock.speed": 100, "sim.detail": "full" } });
  const viewer = await server.connect();
  const { ticks_per_second } = await viewer.next("clock", (clock) => clock.slowed);
  assert.ok(ticks_per_second > 0 && ticks_per_second < 6000);
  assert.equal((await server.request("/healthz")).text, "ok (slowed)\n");
  assert.match(server.log, /the clock is slowed/);
  assert.equal((await viewer.command("feed", { x: 100, y: 100 })).ok, true);
  await server.command("speed", { factor: 0.1 });
  await viewer.next("clock", (clock) => !clock.slowed && clock.speed === 0.1);
});

test("where viewers look reaches a tiered world, and replays exactly", async (t) => {
  const server = await startServer(t, { settings: { "sim.detail": "tiered" } });
  const before = await inputsOf(server);
  (await server.connect()).view({ x: -5000, y: 200 });
  await until("two focus inputs", async () => (await inputsOf(server)) >= before + 2);
  await server.stop();
  const { status, stderr } = await run("shoald", ["verify", "--data", server.data]);
  assert.equal(status, 0, stderr);
});

test("systemd hears that the server is ready, alive and stopping", async (t) => {
  const socket = join(temporaryFolder(), "notify");
  // Node has no datagram sockets in the file system.
  const script = `
import socket, sys
channel = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
channel.bind(sys.argv[1])
print("bound")
while True: print(channel.recv(99).decode())`;
  const listener = spawn("python3", ["-uc", script, socket], { timeout: 120_000 });
  t.after(() => listener.kill());
  let heard = "";
  listener.stdout.on("data", (text) => (heard += text));
  await until("the socket", () => heard);

  const server = await startServer(t, { fish: 200, env: { NOTIFY_SOCKET: socket } });
  await until("the watchdog", () => heard.includes("WATCHDOG"));
  await server.stop();
  await until("the stop", () => heard.includes("STOPPING"));
  assert.match(heard, /^bound\nREADY=1\n(WATCHDOG=1\n)+STOPPING=1\n$/);
});
