// The page's memory, minute by minute, while a kiosk tours a sea that runs at four times its usual speed.
// Usage: node tests/bench/viewer/memory.mjs [MINUTES]
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, visit } from "../../browser/browser.mjs";

const minutes = Number(process.argv[2] ?? 10);
const ALLOWED_GROWTH_MB = 2;

const cleanUps = [];
const browser = await launchBrowser();
try {
  const { page } = await visit({ after: (cleanUp) => cleanUps.unshift(cleanUp) }, browser, {
    watched: true,
    fish: 5000,
    settings: { "clock.speed": 4, "director.enabled": true },
    query: "kiosk&idle=1",
    drawing: "fps=5&resolution=0.2",
  });
  const inspector = await page.context().newCDPSession(page);
  const samples = [];
  console.log("minute  heap MB  buffers MB  DOM nodes  listeners");
  for (let minute = 1; minute <= minutes; minute++) {
    await sleep(60_000);
    await inspector.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await inspector.send("Runtime.getHeapUsage");
    const { nodes, jsEventListeners } = await inspector.send("Memory.getDOMCounters");
    samples.push((usedSize + backingStorageSize) / 1e6);
    const columns = [
      minute,
      (usedSize / 1e6).toFixed(2),
      (backingStorageSize / 1e6).toFixed(2),
      nodes,
      jsEventListeners,
    ];
    console.log(columns.map((value, index) => String(value).padStart([6, 9, 12, 11, 11][index])).join(""));
  }
  // Buffers reach their full size once the tour has shown the whole sea, in its third minute.
  const growth = samples.at(-1) - samples[Math.min(3, samples.length - 1)];
  console.log(`growth after minute 4: ${growth.toFixed(2)} MB (target: under ${ALLOWED_GROWTH_MB})`);
  process.exitCode = Number(!(growth < ALLOWED_GROWTH_MB));
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
  await browser.close();
}
