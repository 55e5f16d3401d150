// Forks at full scale. Usage: node tests/bench/server/forking.mjs [beside | sizes]
//   beside   a server of 100,000 fish counts its late ticks without a fork beside it, and then with one
//   sizes    a sea of 10,000 fish moves to 2,000 and back, and lives for an hour at each size
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, startServer, temporaryFolder } from "../../system/harness.mjs";

const parts = process.argv.length > 2 ? process.argv.slice(2) : ["beside", "sizes"];
const sql = (data, query) => execFileSync("sqlite3", ["-readonly", join(data, "shoal.db"), query], { encoding: "utf8" });

function report(holds, line) {
  console.log(`${holds ? "ok    " : "MISSED"} ${line}`);
  if (!holds) process.exitCode = 1;
}

async function shoald(...args) {
  const { status, stdout, stderr } = await launch("shoald", [...args, "--json"]).ended;
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

const fork = (data, ...args) => shoald("fork", "--data", data, "--into", join(temporaryFolder(), "fork"), ...args);

async function beside() {
  const data = temporaryFolder();
  await shoald("simulate", "--data", data, "--for", "3m");
  const server = await startServer({ after() {} }, { data, fish: 100_000, args: ["--threads", 0] });
  const during = async (work) => {
    const read = async () => ({ tick: (await server.get("/api/status")).tick, late: await server.metric("shoal_late_ticks_total"), at: performance.now() });
    const [before, result, after] = [await read(), await work(), await read()];
    const [ticks, seconds] = [after.tick - before.tick, (after.at - before.at) / 1000];
    return { result, seconds, late: after.late - before.late, words: `${after.late - before.late} of ${ticks} ticks were late, at ${(ticks / seconds).toFixed(1)} a second` };
  };
  await server.ticks(300);
  const forking = await during(() => fork(data, "--at", 5000));
  const alone = await during(() => sleep(forking.seconds * 1000));
  await server.stop();
  console.log(`       alone: ${alone.words}`);
  report(forking.late === 0, `beside a fork that replayed ${forking.result.replayed_ticks} ticks in ${forking.seconds.toFixed(0)} s: ${forking.words}`);
}

async function sizes() {
  let data = temporaryFolder();
  await shoald("simulate", "--data", data, "--fish", 10_000, "--for", "1h");
  for (const fish of [2000, 10_000]) {
    const moved = await fork(data, "--fish", fish);
    const later = await shoald("simulate", "--data", moved.folder, "--for", "1h");
    const rows = `SELECT id, name, parent_a, parent_b, born_tick FROM species WHERE id <= ${moved.species_total}`;
    const kept = sql(data, rows) === sql(moved.folder, rows) && (await shoald("verify", "--data", moved.folder)).ok;
    report(kept && later.hunters > 0 && later.population > fish / 3, `at ${fish} fish, ${kept ? "all" : "not all"} of ${moved.species_total} species rows are kept; an hour later, ${later.population} animals of ${later.species_alive} species live, and ${later.hunters} hunt`);
    data = moved.folder;
  }
}

for (const part of parts) await { beside, sizes }[part]();
