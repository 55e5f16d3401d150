// What only a real server shows of the tick: its peak memory, and what it does on a machine that is too slow.
import { setTimeout as sleep } from "node:timers/promises";
import { startServer, until } from "../../system/harness.mjs";
import { peakMegabytes, report } from "./figures.mjs";

async function watchedServer(fish, settings) {
  const server = await startServer({ after() {} }, { fish, settings, args: ["--threads", 2] });
  const { world } = await server.get("/api/status");
  for (const share of [0.2, 0.4, 0.6, 0.8]) {
    (await server.connect()).view({ x: share * world.width, y: share * world.height, width: 1920, height: 1080, pixels: 1920 });
  }
  return server;
}

// Through a checkpoint, and again through a restart from it.
async function measureMemory(fish, limit) {
  const server = await watchedServer(fish, { "store.checkpoint_seconds": 10 });
  await server.ticks(750);
  const serving = peakMegabytes(server);
  await server.stop();
  await (await server.start()).ticks(60);
  const peak = Math.max(serving, peakMegabytes(server));
  report(`peak MB at ${fish.toLocaleString("en")} fish`, peak, peak < limit, `under ${limit}`);
  await server.stop();
}

/** Lets the server run for a tenth of the time, until the function that it returns is called. */
function throttle(server) {
  let wanted = true;
  const throttling = (async () => {
    for (const end = Date.now() + 120_000; wanted && Date.now() < end; await sleep(2)) {
      process.kill(server.pid, "SIGSTOP");
      await sleep(20);
      process.kill(server.pid, "SIGCONT");
    }
  })();
  return () => ((wanted = false), throttling);
}

async function measureOverload() {
  const server = await watchedServer(100_000, {});
  const states = [];
  let slowestAnswer = 0;
  async function watch(seconds) {
    for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(250)) {
      const asked = performance.now();
      const { ok } = await server.command("feed", { x: 100, y: 100, amount: 1 });
      slowestAnswer = ok ? Math.max(slowestAnswer, performance.now() - asked) : Infinity;
      const { detail, slowed } = await server.get("/api/status");
      const state = slowed ? `${detail} and slowed` : detail;
      if (state !== states.at(-1)) states.push(state);
    }
  }
  await until("full speed", async () => (await server.get("/api/status")).ticks_per_second > 59);
  const release = throttle(server);
  await watch(20);
  await release();
  await watch(30);
  const steady = states.join() === "full,tiered,tiered and slowed,tiered,full";
  console.log(`with a tenth of the time, and then all of it: ${states.join(" > ")}`);
  report("changes of state", states.length - 1, steady && /the clock is slowed/.test(server.log), "those 4");
  report("slowest answer to a command meanwhile, ms", Math.round(slowestAnswer), Number.isFinite(slowestAnswer), "all answered");
  await server.stop();
}

await measureMemory(100_000, 128);
await measureMemory(1_000_000, 900);
await measureOverload();
