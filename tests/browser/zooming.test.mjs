// Every picture of a zoom from one fish to the whole sea has its life and its scenery.
import assert from "node:assert/strict";
import { test } from "node:test";
import { simulate, startServer, temporaryFolder, until } from "../system/harness.mjs";
import { inViewer, openViewer, pixelsChanged, sharedBrowser, untilViewer } from "./browser.mjs";

const browser = await sharedBrowser();
const [WIDTH, HEIGHT] = [1280, 720];
const [COLUMNS, ROWS] = [4, 3];
/** A region counts if this share of it should show something, and is blank with under a fifth of that. */
const LEAST_INK = 0.02;

/** Runs in the page: jumps to each place in turn, and gives the very first picture of each. */
async function firstPictures(viewer, { places, bare }) {
  const canvas = document.querySelector("#sea");
  const gl = canvas.getContext("webgl2");
  const tables = ["animals", "clusters", "food", "objects"].map((name) => viewer.scene[name]);
  const pictures = [];
  for (const place of places) {
    const bytes = new Uint8Array(canvas.width * canvas.height * 4);
    await new Promise((resolve) => {
      viewer.advance = (now, seconds) => {
        delete viewer.advance;
        window.pictureWanted = true;
        viewer.camera.jumpTo(place);
        const advanced = viewer.advance(now, seconds);
        const alphas = tables.map(({ alpha }) => alpha.slice());
        if (bare) for (const { alpha } of tables) alpha.fill(0);
        queueMicrotask(() => {
          window.pictureWanted = false;
          gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
          resolve(tables.forEach(({ alpha }, i) => alpha.set(alphas[i])));
        });
        return advanced;
      };
    });
    pictures.push({ width: canvas.width, text: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) });
  }
  return pictures;
}

/** Runs in the page: whether every corner of the view has its tiles, and nothing is still fading. */
function isSettled({ decoder, camera: { view, sea }, scene }) {
  const tiles = decoder.tiles();
  const covers = (scenery, x, y) =>
    tiles.some((it) => (it.layer === "scenery") === scenery && x >= it.x && x <= it.x + it.size && y >= it.y && y <= it.y + it.size);
  const along = (from, size, most) => [0, 0.25, 0.5, 0.75, 1].map((share) => Math.max(0, Math.min(from + share * size, most)));
  const covered = along(view.x, view.width, sea.width).every((x) =>
    along(view.y, view.height, sea.height).every((y) => covers(true, x, y) && covers(false, x, y)),
  );
  return covered && [scene.animals, scene.clusters, scene.objects].every(({ alpha }) => alpha.every((it) => it % 1 === 0));
}

/** For each region, the share of its pixels that differ from those of the sea with nothing in it. */
function inkOf(picture, bare) {
  const [drawn, empty] = [picture, bare].map(({ text }) => Buffer.from(text, "base64"));
  const [width, height] = [picture.width / COLUMNS, drawn.length / 4 / picture.width / ROWS].map(Math.floor);
  return Array.from({ length: COLUMNS * ROWS }, (_, region) => {
    let changed = 0;
    for (let line = 0; line < height; line++) {
      const start = 4 * ((Math.floor(region / COLUMNS) * height + line) * picture.width + (region % COLUMNS) * width);
      changed += pixelsChanged(drawn.subarray(start, start + 4 * width), empty.subarray(start, start + 4 * width));
    }
    return changed / (width * height);
  });
}

test("a zoom from one fish to the whole sea has no picture with a blank region", async (t) => {
  // Stopped at a set tick, so that every run judges the same sea.
  const data = temporaryFolder();
  await simulate("--data", data, "--fish", 20000, "--seed", 7, "--for", "4s", "--set", "director.enabled=off");
  const server = await startServer(t, { data, fish: 20000, settings: { "clock.paused": true } });
  const page = await openViewer(t, browser, server, { viewport: { width: WIDTH, height: HEIGHT }, reducedMotion: "reduce" });
  const { x, y } = await untilViewer(page, ({ scene }) => scene.speed === 0 && scene.sights[0]);
  const widest = await inViewer(page, ({ camera }) => camera.wholeSea.zoom);
  const places = [24, 4, 1.2, 0.4, widest].map((zoom) => ({ x, y, zoom }));
  const pictures = (at, bare = false) => inViewer(page, firstPictures, { places: at, bare });
  const settleAt = async (place) => {
    await pictures([place]);
    await untilViewer(page, isSettled);
  };
  const zoomOut = async () => {
    await settleAt(places[0]);
    await untilViewer(page, ({ decoder }) => decoder.tiles().length <= 12);
    return pictures(places);
  };

  // The coarse sea must show the moment of the pause, as the pictures that it is judged against do.
  await until("the coarse sea", () =>
    inViewer(page, ({ decoder: { coarse }, scene }) => coarse.strips.size === 9 && [...coarse.bands.values()].filter(({ tick }) => tick === scene.frameTick).length === 9),
  );
  const zoom = await zoomOut();
  const references = [];
  for (const place of [...places].reverse()) {
    await settleAt(place);
    const [[settled], [bare]] = [await pictures([place]), await pictures([place], true)];
    references.unshift({ bare, ink: inkOf(settled, bare) });
  }
  const blanksOf = (drawn) =>
    references.flatMap(({ bare, ink: due }, i) =>
      inkOf(drawn[i], bare).flatMap((ink, region) =>
        due[region] >= LEAST_INK && ink < due[region] / 5 ? `zoom ${places[i].zoom}, region ${region}: ${ink} of ${due[region]}` : [],
      ),
    );
  assert.deepEqual(blanksOf(zoom), []);

  await settleAt(places[0]);
  await inViewer(page, ({ decoder }) => (decoder.lookAt = () => undefined));
  assert.ok(blanksOf(await zoomOut()).length >= 3, "without stand-ins, the same zoom should have blank regions");
});
