// Script time for each picture with 20,000 animals in view. Usage: node tests/bench/viewer/frame.mjs
// It records a real server's stream, then replays it in Chromium through the real decoder and renderer, on a clock
// of exactly 60 pictures a second, so that a slow software GPU does not change the work in each.
import { bundle } from "../../../client/web/embed/bundle.mjs";
import { launchBrowser } from "../../browser/browser.mjs";
import { root, startServer, until } from "../../system/harness.mjs";

const VISIBLE = 20_000;
const TARGET_MS = 4;
const WARM_UP = 120;
const PICTURES = 300;

async function record() {
  const server = await startServer({ after() {} }, { fish: 23_000, args: ["--seed", 1] });
  await server.ticks(600);
  const client = await server.connect({ token: server.token });
  const { world } = client.welcome;
  const frames = [];
  client.on("frame", ({ tick }, bytes) => frames.push({ tick, bytes: bytes.toString("base64") }));
  client.view({ ...world, pixels: Math.round(world.width), budget: 4e6 });
  await until("the recording", () => frames.at(-1)?.tick > frames[0]?.tick + WARM_UP + PICTURES);
  await server.stop();
  return { world, frames };
}

/** Runs in the page, and leaves a function there that draws so many pictures. */
function setUp({ world, frames }) {
  const { Composition, createDecoder, decode, Renderer } = globalThis.viewer;
  const canvas = Object.assign(globalThis.document.createElement("canvas"), { width: 320, height: 180 });
  const gl = canvas.getContext("webgl2", { antialias: false });
  const renderer = new Renderer(gl, new Composition());
  const decoder = createDecoder();
  const view = { x: 0, y: 0, ...world };
  const viewport = { view, whole: view, sea: world, pixel: world.width / 3840, seconds: 1 / 60, reducedMotion: false };
  const pending = frames.map(({ tick, bytes }) => ({
    tick,
    bytes: Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0)),
  }));
  let tick = frames[0].tick;

  const picture = () => {
    const now = (tick++ * 1000) / 60;
    while (pending[0]?.tick < tick) decoder.apply(decode(pending.shift().bytes), now);
    decoder.advance(now);
    renderer.draw(decoder.scene, viewport, []);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return decoder.scene.animals.held;
  };
  globalThis.draw = async (count) => {
    let fewest = Infinity;
    while (count-- > 0) fewest = Math.min(fewest, await new Promise((resolve) => setTimeout(() => resolve(picture()))));
    return fewest;
  };
}

const recording = await record();
const contents = `export { decode } from "@msgpack/msgpack";
  export { createDecoder } from "./src/stream/decoder.ts";
  export { Composition } from "./src/render/composition.ts";
  export { Renderer } from "./src/render/renderer.ts";`;
const stdin = { contents, resolveDir: `${root}/client/web` };
const files = await bundle("", { entryPoints: [], stdin, format: "iife", globalName: "viewer" });

const browser = await launchBrowser();
try {
  const page = await browser.newPage();
  await page.addScriptTag({ content: String(files.at(-1).bytes) });
  await page.evaluate(setUp, recording);
  const profiler = await page.context().newCDPSession(page);
  await profiler.send("Performance.enable", { timeDomain: "threadTicks" });
  const scriptSeconds = async () =>
    (await profiler.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ScriptDuration").value;
  await page.evaluate(`draw(${WARM_UP})`);
  const before = await scriptSeconds();
  const fewest = await page.evaluate(`draw(${PICTURES})`);
  const milliseconds = (((await scriptSeconds()) - before) * 1000) / PICTURES;
  console.log(
    `${fewest} or more animals in view: ${milliseconds.toFixed(2)} ms of script a picture (target: under ${TARGET_MS})`,
  );
  process.exitCode = Number(fewest < VISIBLE || milliseconds >= TARGET_MS);
} finally {
  await browser.close();
}
