// Kiosks, walls and phones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../system/harness.mjs";
import {
  afterPicture,
  centreOnAnimal,
  inViewer,
  openViewer,
  pixelsChanged,
  placeOf,
  sharedBrowser,
  stillPicture,
  untilViewer,
  visit,
} from "./browser.mjs";

const browser = await sharedBrowser();

test("a kiosk has only the controls and keys allowed", async (t) => {
  const { server, page } = await visit(t, browser, { query: "kiosk&allow=card,lab&idle=3600" });
  await page.locator(".join .qr").waitFor();
  await page.locator(".legend .entry").first().waitFor();
  assert.deepEqual(await page.locator(".menu button, .tools button").allTextContents(), ["Lab"]);

  // An untouched kiosk soon sets off on its tour, which a touch ends.
  await page.keyboard.press("Shift");
  await inViewer(page, ({ camera }) => camera.jumpTo({ x: 1400, y: 800, zoom: 0.6 }));
  const before = await placeOf(page);
  for (const key of ["h", "t", "o", "p", "?", "0", "+", "3", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await page.mouse.click(500, 200);
  await page.mouse.wheel(0, -300);
  await page.mouse.down();
  await page.mouse.move(300, 300);
  await page.mouse.up();
  assert.equal(await page.locator(".panel, .debug").count(), 0);
  await server.ticks(70);
  assert.deepEqual(await placeOf(page), before);
  assert.deepEqual((await server.get("/api/events?source=visitor")).events, []);

  await page.keyboard.press("l");
  await page.locator(".lab").waitFor();
});

test("an idle kiosk closes what was left open and tours the sea until it is touched", async (t) => {
  const { page } = await visit(t, browser, { query: "kiosk&allow=help&idle=1", viewport: { width: 800, height: 400 } });
  await page.keyboard.press("?");
  await untilViewer(page, ({ panel, tour }) => !panel && tour.theme);
  const start = await placeOf(page);
  await untilViewer(
    page,
    ({ camera }, from) => Math.abs(camera.x - from.x) + Math.abs(camera.zoom - from.zoom) > 0.1,
    start,
  );
  const touched = (viewer) => window.dispatchEvent(new Event("pointerdown")) && viewer.tour.theme;
  assert.equal(await inViewer(page, touched), undefined);
});

test("two halves of a wall keep in step, and together show what one wide screen does", async (t) => {
  const screen = (query, width) => ({ query, viewport: { width, height: 160 }, drawing: "fps=10&resolution=1" });
  const { server, page: left } = await visit(t, browser, screen("wall=2x1&screen=1", 200));
  const right = await openViewer(t, browser, server, screen("wall=2x1&screen=2", 200));

  // The tick that each would show at one instant of the machine's clock.
  const lead = ({ scene }, now) => scene.tick - (performance.timeOrigin + now) * 0.06;
  await until("the halves to be within two ticks", async () => {
    const [first, second] = await Promise.all([left, right].map((page) => afterPicture(page, lead)));
    return Math.abs(first - second) < 2;
  });

  const wide = await openViewer(t, browser, server, screen("wall=1x1", 400));
  await until("the halves to match the whole", async () => {
    const [first, second, whole] = await Promise.all([left, right, wide].map((page) => stillPicture(server, page)));
    const row = (picture, index) => picture.subarray(index * 800, (index + 1) * 800);
    const joined = Buffer.concat(
      Array.from({ length: 160 }, (_, index) => [row(first, index), row(second, index)]).flat(),
    );
    assert.ok(pixelsChanged(first, second) > 3000);
    return pixelsChanged(joined, whole) < 400 * 160 * 0.01;
  });
});

test("on a phone everything fits, two fingers zoom and a tap opens a card", async (t) => {
  const viewport = { width: 360, height: 640 };
  const { server, page } = await visit(t, browser, {
    viewport,
    hasTouch: true,
    isMobile: true,
    link: "x=1400&y=800&zoom=0.5",
  });
  const overflowing = () =>
    page.$$eval("button, .map", (controls) =>
      controls
        .filter(
          (control) => control.getBoundingClientRect().right > innerWidth || control.getBoundingClientRect().left < 0,
        )
        .map(({ outerHTML }) => outerHTML),
    );
  const fingers = await page.context().newCDPSession(page);
  const touch = (type, ...xs) =>
    fingers.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 300, id })) });
  await touch("touchStart", 140, 200);
  await touch("touchMove", 120, 220);
  await touch("touchMove", 110, 230);
  await touch("touchEnd");
  await untilViewer(page, ({ camera }) => Math.abs(camera.zoom - 1) < 0.01);
  assert.deepEqual(await overflowing(), []);

  await server.command("pause");
  const { name } = await centreOnAnimal(page);
  await page.touchscreen.tap(180, 320);
  await page.locator(".card").getByRole("heading", { name }).waitFor();
  assert.deepEqual(await overflowing(), []);
});
