// The worst restart: a server of 100,000 fish is killed just before its next checkpoint, so that all of an interval
// must be replayed. Usage: node tests/bench/server/restart.mjs [THREADS]
import { startServer, until } from "../../system/harness.mjs";

const TARGET_SECONDS = 30;
const threads = Number(process.argv[2] ?? 0);

const server = await startServer({ after() {} }, { fish: 100_000, args: ["--threads", threads] });
const checkpoints = () => server.metric("shoal_checkpoints_total");
const savedTick = () => server.metric("shoal_saved_tick");

// The first interval shows how many ticks one holds on this machine.
await until("the second checkpoint", async () => (await checkpoints()) >= 2, 120_000);
const interval = await server.metric("shoal_checkpoint_tick");
let [last, seen] = [interval, 2];
await until(
  "the end of an interval",
  async () => {
    if ((await checkpoints()) > seen) [last, seen] = [await server.metric("shoal_checkpoint_tick"), seen + 1];
    return (await savedTick()) >= last + 0.9 * interval;
  },
  180_000,
);
await server.stop("SIGKILL");

const began = performance.now();
await server.start();
await server.get("/api/status");
const seconds = (performance.now() - began) / 1000;
await server.stop();

const replayed = Number(/(\d+) ticks replayed/.exec(server.log)[1]);
const worst = seconds * Math.max(1, interval / replayed);
console.log(`serving again after ${seconds.toFixed(1)} s, with ${replayed} ticks replayed of an interval's ${interval}`);
console.log(`scaled to the whole interval: ${worst.toFixed(1)} s (target: under ${TARGET_SECONDS})`);
process.exitCode = Number(!(worst < TARGET_SECONDS));
