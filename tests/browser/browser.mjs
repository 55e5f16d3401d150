// The chromium on PATH, showing pages of a real server.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { atEnd, startServer, until } from "../system/harness.mjs";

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
const FRUGAL = "fps=10&resolution=0.25";

/**
 * Runs in the page. In software a picture takes a tenth of a second, however few its pixels, and that would starve
 * everything else. So all but the filling in of triangles goes on, and that too while `pictureWanted` is set.
 */
function fillOnlyWantedPictures() {
  const { drawArrays } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawArrays = function (...values) {
    if (window.pictureWanted) drawArrays.apply(this, values);
  };
}

/**
 * Opens the viewer, and closes it when `t` ends. Then any error that `tolerated` does not match, and any
 * request to another origin, is a failure. Unless it is `watched`, the sea is blank but for `seaPixels`.
 * Other options are Playwright's for a context.
 */
export async function openViewer(
  t,
  browser,
  server,
  { query = "", link = "", drawing = FRUGAL, watched, tolerated, script, ready = ".arrived", ...options } = {},
) {
  const context = await browser.newContext({ viewport: { width: 1024, height: 600 }, locale: "en-GB", ...options });
  const page = await context.newPage();
  const faults = [];
  const checkOrigin = (url) => new URL(url).host === new URL(server.url).host || faults.push(`a request to ${url}`);
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => tolerated?.test(error.message) || faults.push(error.stack));
  page.on("console", (message) => {
    // When a test ends its server goes first, and the page may yet try to reconnect.
    const fault = `${message.text()} ${message.location().url}`.trim();
    if (message.type() === "error" && !server.retired && !tolerated?.test(fault)) faults.push(fault);
  });
  page.on("request", (request) => checkOrigin(request.url()));
  page.on("websocket", (socket) => checkOrigin(socket.url()));
  atEnd(t, async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (!watched) await page.addInitScript(fillOnlyWantedPictures);
  if (script) await page.addInitScript(script);
  await page.goto(`${server.url}/?${drawing}&${query}#${link}`);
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

/** The value of `probe(viewer, now)` just after the next picture is drawn, in the task that drew it. */
export const afterPicture = (page, probe, wanted = false) =>
  page.evaluate(`new Promise((resolve) => {
    shoal.advance = (now, seconds) => {
      delete shoal.advance;
      window.pictureWanted = ${wanted};
      queueMicrotask(() => {
        window.pictureWanted = false;
        resolve((${probe})(shoal, now));
      });
      return shoal.advance(now, seconds);
    };
  })`);

async function picturesPass(page, count) {
  while (count-- > 0) await afterPicture(page, () => true);
}

/** The next picture of the sea, as RGBA bytes. */
export async function seaPixels(page) {
  const read = () => {
    const canvas = document.querySelector("#sea");
    const gl = canvas.getContext("webgl2");
    const bytes = new Uint8Array(canvas.width * canvas.height * 4);
    gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  };
  return Buffer.from(await afterPicture(page, read, true), "base64");
}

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
    await picturesPass(page, 1);
    last = await seaPixels(page);
    return pixelsChanged(before, last) === 0 && last;
  });
}

/** Puts a grown animal in the middle of a paused page, and gives its id and its species. */
export async function centreOnAnimal(page) {
  // Until the page has heard of the pause, it shows animals a little ahead of where they stopped.
  const centre = ({ scene: { animals, species }, camera }) => {
    const { x, y, alpha, length, slot } = animals;
    const { width, height } = camera.sea;
    const distance = (row) => Math.hypot(x[row] - camera.x, y[row] - camera.y);
    const suits = (row) =>
      alpha[row] === 1 &&
      length[row] >= 10 &&
      Math.abs(x[row] - width / 2) < width / 2 - 300 &&
      Math.abs(y[row] - height / 2) < height / 2 - 200;
    const [row] = [...alpha.keys()].filter(suits).sort((a, b) => distance(a) - distance(b));
    if (row === undefined) return undefined;
    const still = distance(row) < 0.05;
    camera.jumpTo({ x: x[row], y: y[row], zoom: 3 });
    const { id, name } = species[slot[row]];
    return still && { animal: animals.id[row], species: id, name };
  };
  return until("an animal to keep still", async () => {
    await picturesPass(page, 2);
    return inViewer(page, centre);
  });
}

/** A server, and a page on it. `settings`, `fish` and `args` are the server's; the rest is as for openViewer. */
export async function visit(t, browser, { settings, fish, args = [], ...options } = {}) {
  const server = await startServer(t, {
    fish,
    args: ["--seed", 7, ...args],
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
