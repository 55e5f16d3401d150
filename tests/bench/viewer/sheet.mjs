// A contact sheet of the default sea: five places at four zooms, by day and by night. It takes some minutes.
// Usage: node tests/bench/viewer/sheet.mjs FOLDER [--seed N | --data WORLD] [--only PATTERN] [--width PIXELS]
// It keeps its recording in FOLDER, and draws that again if it finds it there.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launchBrowser } from "../../browser/browser.mjs";
import { until } from "../../system/harness.mjs";
import { bytesOf, openProjector } from "./projector.mjs";
import { bedAt, openSea, setTimeOfDay, viewAround, watch } from "./recording.mjs";

/** As protocol/places.h numbers them. */
const PLACES = { reef: 3, kelp: 4, seamount: 6, vents: 8 };
/** Units across a picture. The last place is also shown with the whole sea. */
const WIDTHS = [420, 1300, 3400, 9000];
const TIMES = { day: 0.5, night: 1 };
const PIXELS = 1280;
const TAKE_TICKS = 150;

const text = { type: "string" };
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: text, data: text, only: text, width: text },
});
const [folder] = positionals;
if (!folder) throw new Error("name a folder for the pictures");

function subjects({ land, sights }, sea) {
  const places = Object.entries(PLACES).flatMap(([name, place]) => {
    const { x } = land.landmarks.find((landmark) => landmark.place === place) ?? {};
    return x === undefined ? [] : { name, at: (width) => ({ x, y: bedAt(x, land, sea) - width * 0.11 }) };
  });
  const [shoal] = [...sights].sort((a, b) => b.count - a.count);
  return [...places, { name: "shoal", at: () => ({ x: shoal.x + shoal.vx * TAKE_TICKS, y: shoal.y + shoal.vy * TAKE_TICKS }) }];
}

async function record() {
  // By three minutes it is dusk, and the lanternfish have left the seamounts.
  const server = await openSea({ ...options, age: "1m" });
  const scout = await watch(server, undefined, 100);
  const { sea, scene } = scout;
  await until("the land and a shoal", () => scene.land && scene.sights?.length);
  const shots = [];
  for (const [hour, time] of Object.entries(TIMES)) {
    await setTimeOfDay(server, time);
    await scout.pass(60);
    const takes = subjects(scene, sea).flatMap(({ name, at }) =>
      WIDTHS.map(async (usual) => {
        const width = name === "shoal" && usual === WIDTHS.at(-1) ? sea.width : usual;
        const view = viewAround(at(width), width, sea);
        const viewer = await watch(server, view, PIXELS);
        await viewer.pass(TAKE_TICKS);
        return { caption: `${name} ${hour} ${width}`, view, recording: viewer.stop() };
      }),
    );
    shots.push(...(await Promise.all(takes)));
  }
  scout.stop();
  await server.stop();
  return shots;
}

mkdirSync(folder, { recursive: true });
const kept = join(folder, "sheet.json");
if (!existsSync(kept)) writeFileSync(kept, JSON.stringify(await record()));
const shots = JSON.parse(readFileSync(kept, "utf8")).filter(({ caption }) => new RegExp(options.only ?? "").test(caption));

const browser = await launchBrowser();
try {
  const projector = await openProjector(browser, Number(options.width ?? PIXELS));
  const pictures = [];
  for (const { caption, view, recording } of shots) {
    await projector.load(recording);
    pictures.push({ caption, url: await projector.shoot(recording.frames.at(-1).tick, view) });
    writeFileSync(join(folder, `${caption.replaceAll(" ", "-")}.png`), bytesOf(pictures.at(-1).url));
  }
  writeFileSync(join(folder, "sheet.jpg"), bytesOf(await projector.sheet(pictures, WIDTHS.length, 416)));
} finally {
  await browser.close();
}
