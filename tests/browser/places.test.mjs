// How a visitor finds the sea's sights and places: the first view, the map, and a kiosk's tour.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../system/harness.mjs";
import { afterPicture, inViewer, openViewer, placeOf, sharedBrowser, untilViewer } from "./browser.mjs";

const browser = await sharedBrowser();
const LEAST = { drawing: "fps=8&resolution=0.1", viewport: { width: 1100, height: 600 } };

/** Runs in the page: how many animals are in the picture, of one slot or of all. */
function countInView({ scene: { animals, clusters }, camera: { view } }, slot) {
  const sum = (table, weight) =>
    [...table.alpha.keys()]
      .filter((row) => table.alpha[row] > 0.5 && (slot ?? table.slot[row]) === table.slot[row])
      .filter((row) => table.x[row] > view.x && table.x[row] < view.x + view.width)
      .filter((row) => table.y[row] > view.y && table.y[row] < view.y + view.height)
      .reduce((total, row) => total + weight(row), 0);
  return sum(animals, () => 1) + sum(clusters, (row) => clusters.count[row]);
}

/** Runs in the page: the kind of bed under the camera, and how far down the picture it lies, from 0 to 1. */
function bedInView({ scene: { land }, camera: { x, view } }) {
  const kinds = ["", "", "", "reef", "kelp", "slope", "seamount", "plain", "vents"];
  const along = (x / land.width) * (land.y.length - 1);
  const [before, after] = [land.y[Math.floor(along)], land.y[Math.ceil(along)]];
  return { kind: kinds[land.bed[Math.round(along)]], down: (before + (after - before) * (along % 1) - view.y) / view.height };
}

async function assertOverBed(page, kind) {
  const bed = await inViewer(page, bedInView);
  assert.equal(bed.kind, kind);
  assert.ok(bed.down > 0.5 && bed.down < 1, `the ${kind} is ${bed.down} of the way down the picture`);
}

const namedInView = (page, name) => page.locator(".here", { hasText: name }).waitFor();

test("finding the way", async (t) => {
  const server = await startServer(t, { fish: 10000, args: ["--seed", 7], settings: { "director.enabled": false } });

  await t.test("the first view keeps up with a shoal, until the visitor acts", async (t) => {
    const page = await openViewer(t, browser, server, LEAST);
    const start = await placeOf(page);
    const { slot } = await untilViewer(page, ({ sightseeing }) => sightseeing.sight);
    await untilViewer(page, ({ camera }, from) => Math.hypot(camera.x - from.x, camera.y - from.y) > 150, start);
    assert.ok((await inViewer(page, countInView, slot)) > 100);

    await page.mouse.click(400, 250);
    const place = await placeOf(page);
    await server.ticks(30);
    assert.deepEqual(await placeOf(page), place);
    await page.keyboard.press("v");
    await untilViewer(page, ({ sightseeing, camera }) => sightseeing.sight && !camera.flying);
  });

  await server.command("pause");

  await t.test("the minimap's names are apart, and lead to their places", async (t) => {
    const page = await openViewer(t, browser, server, { ...LEAST, reducedMotion: "reduce" });
    const names = page.locator(".minimap .labels span");
    for (const [name, kind] of [["Coral reef", "reef"], ["Kelp forest", "kelp"], ["Seamount", "seamount"]]) {
      const { x, y, width, height } = await names.getByText(name).boundingBox();
      await page.mouse.click(x + width / 2, y + height / 2);
      await namedInView(page, name);
      await assertOverBed(page, kind);
    }
    const boxes = await names.evaluateAll((all) => all.map((name) => name.getBoundingClientRect().toJSON()));
    const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert.deepEqual(boxes.filter((one) => boxes.some((other) => meet(one, other))), []);

    await t.test("it is opaque just where there is land", async () => {
      const wrong = await inViewer(page, ({ scene: { land } }) => {
        const canvas = document.querySelector(".minimap canvas");
        const alphaAt = (x, y) => canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data[3];
        const points = [...land.y.keys()].slice(1, -1);
        const share = (wrongAt) => points.filter((index) => wrongAt(index / (land.y.length - 1), land.y[index] / land.height)).length / points.length;
        return { land: share((x, y) => alphaAt(x, (y + 1) / 2) < 255), water: share((x, y) => alphaAt(x, y / 2) === 255) };
      });
      assert.equal(wrong.land, 0);
      assert.ok(wrong.water < 0.3, "only a shoal may hide the water");
    });

    await t.test("a view sent into the land stays in the water", async () => {
      await inViewer(page, ({ camera, scene: { land } }) => {
        const reef = land.landmarks.find(({ place }) => place === 3);
        camera.jumpTo({ x: reef.x, y: land.height * 0.9, zoom: 3 });
      });
      assert.ok((await inViewer(page, bedInView)).down > 0.1);
    });

    await t.test("the keyboard reaches a place", async () => {
      await page.keyboard.press("Tab");
      await page.keyboard.press("m");
      const focused = page.locator(".places :focus", { hasText: "Kelp forest" });
      for (let presses = 0; presses < 12 && (await focused.count()) === 0; presses++) await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      await page.keyboard.press("Escape"); // on so low a screen the panel hides the minimap
      await namedInView(page, "Kelp forest");
      await assertOverBed(page, "kelp");
    });
  });

  await t.test("on a phone, the name under the map opens the places, in any language", async (t) => {
    const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, reducedMotion: "reduce" };
    const page = await openViewer(t, browser, server, { ...LEAST, ...phone });
    for (const [language, name, kind] of [["fr", "Mont sous-marin", "seamount"], ["es", "Bosque de algas", "kelp"]]) {
      await page.locator(".menu select").selectOption(language);
      await page.locator(".here").tap();
      await page.locator(".places .labels").getByText(name).waitFor();
      await page.locator(".destination", { hasText: name }).tap();
      await namedInView(page, name);
      await assertOverBed(page, kind);
      assert.ok(await page.locator(".here").evaluate((here) => here.scrollWidth <= here.clientWidth), `${name} is cut`);
    }
  });

  await t.test("a kiosk's tour", async (t) => {
    const page = await openViewer(t, browser, server, { ...LEAST, query: "kiosk&idle=1", reducedMotion: "reduce" });
    await untilViewer(page, ({ tour }) => tour.theme);

    await t.test("shows shoals and each kind of bed, and never the inside of the land", async () => {
      // In one task, so that the page's own clock cannot move the tour on between two looks.
      const stops = await page.evaluate(`Array.from({ length: 72 }, () => {
        const { tour, sightseeing } = shoal;
        tour.advance(60);
        return { theme: tour.theme, place: tour.place, sight: !!sightseeing.sight, bed: (${bedInView})(shoal) };
      })`);
      assert.ok(stops.filter(({ theme, sight }) => theme === "sight" && sight).length >= 20);
      const shown = stops.filter(({ theme, place, bed }) => theme === "place" && bed.kind === place && bed.down < 1);
      for (const kind of ["reef", "kelp", "slope", "seamount", "plain"]) assert.ok(shown.some(({ place }) => place === kind), kind);
      assert.deepEqual(stops.filter(({ bed }) => bed.down < 0.1), []);
    });

    await t.test("stays with a shoal, but leaves empty water", async () => {
      const staysFor = (seconds) => `(() => {
        const { tour, camera } = shoal;
        const course = camera.course;
        for (let second = 0; second < ${seconds}; second++) tour.advance(1);
        return camera.course === course;
      })()`;
      await inViewer(page, ({ tour }) => {
        do tour.advance(60);
        while (tour.theme !== "sight");
        // The test is its clock from here on.
        const advance = tour.advance.bind(tour);
        tour.advance = (seconds) => seconds === 1 && advance(seconds);
      });
      await untilViewer(page, `(viewer) => (${countInView})(viewer) > 100`);
      await page.locator(".caption", { hasText: /A shoal of [\d,]+/ }).waitFor();
      assert.equal(await page.evaluate(staysFor(5)), true);
      await inViewer(page, ({ camera }) => {
        camera.jumpTo({ x: camera.x, y: 0, zoom: 24 });
        camera.course = () => camera;
      });
      await afterPicture(page, () => true);
      assert.equal(await page.evaluate(staysFor(3)), false);
    });
  });
});
