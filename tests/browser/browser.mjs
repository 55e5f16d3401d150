// The chromium on PATH, showing pages of a real server.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { startServer, until } from "../system/harness.mjs";

const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-background-networking",
  "--disable-quic",
  "--no-first-run",
  "--disable-component-update",
  "--disable-sync",
  // Drawing 2D canvases on a GPU that is itself software is far slower than drawing them directly.
  "--disable-accelerated-2d-canvas",
  "--disable-gpu-compositing",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

export function launchBrowser() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  if (!executablePath) throw new Error("there is no chromium on PATH: run deploy/install-packages.sh test");
  return chromium.launch({ executablePath, args: FLAGS });
}

/** Software WebGL is slow, so tests ask for few pictures of few pixels. */
const FRUGAL = "fps=10&resolution=0.3";

/**
 * Opens the viewer, and closes it when `t` ends. Then any console error that `tolerated` does not match, and any
 * request to another origin, is a failure. Other options are Playwright's for a context.
 */
export async function openViewer(
  t,
  browser,
  server,
  { query = "", link = "", pace = FRUGAL, tolerated, script, ready = ".arrived", ...options } = {},
) {
  const context = await browser.newContext({ viewport: { width: 1024, height: 600 }, locale: "en-GB", ...options });
  const page = await context.newPage();
  const faults = [];
  const checkOrigin = (url) => new URL(url).host === new URL(server.url).host || faults.push(`a request to ${url}`);
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "console",
    (message) => message.type() === "error" && !tolerated?.test(message.text()) && faults.push(message.text()),
  );
  page.on("request", (request) => checkOrigin(request.url()));
  page.on("websocket", (socket) => checkOrigin(socket.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (script) await page.addInitScript(script);
  await page.goto(`${server.url}/?${pace}&${query}#${link}`);
  await page.waitForSelector(ready, { state: "attached" });
  return page;
}

/** Waits until `probe(viewer, argument)` gives something truthy in the page, and returns that. */
export async function untilViewer(page, probe, argument) {
  for (const end = Date.now() + 60_000; Date.now() < end; await page.waitForTimeout(50)) {
    const found = await inViewer(page, probe, argument);
    if (found) return found;
  }
  throw new Error(`timed out waiting for ${probe}`);
}

/** The value of `probe(viewer, argument)` in the page. */
export const inViewer = (page, probe, argument) =>
  page.evaluate(`(${probe})(window.shoal, ${JSON.stringify(argument)})`);

export const placeOf = (page) => inViewer(page, ({ camera: { x, y, zoom } }) => ({ x, y, zoom }));

/** The next picture of the sea, as RGBA bytes. */
export const seaPixels = (page) =>
  page
    .evaluate(
      () =>
        new Promise((resolve) => {
          const { shoal } = window;
          const canvas = document.querySelector("#sea");
          // The canvas can be read only in the task that draws it.
          shoal.advance = (...args) => {
            delete shoal.advance;
            queueMicrotask(() => {
              const gl = canvas.getContext("webgl2");
              const bytes = new Uint8Array(canvas.width * canvas.height * 4);
              gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
              resolve(btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
            });
            return shoal.advance(...args);
          };
        }),
    )
    .then((text) => Buffer.from(text, "base64"));

/** How many pixels of two pictures differ to the eye. */
export function pixelsChanged(before, after) {
  let changed = 0;
  for (let at = 0; at < before.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(before[at + channel] - after[at + channel]) > 8)) changed++;
  }
  return changed;
}

/** Stops the world, and waits until the page's picture is still. Returns that picture. */
export async function stillPicture(server, page) {
  await server.command("pause");
  let last = await seaPixels(page);
  return until("the picture to settle", async () => {
    const before = last;
    await page.waitForTimeout(250);
    last = await seaPixels(page);
    return pixelsChanged(before, last) === 0 && last;
  });
}

/** Puts a grown animal in the middle of a paused page, and gives its id and its species. */
export async function centreOnAnimal(page) {
  return untilViewer(page, ({ scene: { animals, species, speed }, camera }) => {
    const inOpenWater = (row) =>
      animals.y[row] > 200 &&
      animals.y[row] < camera.sea.height - 200 &&
      animals.x[row] > 300 &&
      animals.x[row] < camera.sea.width - 300;
    const row = animals.alpha.findIndex((alpha, row) => alpha === 1 && animals.length[row] >= 10 && inOpenWater(row));
    if (row < 0 || speed > 0) return undefined;
    camera.jumpTo({ x: animals.x[row], y: animals.y[row], zoom: 3 });
    const { id, name } = species[animals.slot[row]];
    return { animal: animals.id[row], species: id, name };
  });
}

/** A server, and a page on it. `settings` and `fish` are the server's; the rest is as for openViewer. */
export async function visit(t, browser, { settings, fish, ...options } = {}) {
  const server = await startServer(t, {
    fish,
    args: ["--seed", 7],
    settings: { "director.enabled": false, ...settings },
  });
  return { server, page: await openViewer(t, browser, server, options) };
}

/** One browser for a file's tests. */
export async function sharedBrowser() {
  const browser = await launchBrowser();
  after(() => browser.close());
  return browser;
}
