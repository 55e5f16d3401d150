// An open page keeps up with species as they change, die out and come back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../system/harness.mjs";
import { afterPicture, inViewer, sharedBrowser, untilViewer } from "./browser.mjs";
import { fateOf, recordDrawing } from "./history.mjs";
import { buttonOf, openPanel, signIn, startAfresh, visitSmallSea } from "./page.mjs";

const browser = await sharedBrowser();

/** Runs in the page, and keeps in `window.news` every item that the news has had, with the tick at which it came. */
function recordNews({ scene }) {
  window.news = [];
  const feed = document.querySelector(".news-feed");
  feed.append = (item) => {
    window.news.push({ kind: item.classList[2], name: item.querySelector("strong").textContent, tick: scene.frameTick });
    feed.appendChild(item);
  };
}

/** Runs in the page, and counts in `window.textures` those that were made and those that are still held. */
function countTextures() {
  const textures = (window.textures = { made: 0, held: 0 });
  const { createTexture, deleteTexture } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.createTexture = function () {
    textures.held++;
    return createTexture.call(this);
  };
  WebGL2RenderingContext.prototype.deleteTexture = function (texture) {
    if (texture) textures.held--;
    deleteTexture.call(this, texture);
  };
  const { texImage2D } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.texImage2D = function (...values) {
    if (values.at(-1) instanceof HTMLCanvasElement) textures.made++;
    texImage2D.apply(this, values);
  };
}

test("in a sea that changes", async (t) => {
  const { server, page } = await visitSmallSea(t, browser, {
    fish: 600,
    viewport: { width: 1100, height: 700 },
    script: `(${recordDrawing})(); (${countTextures})();`,
    settings: {
      "evolution.mutation": 1,
      "evolution.speciation_seconds": 86400,
      "evolution.similarity": 0,
      "clock.speed": 100,
      "clock.paused": true,
    },
  });
  await inViewer(page, recordNews);
  const news = () => page.evaluate(() => window.news);
  const set = async (settings) => {
    for (const [key, value] of Object.entries(settings)) assert.equal((await server.command("set", { key, value })).ok, true);
  };
  /** Lets the world run until `probe` passes in the page, and stops it. */
  const runUntil = async (probe, argument) => {
    await server.command("resume");
    await untilViewer(page, probe, argument);
    await server.command("pause");
    const { tick } = await server.get("/api/status");
    await untilViewer(page, ({ scene }, last) => scene.frameTick >= last - 3 && scene.speed === 0, tick);
  };
  const start = (panel, id) => startAfresh(page, panel, id);
  const commonest = () =>
    inViewer(page, ({ living, scene: { populations } }) => {
      const [{ id, name }] = living.sort((a, b) => populations[b.slot] - populations[a.slot]);
      return { id, name };
    });
  const runUntilChanged = async (id) =>
    runUntil(
      (viewer, old) => String(viewer.lookOf(old.id)?.genes) !== old.genes,
      await inViewer(page, (viewer, id) => ({ id, genes: String(viewer.lookOf(id).genes) }), id),
    );
  await runUntil(({ scene }) => scene.frameTick > 1300);

  /** Each runs in the page, and gives the canvases that portray a species there. */
  const PORTRAITS = {
    species: ({ name }) => [
      [...document.querySelectorAll(".species-list button")].find((row) => row.querySelector("strong").textContent === name)?.firstChild,
      document.querySelector(".card-heading canvas"),
      document.querySelector(".stage:last-child canvas"),
    ],
    lab: () => [document.querySelector(".mate canvas")],
    tree: ({ name }) => [document.querySelector(".diagram > canvas").drawn?.pictures[name]],
    web: () => [document.querySelector(".knot[aria-pressed=true] canvas")],
  };
  for (const [panel, find] of Object.entries(PORTRAITS)) {
    await t.test(`a portrait in the ${panel} panel follows the members`, async () => {
      const species = await commonest();
      const pictures = () =>
        until("the portraits", () =>
          page.evaluate(`{
            const found = (${find})(${JSON.stringify(species)});
            found.every((canvas) => canvas?.classList.contains("painted")) && found.map((canvas) => canvas.toDataURL());
          }`),
        );
      await start(panel, species.id);
      const before = await pictures();
      await runUntilChanged(species.id);
      await until("every portrait to change", async () => (await pictures()).every((picture, at) => picture !== before[at]));
    });
  }

  await t.test("its sheet in the sea is painted again, and the old one freed", async () => {
    await start();
    // With this one species in view and no other, every sheet that is painted is its own.
    const { id } = await commonest();
    await inViewer(
      page,
      (viewer, id) => {
        const advance = viewer.decoder.advance.bind(viewer.decoder);
        const { slot } = viewer.lookOf(id);
        viewer.decoder.advance = (now) => {
          advance(now);
          const { animals, clusters } = viewer.scene;
          for (const table of [animals, clusters]) table.slot.fill(slot);
          [animals.x[0], animals.y[0], animals.alpha[0]] = [viewer.camera.x, viewer.camera.y, 1];
        };
        viewer.camera.jumpTo({ x: 600, y: 300, zoom: 8 });
      },
      id,
    );
    const settled = async () => {
      let last;
      return until("the painting to end", async () => {
        const before = last;
        await afterPicture(page, () => true);
        last = await afterPicture(page, () => ({ ...window.textures }));
        return before?.made === last.made && last;
      });
    };
    const before = await settled();
    await runUntilChanged(id);
    const after = await settled();
    assert.ok(after.made > before.made);
    assert.equal(after.held, before.held);
    await inViewer(page, ({ decoder }) => delete decoder.advance);
  });

  await t.test("none of that was news of a birth", async () => {
    assert.deepEqual((await news()).filter(({ kind }) => kind === "newsBorn"), []);
  });

  await t.test("the news says what ended a species", async () => {
    await set({ "balance.enabled": false, "life.food_growth": 0, "life.metabolism": 10, "clock.speed": 10 });
    await inViewer(page, () => document.querySelector(".news-feed").replaceChildren());
    await runUntil(() => document.querySelector(".newsExtinct"));
    const [name, fate] = await until("the cause", () =>
      page.evaluate(() => {
        const words = [...document.querySelectorAll(".newsExtinct .words")].at(-1);
        return words.lastChild.textContent && [...words.children].slice(1).map(({ textContent }) => textContent);
      }),
    );
    const { species } = await server.get("/api/species?limit=1000");
    const nameOf = (id) => species.find((one) => one.id === id).name;
    assert.equal(fate, fateOf(species.find((one) => one.name === name), nameOf));
  });

  await t.test("a shark can be released when there are none, and comes from the open ocean", async () => {
    await set({ "clock.speed": 100 });
    await runUntil(({ living }) => living.length === 0);
    await set({ "balance.enabled": true });
    // Any earlier arrival would still keep this one out of the news.
    await page.reload();
    await page.waitForSelector(".arrived", { state: "attached" });
    await inViewer(page, recordNews);
    // An empty sea has no room for a visitor's hunter.
    await openPanel(page, "operate");
    await signIn(page, server.token);
    await untilViewer(page, ({ operating }) => operating);
    await start();
    await buttonOf(page, "Predator").click();
    await page.mouse.click(400, 300);
    await page.locator(".newsArrived", { hasText: /From the open ocean.*Shark/ }).waitFor();
    await start("species");
    await page.getByText("The safety net in the last hour").click();
    await page.locator("dt:text('Brought from the open ocean') + dd", { hasText: /^Shark/ }).waitFor();
  });

  await t.test("founders that keep starving and coming back do not flood the news", async () => {
    await set({ "clock.speed": 40 });
    await runUntil((viewer) => {
      viewer.onChange();
      const seen = (window.arrivals ??= {});
      return viewer.living.some(({ id, arrivedTick }) => (seen[id] ??= new Set()).add(arrivedTick).size >= 3);
    });
    const items = await news();
    assert.ok(items.filter(({ kind }) => kind === "newsArrived").length > 1);
    const repeats = (item, at) =>
      items.slice(0, at).some(({ kind, name, tick }) => kind === item.kind && name === item.name && item.tick - tick < 36000);
    assert.deepEqual(items.filter(repeats), []);
  });
});
