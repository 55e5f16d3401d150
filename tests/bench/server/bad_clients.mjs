// Sets one kind of bad client after another on a real server under a memory cap, and prints what each costs the
// server and a viewer who behaves.
// Usage: node tests/bench/server/bad_clients.mjs
import { execFileSync } from "node:child_process";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../../system/harness.mjs";

const SECONDS = 4;
const MEMORY_CAP = 256e6;

const server = await startServer({ after() {} });
execFileSync("prlimit", [`--pid=${server.pid}`, `--data=${MEMORY_CAP}`]);
const bystander = await server.connect();
bystander.view();

const sockets = [];
function raw(text) {
  const socket = connect(server.port, "127.0.0.1").on("error", () => {});
  sockets.push(socket);
  socket.write(text);
  return socket;
}

async function peer(misbehave) {
  const client = await server.connect();
  sockets.push({ destroy: () => client.socket.terminate() });
  await misbehave(client);
}

const times = (count, act) => Promise.all(Array.from({ length: count }, act));
const get = (path) => `GET ${path} HTTP/1.1\r\nHost: x\r\n\r\n`;
const command = (name) => ({ type: "command", id: 1, name });

// Each is done four times a second.
const misdeeds = {
  nothing: () => {},
  "2 MB messages": () => peer((client) => client.socket.send(Buffer.alloc(2e6))),
  "4 GB counts": () => peer((client) => times(900, () => client.socket.send(Buffer.from("ddffffffff", "hex")))),
  "deep nesting": () => peer((client) => times(200, () => client.socket.send(Buffer.alloc(8000, 0x91)))),
  "floods of views": () => peer((client) => times(2000, () => client.view())),
  "floods of pings": () => peer((client) => times(2000, () => client.socket.ping())),
  "unread answers": () => peer((client) => times(900, () => client.send(command("get")), client.socket.pause())),
  "costly reports": () => times(40, () => raw(get("/api/settings"))),
  "pipelined requests": () => raw(get("/api/tree").repeat(2000)),
  "half-closed sockets": () => times(10, () => raw(get("/api/tree")).end()),
  "endless bodies": () => raw(`POST /api/commands HTTP/1.1\r\nContent-Length: 4000000\r\n\r\n${" ".repeat(2e6)}`),
  "unfinished requests": () => times(40, () => raw("GET / HTTP/1.1\r\nCookie: ")),
};

async function measure() {
  const { text } = await server.request("/metrics", { token: server.token });
  const metric = (name) => Number(new RegExp(`^${name} (.*)$`, "m").exec(text)[1]);
  const [cpu, memory] = [metric("process_cpu_seconds_total"), metric("process_resident_memory_bytes")];
  return { cpu, memory, ticks: metric("shoal_ticks_total"), frames: bystander.frames, at: performance.now() / 1000 };
}

const rows = {};
for (const [name, misdeed] of Object.entries(misdeeds)) {
  const before = await measure();
  for (let round = 0; round < 4 * SECONDS; round++) await Promise.all([misdeed(), sleep(250)]);
  const after = await measure();
  const rate = (key) => (after[key] - before[key]) / (after.at - before.at);
  rows[name] = {
    "ticks/s": Math.round(rate("ticks")),
    "bystander's frames/s": Math.round(rate("frames")),
    "% of a core": Math.round(100 * rate("cpu")),
    MB: Math.round(after.memory / 1e6),
  };
  for (const socket of sockets.splice(0)) socket.destroy();
}
console.table(rows);
await server.stop();
