// Keeps a real server busy with viewers that come and go, commands, history questions and backups, and prints its
// memory as time passes and its processor use once paused. It fails if memory still grows in a long run's second half.
// Usage: node tests/bench/server/soak.mjs [MINUTES] [FISH] [THREADS]
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../../system/harness.mjs";

const [minutes = 30, fish = 5000, threads = 2] = process.argv.slice(2).map(Number);
const VIEWERS = 12;
const SAMPLES = 10;
const WARM_UP_MINUTES = 10; // caches fill for about this long
const MOST_GROWTH = 1.1;

const settings = { "store.checkpoint_seconds": 10 };
const server = await startServer({ after() {} }, { fish, settings, args: ["--threads", threads] });
const { world } = await server.get("/api/status");
const end = Date.now() + minutes * 60_000;
const counts = { visits: 0, frames: 0, commands: 0, questions: 0 };
const somewhere = () => ({ x: Math.random() * world.width, y: Math.random() * world.height });
const anyOf = (...choices) => choices[Math.floor(Math.random() * choices.length)];

async function visit() {
  const client = await server.connect();
  client.acks = Math.random() < 0.9;
  for (let step = 0; step < 4; step++) {
    const width = anyOf(600, 1920, world.width);
    client.view({ ...somewhere(), width, height: (width * 9) / 16 });
    await client.command(anyOf("feed", "scare", "lead"), somewhere());
    counts.commands++;
    await sleep(Math.random() * 2000);
  }
  client.socket[anyOf("close", "terminate")]();
  counts.visits++;
  counts.frames += client.frames;
}

async function ask() {
  const path = anyOf("status", "species", "tree", "census", "events", "digest", "export?format=newick", "backup");
  const { status, text } = await server.request(`/api/${path}`, { token: server.token });
  if (status !== 200) throw new Error(`/api/${path}: ${text}`);
  await server.command("feed", somewhere(), { key: `soak-${counts.questions++}` });
  await sleep(500);
}

async function repeat(work) {
  while (Date.now() < end) await work();
}

async function watchMemory() {
  const sizes = [];
  console.log("minute  resident MB  visits");
  for (let sample = 1; sample <= SAMPLES; sample++) {
    await sleep((minutes * 60_000) / SAMPLES);
    const megabytes = (await server.metric("process_resident_memory_bytes")) / 1e6;
    const row = [((minutes * sample) / SAMPLES).toFixed(1), megabytes.toFixed(1), String(counts.visits)];
    console.log(`${row[0].padStart(6)}  ${row[1].padStart(11)}  ${row[2].padStart(6)}`);
    sizes.push(megabytes);
  }
  return sizes;
}

const [sizes] = await Promise.all([watchMemory(), repeat(ask), ...Array.from({ length: VIEWERS }, () => repeat(visit))]);
console.log(counts);

await server.command("pause");
(await server.connect()).view();
const before = await server.metric("process_cpu_seconds_total");
await sleep(20_000);
const share = ((await server.metric("process_cpu_seconds_total")) - before) / 20;
console.log(`paused, with one viewer: ${(100 * share).toFixed(2)}% of a core`);
await server.stop();

// The least of three samples, since one may fall on a backup or a checkpoint.
const growth = Math.min(...sizes.slice(-3)) / Math.min(...sizes.slice(SAMPLES / 2 - 2, SAMPLES / 2 + 1));
const isJudged = minutes / 2 >= WARM_UP_MINUTES;
console.log(`memory at the end over that halfway: ${growth.toFixed(2)} (${isJudged ? `at most ${MOST_GROWTH}` : "too short a run to judge"})`);
if (isJudged && growth > MOST_GROWTH) process.exitCode = 1;
