// What questions and exports cost the clock of a server that holds a year's history.
// Usage: node tests/bench/history/serving.mjs FOLDER [THREADS]     after `build/bin/bench_history FOLDER`
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../../system/harness.mjs";

const QUESTIONS = [
  "species?status=alive",
  "species?at=200d",
  "species?search=odon%204999",
  "species/1",
  "species/250000",
  "ancestor?a=499976&b=499999",
  "tree",
  "tree?root=26&limit=2000&portraits=1",
  "tree?living=1",
  "lineages",
  "foodweb",
  "census?limit=1000",
  "events?kind=recovery",
  "digest?since=366d",
];
const EXPORTS = ["newick", "enewick", "alife", "csv"].map((format) => `export?format=${format}`);

const [folder, threads = 1] = process.argv.slice(2);
if (!folder) throw new Error("give the folder that bench_history filled");
const server = await startServer({ after() {} }, { data: join(folder, "year"), args: ["--threads", threads] });

async function secondsToAnswer(target) {
  const began = performance.now();
  const response = await fetch(`${server.url}/api/${target}`);
  if (!response.ok) throw new Error(`${target}: ${await response.text()}`);
  await response.body.pipeTo(new WritableStream());
  return (performance.now() - began) / 1000;
}

async function slowestOf(targets) {
  let slowest = 0;
  for (const target of targets) slowest = Math.max(slowest, await secondsToAnswer(target));
  return slowest;
}

const sample = async () => ({
  ticks: await server.metric("shoal_ticks_total"),
  at: performance.now() / 1000,
  late: await server.metric("shoal_late_ticks_total"),
});

const loads = {
  nothing: () => sleep(10_000, 0),
  questions: () => slowestOf(Array(5).fill(QUESTIONS).flat()),
  exports: () => slowestOf(EXPORTS),
};
await server.ticks(300);
const rows = {};
for (const [name, load] of Object.entries(loads)) {
  const before = await sample();
  const slowest = await load();
  const after = await sample();
  rows[name] = {
    ticks: after.ticks - before.ticks,
    "ticks/s": Number(((after.ticks - before.ticks) / (after.at - before.at)).toFixed(1)),
    "late ticks": after.late - before.late,
    "slowest answer, s": Number(slowest.toFixed(2)),
  };
}
console.table(rows);
await server.stop();
