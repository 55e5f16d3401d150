// The picture on real devices: slow displays, slow GPUs, GPUs that crash, and walls of screens.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../system/harness.mjs";
import {
  inViewer,
  launchBrowser,
  openViewer,
  pixelsChanged,
  seaPixels,
  sharedBrowser,
  stillPicture,
  untilViewer,
  visit,
} from "./browser.mjs";

const browser = await sharedBrowser();
const PAUSED_GRAPHICS = "The browser has paused its graphics";

/**
 * Runs in the page. Frames come on a clock of its own, at the first refresh of `device.hertz` after a GPU that fills
 * `device.pixelsPerSecond` has finished. Nothing is really drawn.
 */
function simulateDevice() {
  const device = (window.device = { hertz: 60, pixelsPerSecond: Infinity, now: performance.now() });
  const channel = new MessageChannel();
  let [callbacks, drawn] = [[], false];
  WebGL2RenderingContext.prototype.drawArrays = () => (drawn = true);
  for (const name of ["clear", "texSubImage2D"]) WebGL2RenderingContext.prototype[name] = () => {};
  window.requestAnimationFrame = (callback) => callbacks.push(callback) === 1 && channel.port2.postMessage(0);
  channel.port1.onmessage = () => {
    const { width = 0, height = 0 } = document.querySelector("#sea") ?? {};
    const refreshes = drawn ? Math.ceil(((width * height) / device.pixelsPerSecond) * device.hertz) : 1;
    device.now += (Math.max(1, refreshes) * 1000) / device.hertz;
    drawn = false;
    for (const callback of callbacks.splice(0)) callback(device.now);
    device.widths?.add(width);
    if (device.now > device.end) device.done();
  };
  /** Gives the canvas's widths over so many seconds, in the order in which they first came. */
  window.runDevice = (seconds, change) =>
    new Promise((resolve) => {
      const widths = new Set();
      Object.assign(device, change, { widths, end: device.now + seconds * 1000, done: () => resolve([...widths]) });
    });
}

test("the resolution follows the GPU, and not the display", async (t) => {
  const viewport = { width: 150, height: 100 };
  const { page } = await visit(t, browser, {
    fish: 200,
    drawing: "",
    viewport,
    deviceScaleFactor: 2,
    script: simulateDevice,
    query: "wall=1x1",
  });
  const run = (seconds, device) => page.evaluate(([...given]) => window.runDevice(...given), [seconds, device]);

  await t.test("a 30 Hz display keeps every pixel", async () => {
    assert.deepEqual(await run(12, { hertz: 30 }), [300]);
  });

  await t.test("a slow GPU gets as many as it can fill, and all come back when it recovers", async () => {
    await run(3, { hertz: 60 });
    const widths = await run(24, { pixelsPerSecond: 60 * 130 * 87 });
    assert.ok(Math.min(...widths) > 100 && Math.min(...widths) <= 130, `the widths were ${widths}`);
    assert.equal((await run(40, { pixelsPerSecond: Infinity })).at(-1), 300);
  });
});

test("a page whose WebGL is taken away", async (t) => {
  const script = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    const { shaderSource } = WebGL2RenderingContext.prototype;
    window.shaders = [];
    HTMLCanvasElement.prototype.getContext = function (kind, ...options) {
      return kind === "webgl2" && window.blocked ? null : getContext.call(this, kind, ...options);
    };
    WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
      window.shaders.push(source);
      shaderSource.call(this, shader, source);
    };
  };
  const { server, page } = await visit(t, browser, { fish: 300, script, viewport: { width: 400, height: 300 } });
  const before = await stillPicture(server, page);

  await t.test("has compiled no flat varying, which Apple's GPUs hang on", async () => {
    const shaders = await page.evaluate(() => window.shaders.map((source) => source.replace(/\/\/.*/g, "")));
    assert.ok(shaders.length > 8);
    assert.deepEqual(
      shaders.flatMap((source) => source.match(/\bflat\b.*/g) ?? []),
      [],
    );
  });

  await t.test("says so, and draws again once it is allowed, though the lost context never returns", async () => {
    await page.evaluate(() => {
      document.querySelector("#sea").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
      window.blocked = true;
    });
    await page.getByText(PAUSED_GRAPHICS).waitFor();
    await page.evaluate(() => (window.blocked = false));
    await page.getByText(PAUSED_GRAPHICS).waitFor({ state: "hidden" });
    await until("the same picture", async () => pixelsChanged(before, await seaPixels(page)) < 20);

    const { zoom } = await inViewer(page, ({ camera: { zoom } }) => ({ zoom }));
    await page.mouse.move(150, 150);
    await page.mouse.wheel(0, -200);
    await untilViewer(page, ({ camera }, earlier) => camera.zoom > earlier * 1.2, zoom);
  });
});

// Chromium lifts its block after two minutes, which is too long to wait here.
test("after real crashes of the GPU process the page draws again, or says why not", async (t) => {
  const doomed = await launchBrowser();
  const { page } = await visit(t, doomed, { fish: 200, query: "kiosk", viewport: { width: 400, height: 300 } });
  t.after(() => doomed.close());
  const control = await doomed.newBrowserCDPSession();
  const crash = async () => {
    await page.evaluate(() => {
      const canvas = document.querySelector("#sea");
      window.loss = new Promise((resolve) => canvas.addEventListener("webglcontextlost", () => resolve()));
    });
    await control.send("Browser.crashGpuProcess");
    await page.evaluate(() => window.loss);
  };
  const draws = () => page.evaluate(() => !document.querySelector("#sea").getContext("webgl2").isContextLost());
  await crash();
  await until("the first recovery", draws);
  await crash();
  await until("a picture or a notice", async () => (await draws()) || page.getByText(PAUSED_GRAPHICS).isVisible());
});

test("a whale on a wall's seam is whole, whenever each screen first saw it", async (t) => {
  const [width, height] = [160, 140];
  const screen = (query, link, screens = 1) => ({
    query,
    link,
    viewport: { width: width * screens, height },
    drawing: "fps=10&resolution=1",
  });
  const { server, page: whole } = await visit(t, browser, {
    fish: 1000,
    ...screen("wall=1x1", "x=1&y=1&zoom=0.01", 2),
  });
  await server.ticks(90);
  await server.command("pause");
  const whale = ({ scene: { animals, species, speed } }) => {
    const row = animals.slot.findIndex((slot, at) => animals.alpha[at] === 1 && species[slot]?.name === "Whale");
    const behind = -Math.sign(animals.vx[row]) * animals.length[row] * 0.4;
    return (
      speed === 0 && row >= 0 && { x: animals.x[row] + behind, y: animals.y[row], zoom: 220 / animals.length[row] }
    );
  };
  const linkToWhale = async () => new URLSearchParams(await untilViewer(whole, whale)).toString();
  const first = await linkToWhale();
  const halves = [1, 2].map((half) => openViewer(t, browser, server, screen(`wall=2x1&screen=${half}`, first)));
  const pages = [...(await Promise.all(halves)), whole];

  const pixelsAstray = async () => {
    const link = await linkToWhale();
    await Promise.all(pages.map((page) => page.evaluate((fragment) => (location.hash = fragment), link)));
    const [left, right, both] = await Promise.all(pages.map((page) => stillPicture(server, page)));
    const rows = Array.from({ length: height }, (_, row) =>
      [left, right].map((half) => half.subarray(row * width * 4, (row + 1) * width * 4)),
    );
    return pixelsChanged(Buffer.concat(rows.flat()), both);
  };
  // A screen whose link is still gathering speed has the whale at a coarser tier, up to a unit off. A tear stays.
  const counts = [await pixelsAstray()];
  while (counts.at(-1) >= width * height * 0.01) {
    assert.ok(counts.length < 5, `${counts.join(", ")} pixels differ`);
    await server.command("resume");
    await untilViewer(whole, ({ scene }) => scene.speed > 0);
    await server.command("pause");
    counts.push(await pixelsAstray());
  }
});
