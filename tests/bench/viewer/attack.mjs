// Films hunters in a great shoal of the default sea, as a sequence of frames and, with --film, as a moving picture.
// Usage: node tests/bench/viewer/attack.mjs FOLDER [--seed N | --data WORLD] [--film docs/images/shoal.webp]
// It keeps its recording in FOLDER, and draws that again if it finds it there. --film needs img2webp.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launchBrowser } from "../../browser/browser.mjs";
import { until } from "../../system/harness.mjs";
import { bytesOf, openProjector } from "./projector.mjs";
import { bedAt, openSea, setTimeOfDay, viewAround, watch } from "./recording.mjs";

/** Units across the picture. */
const WIDTH = 1000;
const PIXELS = 896;
const RECORDED_TICKS = 2400;
const FILMED_TICKS = 360;
const TICKS_A_FRAME = 4;
const MOST_BYTES = 3e6;
/** As `MOODS` numbers it. */
const AFRAID = 3;
/** An animal keeps to the plane that its id gives, and is clearest in this one. */
const NEAREST_PLANE = 2;

const text = { type: "string" };
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: text, data: text, film: text },
});
const [folder] = positionals;
if (!folder) throw new Error("name a folder for the pictures");

/** Where each large hunter in sight is, and how good a picture it makes: a clear ring round it, and fleeing fish on every side. */
function hunters({ animals, species, tick }) {
  const { x, y, id, alpha, slot, length, mood } = animals;
  const rows = Array.from({ length: animals.rows }, (_, row) => row).filter((row) => alpha[row] > 0);
  return rows
    .filter((row) => species[slot[row]]?.trophicTier >= 3 && length[row] >= 60 && id[row] % 3 === NEAREST_PLANE)
    .map((hunter) => {
      const quarters = [0, 0, 0, 0];
      let beside = 0;
      for (const row of rows) {
        const [dx, dy] = [x[row] - x[hunter], y[row] - y[hunter]];
        if (Math.hypot(dx, dy) < length[hunter] * 0.7) beside++;
        if (Math.hypot(dx, dy) < WIDTH * 0.3) quarters[(dx > 0) + 2 * (dy > 0)] += mood[row] === AFRAID ? 2 : 1;
      }
      const worth = (Math.sqrt(Math.min(...quarters)) * length[hunter]) / (1 + beside / 12);
      return { id: id[hunter], tick, x: x[hunter], y: y[hunter], worth };
    });
}

async function record() {
  const server = await openSea(options);
  await setTimeOfDay(server, 0.45);
  const viewer = await watch(server, undefined, PIXELS * 2, 4e6);
  const { sea, scene } = viewer;
  const sights = await until("a shoal", () => scene.land && scene.sights?.length && scene.sights);
  const sunlit = ({ count, y }) => Math.sqrt(count) * Math.exp((-9 * y) / sea.height);
  // A reef is the most sunlit, but its fish scatter among the rocks, and its detail leaves the film few bytes.
  const isInOpenWater = ({ x, y }) => bedAt(x, scene.land, sea) - y > WIDTH * 1.5;
  const [first] = sights.filter(isInOpenWater).sort((a, b) => sunlit(b) - sunlit(a));
  await server.command("predator", { x: first.x + first.vx * 200, y: first.y + first.vy * 200, species: "shark", count: 3 });
  const sightings = [];
  for (let shoal = first, ticks = 0; ticks < RECORDED_TICKS; ticks += 20) {
    shoal = scene.sights.find(({ id }) => id === first.id) ?? shoal;
    const around = viewAround(shoal, WIDTH * 3, sea);
    viewer.look(around);
    await viewer.pass(20);
    const middle = ({ x, y }) => Math.abs(x - around.x - around.width / 2) < WIDTH * 0.8 && Math.abs(y - around.y - around.height / 2) < WIDTH * 0.5;
    if (ticks > 120) sightings.push(...hunters(scene).filter(middle));
  }
  const recording = viewer.stop();
  await server.stop();
  return { recording, sightings };
}

/** The best stretch of one hunter's path, and a camera that glides along it. */
function bestTake({ recording, sightings }) {
  const total = (path, field) => path.reduce((sum, sighting) => sum + sighting[field], 0);
  const [path] = sightings
    .filter(({ tick }) => tick + FILMED_TICKS < recording.frames.at(-1).tick)
    .map((start) => sightings.filter(({ id, tick }) => id === start.id && tick >= start.tick && tick <= start.tick + FILMED_TICKS))
    .sort((a, b) => total(b, "worth") - total(a, "worth"));
  if (!path) throw new Error("no hunter came near the shoal: try another seed");
  const start = Math.round(path[0].tick);
  const along = (axis, share) => total(path, axis) / path.length + (path.at(-1)[axis] - path[0][axis]) * (share - 0.5) * 0.5;
  return (share) => ({
    tick: start + Math.round(share * FILMED_TICKS),
    view: viewAround({ x: along("x", share), y: along("y", share) }, WIDTH, recording.sea),
  });
}

/** At the best quality that fits. Every frame is a key frame, or blocks of earlier ones linger in the water. */
function encode(frames, file) {
  for (let quality = 70; quality > 0; quality -= 6) {
    const milliseconds = Math.round((TICKS_A_FRAME * 1000) / 60);
    execFileSync("img2webp", ["-kmax", "1", "-lossy", "-m", "5", "-q", `${quality}`, "-d", `${milliseconds}`, ...frames, "-o", file], { stdio: "ignore" });
    if (statSync(file).size < MOST_BYTES) return console.log(`${file}: ${statSync(file).size} bytes at quality ${quality}`);
  }
  throw new Error(`${file} does not fit in ${MOST_BYTES} bytes`);
}

mkdirSync(folder, { recursive: true });
const kept = join(folder, "attack.json");
if (!existsSync(kept)) writeFileSync(kept, JSON.stringify(await record()));
const reel = JSON.parse(readFileSync(kept, "utf8"));
const shotAt = bestTake(reel);

const browser = await launchBrowser();
try {
  const projector = await openProjector(browser, PIXELS);
  await projector.load(reel.recording);
  const count = options.film ? FILMED_TICKS / TICKS_A_FRAME : 9;
  const [frames, pictures] = [[], []];
  for (let frame = 0; frame < count; frame++) {
    const { tick, view } = shotAt(frame / count);
    const url = await projector.shoot(tick, view);
    frames.push(join(folder, `attack-${frame}.png`));
    writeFileSync(frames[frame], bytesOf(url));
    if (frame % (count / 9) === 0) pictures.push({ url, caption: `${((frame / count) * (FILMED_TICKS / 60)).toFixed(1)} s` });
  }
  writeFileSync(join(folder, "attack.jpg"), bytesOf(await projector.sheet(pictures, 3, 640)));
  if (options.film) encode(frames, options.film);
} finally {
  await browser.close();
}
