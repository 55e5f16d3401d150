// What followers of the news cost a real server, when they ask for a long feed from its start and then read nothing.
// Usage: node tests/bench/server/followers.mjs [FOLLOWERS]
import { execFileSync } from "node:child_process";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../../system/harness.mjs";

const FOLLOWERS = Number(process.argv[2] ?? 100);
const SECONDS = 15;

const server = await startServer({ after() {} }, { fish: 20_000 });
await server.stop();
const fill = "INSERT INTO news (tick, at, kind, detail) SELECT 0, '2026-01-01T00:00:00Z', 'event', 'eclipse' FROM generate_series(1, 500000)";
execFileSync("sqlite3", [join(server.data, "shoal.db"), fill]);
await server.start();

async function measure(followers) {
  const read = async () => [performance.now() / 1000, await server.metric("shoal_ticks_total"), await server.metric("process_cpu_seconds_total")];
  const before = await read();
  const sockets = Array.from({ length: followers }, () => connect(server.port, "127.0.0.1").pause());
  for (const socket of sockets) socket.write("GET /api/news HTTP/1.1\r\nHost: x\r\nAccept: text/event-stream\r\nLast-Event-ID: 0\r\n\r\n");
  await sleep(1000 * SECONDS);
  const [seconds, ticks, processor] = (await read()).map((value, i) => value - before[i]);
  const MB = Math.round((await server.metric("process_resident_memory_bytes")) / 1e5) / 10;
  for (const socket of sockets) socket.destroy();
  return { "ticks/s": Math.round((10 * ticks) / seconds) / 10, "% of a core": Math.round((100 * processor) / seconds), MB };
}

console.table({ none: await measure(0), [`${FOLLOWERS} stalled`]: await measure(FOLLOWERS) });
await server.stop();
