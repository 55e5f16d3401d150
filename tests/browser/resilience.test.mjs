// What a page left open for a year goes through.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../system/harness.mjs";
import {
  inViewer,
  pixelsChanged,
  placeOf,
  seaPixels,
  sharedBrowser,
  stillPicture,
  untilViewer,
  visit,
} from "./browser.mjs";

const browser = await sharedBrowser();
const YEAR_TICKS = 60 * 86400 * 365;

test("a page whose world is a year old", async (t) => {
  // Chromium itself reports each attempt to reach a server that is away, and asks for the icon whenever the address changes.
  const tolerated = /WebSocket connection to .* failed|CONNECTION_REFUSED .*icon\.svg/;
  const { server, page } = await visit(t, browser, {
    tolerated,
    viewport: { width: 400, height: 300 },
    settings: { "sim.first_tick": YEAR_TICKS },
  });
  const framesResume = async () =>
    untilViewer(
      page,
      ({ scene }, tick) => scene.frameTick > tick && scene.animals.held > 0,
      (await server.get("/api/status")).tick,
    );

  await t.test("gives its shaders a clock that is true to a hundredth of a tick", async () => {
    const samples = await inViewer(
      page,
      ({ scene }) =>
        new Promise((resolve) => {
          const gl = document.querySelector("#sea").getContext("webgl2");
          const taken = [];
          gl.bufferData = (target, uniforms, usage) => {
            WebGL2RenderingContext.prototype.bufferData.call(gl, target, uniforms, usage);
            if (taken.push({ tick: scene.tick, shaderTick: uniforms[10] * 36000 }) < 8) return;
            delete gl.bufferData;
            resolve(taken);
          };
        }),
    );
    assert.ok(samples.some(({ tick }) => tick > YEAR_TICKS && !Number.isInteger(tick)));
    for (const { tick, shaderTick } of samples) assert.ok(Math.abs((tick % 36000) - shaderTick) < 0.01);
  });

  await t.test("says that the server is away, and comes back to the same place", async () => {
    await page.keyboard.press("Escape"); // or it would keep up with its shoal
    const place = await placeOf(page);
    await server.stop();
    await page.getByText("Reconnecting to the sea…").waitFor();
    await server.start();
    await framesResume();
    await page.getByText("Reconnecting to the sea…").waitFor({ state: "hidden" });
    assert.deepEqual(await placeOf(page), place);
  });

  await t.test("leaves the server alone while it is hidden", async () => {
    const hide = (hidden) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, hidden);
    await hide(true);
    await until("the page to leave", async () => (await server.get("/api/status")).viewers === 0);
    await hide(false);
    await framesResume();
  });

  await t.test("draws the same picture after its GL context is lost", async () => {
    const before = await stillPicture(server, page);
    await page.evaluate(
      () =>
        new Promise((resolve) => {
          const canvas = document.querySelector("#sea");
          const loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
          canvas.addEventListener("webglcontextlost", () => setTimeout(() => loser.restoreContext(), 200));
          canvas.addEventListener("webglcontextrestored", () => resolve());
          loser.loseContext();
        }),
    );
    await until("the same picture", async () => pixelsChanged(before, await seaPixels(page)) < 20);
  });

  await t.test("reloads when it returns to a server with another viewer", async () => {
    await inViewer(page, ({ connection }) => (connection.welcome.viewer_version = "an earlier release"));
    const reloaded = page.waitForEvent("load");
    await server.stop();
    await server.start();
    await reloaded;
    await page.waitForSelector(".arrived");
  });
});

test("without WebGL2 the page says so, in the browser's language", async (t) => {
  const script = () => (HTMLCanvasElement.prototype.getContext = () => null);
  const { page } = await visit(t, browser, { script, ready: ".apology", locale: "fr-FR", fish: 200 });
  assert.match(await page.locator(".apology").textContent(), /besoin de WebGL2/);
});
