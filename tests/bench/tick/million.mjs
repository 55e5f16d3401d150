// A million fish in tiers on a real server, which saves and streams while it ticks.
// Usage: node tests/bench/tick/million.mjs [--viewers 16] [--seconds 21] [--fish 1000000] [--threads 2] [--detail tiered]
import { execFile } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { root, startServer } from "../../system/harness.mjs";
import { metricIn } from "../../system/nats.mjs";
import { peakMegabytes, quantile, readFlags, report } from "./figures.mjs";

const SCREEN = { width: 1920, height: 1080, pixels: 1920 };
const SETTLING_TICKS = 1200;
const STEP_TICKS = 100; // each wait has a deadline, so a long one is made of several
const ROUNDS = 3; // of `seconds` each, which by default hold a checkpoint between them
const flags = readFlags({ viewers: 16, seconds: 21, fish: 1_000_000, threads: 2, detail: "tiered" });

const server = await startServer({ after() {} }, { fish: flags.fish, settings: { "sim.detail": flags.detail }, args: ["--threads", flags.threads] });
const { world, kernel } = await server.get("/api/status");

/** Viewers spread evenly over the open water, where the shoals are, each with a screen at zoom 1. */
function seatViewers(count) {
  const side = Math.ceil(Math.sqrt(count));
  const along = (place) => (place + 0.5) / side;
  const seat = async (_, index) => {
    const client = await server.connect();
    const x = world.width * (0.2 + 0.6 * along(index % side));
    const y = world.height * 0.6 * along(Math.floor(index / side));
    client.view({ ...SCREEN, x: x - SCREEN.width / 2, y: y - SCREEN.height / 2 });
    return client;
  };
  return Promise.all(Array.from({ length: count }, seat));
}

async function sample() {
  const { text } = await server.request("/metrics");
  const names = ["ticks", "late_ticks", "tick_cpu_seconds", "checkpoints", "frames"];
  return {
    ...Object.fromEntries(names.map((name) => [name, metricIn(text, `shoal_${name}_total`)])),
    seconds: performance.now() / 1000,
    pause: metricIn(text, "shoal_checkpoint_pause_seconds"),
  };
}

/** Nanoseconds per fish per tick. The world is paused meanwhile, so that the yardstick has a core to itself. */
async function yardstick() {
  await server.command("pause");
  const { stdout } = await promisify(execFile)("sh", [join(root, "tests/bench/yardstick/run")]);
  await server.command("resume");
  return Number(stdout);
}

/** The server's own figures cover about its last ten seconds, so only the later half of a round's are taken. */
async function measureRound() {
  const from = await sample();
  const statuses = [];
  while (statuses.length < flags.seconds) statuses.push(await sleep(1000).then(() => server.get("/api/status")));
  const to = await sample();
  const per = (name, unit) => (to[name] - from[name]) / (to[unit] - from[unit]);
  const typical = (figure) => quantile(statuses.slice(Math.floor(statuses.length / 2)).map(figure), 0.5);
  return {
    cost: typical(({ tick_ms, population }) => (1e6 * tick_ms.mean) / population) / (await yardstick()),
    spread: typical(({ tick_ms }) => tick_ms.p99 / tick_ms.p50),
    milliseconds: typical(({ tick_ms }) => tick_ms.mean),
    rate: per("ticks", "seconds"),
    late: 100 * per("late_ticks", "ticks"),
    processor: 1e3 * per("tick_cpu_seconds", "ticks"),
    frames: per("frames", "seconds") / flags.viewers,
  };
}

console.log(`${flags.fish} fish, ${flags.viewers} viewers, ${flags.threads} threads, kernel ${kernel}, sim.detail = ${flags.detail}`);
const clients = await seatViewers(flags.viewers);
for (let tick = 0; tick < SETTLING_TICKS; tick += STEP_TICKS) await server.ticks(STEP_TICKS);
const rounds = [];
while (rounds.length < ROUNDS) rounds.push(await measureRound());
const median = (name) => quantile(rounds.map((round) => round[name]), 0.5);
const { checkpoints, pause } = await sample();
const peak = peakMegabytes(server);

report("a server's tick, per fish / yardstick", median("cost").toFixed(2), median("cost") <= 0.35, "at most  0.35");
report("its 99th percentile / median", median("spread").toFixed(2), median("spread") <= 1.4, "at most  1.4");
report("its peak MB", peak, peak < 900, "under    900");
report("  ms for a tick", median("milliseconds").toFixed(1));
report("  ms of processor for a tick, on all threads", median("processor").toFixed(1));
report("  ticks a second", median("rate").toFixed(1));
report("  percent of ticks over a sixtieth of a second", median("late").toFixed(1));
report(`  ms for which the last of ${checkpoints} checkpoints held the tick`, (1e3 * pause).toFixed(1));
if (flags.viewers > 0) report("  frames a second for a viewer", median("frames").toFixed(1));
const lost = clients.filter((client) => client.frames === 0 || client.socket.readyState !== client.socket.OPEN).length;
report("  viewers that got nothing or were dropped", lost, lost === 0, "none");
await server.stop();
