// Compares this build's tick, over the yardstick's, with that of another commit. Exits with 1 if it is over 5% dearer.
// Usage: node tests/bench/tick/compare.mjs (COMMIT | FOLDER_OF_PROGRAMS) [--rounds 21] [--fish 100000] [--ticks 240]
//
// Both sides are `shoald simulate`, which every release has. Each round starts them afresh from their settled worlds,
// so all rounds time the same ticks, and no lucky layout of memory lasts.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { environment, program, root, temporaryFolder } from "../../system/harness.mjs";
import { quantile, readFlags, report } from "./figures.mjs";

const SETTLING_TICKS = 3600;
const MOST_RATIO = 1.05;
const { words: [other], rounds, fish, ticks } = readFlags({ rounds: 21, fish: 100_000, ticks: 240 });
if (!other) throw new Error("name a commit to compare with, such as faf4287");

const output = (command, args, options) =>
  execFileSync(command, args.map(String), { cwd: root, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], ...options }).trim();

/** Builds a commit's shoald under build-compare/, where it is kept. */
function buildCommit(name) {
  const commit = output("git", ["rev-parse", "--verify", "--short", `${name}^{commit}`]);
  const [source, archive] = [join(root, "build-compare", commit), join(temporaryFolder(), "source.tar")];
  const shoald = join(source, "build/bin/shoald");
  if (existsSync(shoald)) return shoald;
  console.log(`building ${commit}`);
  mkdirSync(source, { recursive: true });
  output("git", ["archive", "--output", archive, commit]);
  output("tar", ["--extract", "--file", archive], { cwd: source });
  output("cmake", ["-S", ".", "-B", "build"], { cwd: source });
  output("cmake", ["--build", "build", "--parallel", availableParallelism(), "--target", "shoald"], { cwd: source });
  return shoald;
}

const simulate = (shoald, data, ...args) => JSON.parse(output(shoald, ["simulate", "--json", "--data", data, ...args], { env: environment({ SHOAL_SERVER_LOG_LEVEL: "warning" }) }));

function settle(name, shoald) {
  const data = temporaryFolder();
  const { hash, kernel } = simulate(shoald, data, "--fish", fish, "--ticks", SETTLING_TICKS);
  console.log(`${name}: kernel ${kernel}, hash ${hash} after ${SETTLING_TICKS} ticks`);
  return { name, shoald, data, ratios: [] };
}

function nanosecondsPerFish({ shoald, data }) {
  const copy = temporaryFolder();
  cpSync(data, copy, { recursive: true });
  const { tick_ms, population_mean } = simulate(shoald, copy, "--threads", 1, "--ticks", ticks);
  rmSync(copy, { recursive: true });
  return (1e6 * tick_ms.mean) / population_mean;
}

const ours = settle("this build", program("shoald"));
const theirs = settle(other, existsSync(join(other, "shoald")) ? resolve(other, "shoald") : buildCommit(other));
for (let round = 0; round < rounds; round++) {
  const yardstick = Number(output("tests/bench/yardstick/run", [fish, ticks]));
  for (const side of round % 2 ? [ours, theirs] : [theirs, ours]) side.ratios.push(nanosecondsPerFish(side) / yardstick);
}

const pairs = ours.ratios.map((ratio, round) => ratio / theirs.ratios[round]);
const median = quantile(pairs, 0.5);
for (const { name, ratios } of [ours, theirs]) report(`${name} / yardstick`, quantile(ratios, 0.5).toFixed(3));
report(`this build / ${other}, median of ${rounds} rounds`, median.toFixed(3), median <= MOST_RATIO, `at most ${MOST_RATIO}`);
report("  lower quartile", quantile(pairs, 0.25).toFixed(3));
report("  upper quartile", quantile(pairs, 0.75).toFixed(3));
if (quantile(pairs, 0.75) / quantile(pairs, 0.25) > MOST_RATIO ** 2) console.log("The rounds disagree: use an idle machine, or more rounds.");
process.exitCode = median <= MOST_RATIO ? 0 : 1;
