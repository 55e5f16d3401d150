// Watching the sea and acting on it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../system/harness.mjs";
import {
  centreOnAnimal,
  inViewer,
  openViewer,
  pixelsChanged,
  placeOf,
  seaPixels,
  sharedBrowser,
  stillPicture,
  untilViewer,
  visit,
} from "./browser.mjs";

const browser = await sharedBrowser();
const PELLETS = 3;
const close = (actual, expected, slack) =>
  assert.ok(Math.abs(actual - expected) <= slack, `${actual} is not about ${expected}`);

const pelletsNear = ({ scene: { food } }, { x, y, kind }) =>
  food.alpha.some(
    (alpha, row) => alpha > 0 && food.kind[row] === kind && Math.hypot(food.x[row] - x, food.y[row] - y) < 150,
  );

test("two pages share one world: food dropped on one shows on the other", async (t) => {
  const link = "x=1400&y=500&zoom=0.6";
  const { server, page } = await visit(t, browser, { link });
  const other = await openViewer(t, browser, server, { link });
  const before = await stillPicture(server, other);
  const sought = { x: 1400, y: 500, kind: PELLETS };
  assert.equal(await inViewer(other, pelletsNear, sought), false);
  await page.mouse.click(512, 300);
  await untilViewer(other, pelletsNear, sought);
  await until("the food to be drawn", async () => pixelsChanged(before, await seaPixels(other)) > 3);
  assert.equal((await server.get("/api/status")).viewers, 2);
});

test("a visitor's hands", async (t) => {
  const { server, page } = await visit(t, browser, {
    link: "x=1400&y=800&zoom=2",
    reducedMotion: "reduce",
    settings: { "visitors.budget": 25 },
  });

  await t.test("a drag pans, and the address follows", async () => {
    await page.mouse.move(600, 300);
    await page.mouse.down();
    await page.mouse.move(400, 240, { steps: 2 });
    await page.mouse.up();
    assert.deepEqual(await placeOf(page), { x: 1500, y: 830, zoom: 2 });
    await page.waitForURL(/#x=1500&y=830&zoom=2$/);
  });

  await t.test("the wheel zooms about the pointer", async () => {
    const underPointer = () => inViewer(page, ({ camera }) => camera.toSea({ x: 400, y: 240 }).x);
    const before = await underPointer();
    await page.mouse.wheel(0, -300);
    await untilViewer(page, ({ camera }) => camera.zoom > 3);
    close(await underPointer(), before, 0.5);
  });

  await t.test("the minimap and the keys move the camera", async () => {
    const map = await page.locator(".map").boundingBox();
    await page.locator(".map").click({ position: { x: map.width / 4, y: 4 } });
    const { x } = await placeOf(page);
    close(x / (await inViewer(page, ({ camera }) => camera.sea.width)), 0.25, 0.01);
    await page.keyboard.down("ArrowRight");
    await untilViewer(page, ({ camera }, from) => camera.x > from + 10, x);
    await page.keyboard.up("ArrowRight");
    await page.keyboard.press("0");
    await untilViewer(page, ({ camera }) => camera.view.width >= camera.sea.width - 1);
  });

  await t.test("H shows the debug overlay with the server's phase times", async () => {
    await page.keyboard.press("h");
    await page.locator(".debug pre", { hasText: /kB\/s[^]*flocking +\d/ }).waitFor();
    await page.keyboard.press("h");
    await page.locator(".debug").waitFor({ state: "detached" });
  });

  await t.test("a leader swims where W, A, S and D say", async () => {
    await server.command("pause");
    await centreOnAnimal(page);
    await page.keyboard.press("5");
    await page.mouse.click(512, 300);
    await untilViewer(page, ({ lead }) => lead.animal !== undefined);
    await server.command("resume");
    for (const [key, sign] of [
      ["a", -1],
      ["d", 1],
    ]) {
      await page.keyboard.down(key);
      await untilViewer(
        page,
        ({ lead, scene: { animals } }, way) => animals.vx[animals.find(lead.animal)] * way > 0.4,
        sign,
      );
      await page.keyboard.up(key);
    }
  });

  await t.test("predators are released until the budget is spent, which is said kindly", async () => {
    await page.getByRole("button", { name: "Predator" }).click();
    for (let click = 0; click < 5; click++) await page.mouse.click(300 + click * 40, 200);
    await page
      .getByRole("status")
      .filter({ hasText: /Let the sea catch its breath for \d+ s/ })
      .waitFor();
    assert.ok((await server.get("/api/events?kind=predator&source=visitor")).events.length > 0);
  });
});
