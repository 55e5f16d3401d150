// Starts a server and puts a crowd on it with stream_load, on the same machine.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { launch, startServer, until } from "../../system/harness.mjs";

const defaults = { fish: 100000, threads: 1, seconds: 30, "ack-every": 1, plain: 990, checkers: 10, stalled: 0, slow: 0, distant: 0 };
const options = Object.fromEntries(Object.entries(defaults).map(([name, value]) => [name, { type: "string", default: String(value) }]));
const { values: chosen } = parseArgs({ options });
const habits = ["plain", "checkers", "stalled", "slow", "distant"];
const viewers = habits.reduce((sum, habit) => sum + Number(chosen[habit]), 0);

const server = await startServer({ after() {} }, {
  fish: chosen.fish,
  args: ["--seed", 1, "--threads", chosen.threads],
  settings: { "sim.detail": "full", "visitors.total_refill": 100 },
});

async function sample() {
  const { tick, tick_ms } = await server.get("/api/status");
  const [user, system] = readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number);
  const kilobytes = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1]) * 1.024;
  return { at: performance.now() / 1000, tick, tick_ms, processor: (user + system) / 100, kilobytes };
}

const ticksPerSecond = (from, to) => ((to.tick - from.tick) / (to.at - from.at)).toFixed(1);

// In parts, since each wait has a deadline.
for (let part = 0; part < 6; part++) await server.ticks(200);
const idleFrom = await sample();
await sleep(10_000);
const idleTo = await sample();
const secondsPerTick = (idleTo.processor - idleFrom.processor) / (idleTo.tick - idleFrom.tick);
console.log(`no viewers: ${ticksPerSecond(idleFrom, idleTo)} ticks a second, ${(secondsPerTick * 1e3).toFixed(1)} ms of processor each`);

const load = launch("stream_load", [server.port, chosen.seconds, chosen["ack-every"], ...habits.map((habit) => chosen[habit])]);
await until("the crowd to join", () => load.stdout.includes("\n") || load.child.exitCode !== null);
const from = await sample();
await sleep(chosen.seconds * 1000 - 500);
const to = await sample();
const { status, stdout, stderr } = await load.ended;
await server.stop();
process.stderr.write(stderr);

const [joining, report] = stdout.trim().split("\n").map((line) => JSON.parse(line));
console.log(`${joining.joined} viewers joined in ${joining.seconds} s, at ${ticksPerSecond(idleTo, from)} ticks a second`);
console.log(`with them: ${ticksPerSecond(from, to)} ticks a second`);
let framesPerSecond = 0;
for (const habit of habits.filter((name) => report[name])) {
  const { frames_per_second, bytes_per_second, worst_lag } = report[habit];
  framesPerSecond += frames_per_second * chosen[habit];
  console.log(`  ${chosen[habit]} ${habit}: ${(frames_per_second * 5).toFixed(1)}% of their frames, ${(bytes_per_second / 1e3).toFixed(1)} kB/s, at most ${worst_lag} s behind`);
}
const streaming = to.processor - from.processor - secondsPerTick * (to.tick - from.tick);
console.log(`beyond its ticks, the server spent ${((streaming / (framesPerSecond * (to.at - from.at))) * 1e6).toFixed(1)} us a frame`);
console.log(`it grew by ${((to.kilobytes - idleTo.kilobytes) / viewers).toFixed(1)} kB a viewer`);
console.log(`${report.commands} commands showed in ${report.command_ms?.p50} ms at the median, ${report.command_ms?.p99} ms at the 99th percentile`);
console.log(`${report.comparisons} tiles compared between viewers, ${report.faults} faults, ${report.lost} connections lost`);
process.exitCode = status;
