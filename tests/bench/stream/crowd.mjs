// Starts a server and puts a crowd on it with stream_load, on the same machine. With --gateways N the crowd is shared
// among that many gateways, behind a nats-server. At the end the whole crowd drops and comes back at once.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { launch, startServer, until } from "../../system/harness.mjs";
import { metricIn, startFleet } from "../../system/nats.mjs";

const habits = { plain: 990, checkers: 10, stalled: 0, slow: 0, distant: 0 };
const defaults = { fish: 100000, threads: 0, seconds: 30, "ack-every": 1, gateways: 0, ...habits };
const options = Object.fromEntries(Object.entries(defaults).map(([name, value]) => [name, { type: "string", default: String(value) }]));
const chosen = Object.fromEntries(Object.entries(parseArgs({ options }).values).map(([name, value]) => [name, Number(value)]));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const viewers = sum(Object.keys(habits).map((habit) => chosen[habit]));

// Full detail, so that a server which falls behind shows it, and does not make its ticks cheaper.
const world = { fish: chosen.fish, args: ["--threads", chosen.threads], settings: { "sim.detail": "full", "visitors.total_refill": 100 } };
const forGood = { after() {} };
const { server, nats, gateways = [] } = chosen.gateways
  ? await startFleet(forGood, { ...world, gateways: chosen.gateways })
  : { server: await startServer(forGood, world) };
const doors = gateways.length ? gateways : [server];

const startCrowd = (seconds) =>
  doors.map(({ port }, door) => launch("stream_load", [port, seconds, chosen["ack-every"], ...Object.keys(habits).map((habit) => chosen[habit] / doors.length), door]));
const processorOf = (pid) => sum(readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number)) / 100;
const kilobytesOf = (pid) => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) * 1.024;

async function sample(loads = []) {
  const { text } = await server.request("/metrics");
  const names = ["shoal_ticks_total", "shoal_tick_cpu_seconds_total", "process_cpu_seconds_total", "shoal_published_bytes_total", "shoal_tiles_watched"];
  const [tick, ticking, processor, published, tiles] = names.map((name) => metricIn(text, name));
  const [user, nice, system, , , interrupts, softInterrupts, stolen] = readFileSync("/proc/stat", "utf8").split(/\s+/).slice(1).map(Number);
  const groups = { server: [server], gateways, nats: nats ? [nats] : [], load: loads.map(({ child }) => child) };
  const spent = Object.fromEntries(Object.entries(groups).map(([name, group]) => [name, sum(group.map(({ pid }) => processorOf(pid)))]));
  spent.others = (user + nice + system + interrupts + softInterrupts + stolen) / 100 - sum(Object.values(spent));
  const kilobytes = sum(doors.map(({ pid }) => kilobytesOf(pid)));
  return { at: performance.now() / 1000, tick, ticking, serving: processor - ticking, spent, kilobytes, published, tiles };
}

const ticksPerSecond = (from, to) => ((to.tick - from.tick) / (to.at - from.at)).toFixed(1);
const describeTicks = (from, to) => `${ticksPerSecond(from, to)} ticks a second, ${((1e3 * (to.ticking - from.ticking)) / (to.tick - from.tick)).toFixed(1)} ms of processor each`;

// In parts, since each wait has a deadline.
for (let part = 0; part < 6; part++) await server.ticks(200);
const idleFrom = await sample();
await sleep(4000);
const idleTo = await sample();
console.log(`no viewers: ${describeTicks(idleFrom, idleTo)}`);

const loads = startCrowd(chosen.seconds);
await until("the crowd to join", () => loads.every((load) => load.stdout.includes("\n") || load.child.exitCode !== null));
const from = await sample(loads);
await sleep(chosen.seconds * 500);
const halfway = await sample(loads);
await sleep(chosen.seconds * 500 - 1000);
const to = await sample(loads);

// A viewer that stays sees any stall of the tick as a gap between its frames.
const witness = await doors[0].connect();
let [lastFrameAt, longestGap] = [Infinity, 0];
witness.on("frame", () => {
  longestGap = Math.max(longestGap, performance.now() - lastFrameAt);
  lastFrameAt = performance.now();
});
witness.view({ width: 200, height: 100 });
const ends = await Promise.all(loads.map((load) => load.ended));
const dropped = await sample();
const returns = await Promise.all(startCrowd(1).map((load) => load.ended));
const returned = await sample();
await Promise.all([...gateways, server].map((running) => running.stop()));
await nats?.kill();

const linesOf = (runs, line) => runs.map(({ stdout }) => JSON.parse(stdout.split("\n")[line]));
const reports = linesOf(ends, 1);
const total = (key) => sum(reports.map((report) => report[key]));
const seconds = to.at - from.at;
console.log(`${viewers} viewers of ${halfway.tiles} tiles: ${describeTicks(from, to)}`);
let frames = 0;
for (const habit of Object.keys(habits).filter((name) => chosen[name])) {
  const mean = (key) => sum(reports.map((report) => report[habit][key])) / reports.length;
  const lag = Math.max(...reports.map((report) => report[habit].worst_lag));
  frames += mean("frames_per_second") * chosen[habit] * seconds;
  console.log(`  ${chosen[habit]} ${habit}: ${(mean("frames_per_second") * 5).toFixed(1)}% of their frames, ${(mean("bytes_per_second") / 1e3).toFixed(1)} kB/s, at most ${lag} s behind`);
}

const spent = Object.fromEntries(Object.keys(to.spent).map((name) => [name, to.spent[name] - from.spent[name]]));
const beyondTicks = to.serving - from.serving;
const percent = (used) => `${((100 * used) / seconds).toFixed(0)}%`;
console.log(`of one core: ${Object.entries(spent).map(([name, used]) => `${name} ${percent(used)}`).join(", ")}`);
console.log(`between its ticks the server spent ${percent(beyondTicks)}, and published ${((to.published - from.published) / seconds / 1e6).toFixed(2)} MB/s`);
const serving = gateways.length ? "the gateways" : "the server";
console.log(`a frame cost ${serving} ${(((gateways.length ? spent.gateways : beyondTicks) / frames) * 1e6).toFixed(1)} us`);
const growth = ({ kilobytes }) => ((kilobytes - idleTo.kilobytes) / viewers).toFixed(1);
console.log(`${serving} had grown by ${growth(halfway)} kB a viewer halfway, and ${growth(to)} at the end`);
const latencies = reports.flatMap((report) => report.command_ms).sort((a, b) => a - b);
const at = (share) => latencies[Math.ceil(share * latencies.length) - 1];
console.log(`${latencies.length} commands showed in ${at(0.5)} ms at the median, ${at(0.99)} at the 99th percentile, ${at(1)} at worst`);
console.log(`${total("comparisons")} tiles compared between viewers, ${total("faults")} faults, ${total("lost")} connections lost`);
const joinings = linesOf(returns, 0);
console.log(`${sum(joinings.map(({ joined }) => joined))} reconnected in ${Math.max(...joinings.map((joining) => joining.seconds))} s;`,
  `${ticksPerSecond(dropped, returned)} ticks a second over ${(returned.at - dropped.at).toFixed(1)} s, and at most ${longestGap.toFixed(0)} ms between frames`);
for (const { status, stderr } of [...ends, ...returns]) {
  process.stderr.write(stderr);
  process.exitCode ||= status;
}
