// A million fish on a real server with default settings, which saves and streams while it ticks.
// Usage: node tests/bench/tick/million.mjs [--viewers 0,4,16] [--seconds 60] [--fish 1000000] [--threads 2] [--detail auto]
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../../system/harness.mjs";
import { metricIn } from "../../system/nats.mjs";
import { peakMegabytes, readFlags, report } from "./figures.mjs";

const SCREEN = { width: 1920, height: 1080, pixels: 1920 };
const SETTLING_TICKS = 1200;
const STEP_TICKS = 100; // each wait has a deadline, so a long one is made of several
// The default of 60 seconds holds one checkpoint.
const flags = readFlags({ viewers: "0,4,16", seconds: 60, fish: 1_000_000, threads: 2, detail: "auto" });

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
  const names = ["ticks", "late_ticks", "tick_cpu_seconds", "checkpoints", "frames", "sent_bytes"];
  return {
    ...Object.fromEntries(names.map((name) => [name, metricIn(text, `shoal_${name}_total`)])),
    seconds: performance.now() / 1000,
    pause: metricIn(text, "shoal_checkpoint_pause_seconds"),
  };
}

async function measure(count) {
  const clients = await seatViewers(count);
  await server.ticks(STEP_TICKS);
  let longestGap = 0;
  for (const client of clients) {
    let lastFrameAt = performance.now();
    client.on("frame", () => {
      longestGap = Math.max(longestGap, performance.now() - lastFrameAt);
      lastFrameAt = performance.now();
    });
  }
  const from = await sample();
  const statuses = [];
  while (statuses.length < flags.seconds) statuses.push(await sleep(1000).then(() => server.get("/api/status")));
  const to = await sample();

  const per = (name, unit) => (to[name] - from[name]) / (to[unit] - from[unit]);
  const percentOfSeconds = (holds) => Math.round((100 * statuses.filter(holds).length) / statuses.length);
  console.log(`\n${count} viewers, ${statuses.at(-1).population} animals, ${to.checkpoints - from.checkpoints} checkpoints`);
  report("ticks a second", per("ticks", "seconds").toFixed(1));
  report("  percent of the time in tiers", percentOfSeconds(({ detail }) => detail === "tiered"));
  report("  percent of the time slowed", percentOfSeconds(({ slowed }) => slowed));
  report("  percent of ticks over a sixtieth of a second", (100 * per("late_ticks", "ticks")).toFixed(1));
  report("  ms of processor for a tick, on all threads", (1e3 * per("tick_cpu_seconds", "ticks")).toFixed(1));
  report("  ms for which the last checkpoint held the tick", (1e3 * to.pause).toFixed(1));
  if (count > 0) {
    report("frames a second for a viewer", (per("frames", "seconds") / count).toFixed(1));
    report("  kB a second", (per("sent_bytes", "seconds") / count / 1e3).toFixed(1));
    report("  longest wait for a frame, ms", longestGap.toFixed(0));
  }
  for (const client of clients) client.socket.close();
  await Promise.all(clients.map((client) => client.closed));
}

console.log(`${flags.fish} fish, ${flags.threads} threads, kernel ${kernel}, sim.detail = ${flags.detail}`);
for (let tick = 0; tick < SETTLING_TICKS; tick += STEP_TICKS) await server.ticks(STEP_TICKS);
for (const count of flags.viewers.split(",")) await measure(Number(count));
console.log();
report("peak MB", peakMegabytes(server));
await server.stop();
