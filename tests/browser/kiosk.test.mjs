// What a kiosk offers, and how it tells a visitor from nobody.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../system/harness.mjs";
import { afterPicture, inViewer, placeOf, sharedBrowser, untilViewer } from "./browser.mjs";
import { openPanel, signIn, visitSmallSea } from "./page.mjs";

const browser = await sharedBrowser();

test("a kiosk with one tool has it in hand, and names nothing else", async (t) => {
  const { server, page } = await visitSmallSea(t, browser, {
    query: "kiosk&allow=Help, predator, preadtor&idle=1 h",
    settings: { "visitors.hunter_share": 1 },
    // On a slow machine this notice has gone by the time the sea arrives.
    ready: ".notice:has-text('The address has “preadtor”. Did you mean “predator”?')",
  });
  await page.waitForSelector(".arrived", { state: "attached" });
  assert.equal(await page.locator(".hint").textContent(), "Tap to release a hunter");
  await page.mouse.click(400, 200);
  await until("a hunter", async () => (await server.get("/api/events?kind=predator&source=visitor")).events.length);
  await openPanel(page, "help");
  assert.doesNotMatch(await page.locator(".help").textContent(), /Drag|zoom|Move|food|meet/i);
});

test("a kiosk's visitor", async (t) => {
  const { server, page } = await visitSmallSea(t, browser, {
    query: "kiosk&allow=move,operate,language&idle=2",
    reducedMotion: "no-preference",
    fish: 2000,
  });
  const panel = page.locator(".operate");

  await t.test("stops the tour's flight with a touch", async () => {
    await untilViewer(page, ({ camera }) => camera.flying);
    await page.keyboard.press("Shift");
    const place = await placeOf(page);
    assert.equal(await inViewer(page, ({ camera }) => camera.flying), false);
    await afterPicture(page, () => true);
    assert.deepEqual(await placeOf(page), place);
  });

  await t.test("is not taken for gone while a finger moves", async () => {
    // In the page, so that a busy machine cannot leave a gap between two moves.
    await page.evaluate(() => {
      const move = () => {
        document.body.dispatchEvent(new PointerEvent("pointermove", { bubbles: true, pointerType: "touch" }));
        window.finger = requestAnimationFrame(move);
      };
      move();
    });
    await openPanel(page, "operate");
    await signIn(page, "wrong");
    await page.getByText("That is not this sea’s token.").waitFor();
    await page.getByLabel("Language").selectOption("es");
    await server.ticks(3 * 60);
    assert.equal(await panel.isVisible(), true);
  });

  await t.test("leaves neither a wrong token's message nor a language to the next", async () => {
    await page.evaluate(() => cancelAnimationFrame(window.finger));
    await panel.waitFor({ state: "detached" });
    await page.keyboard.press("o");
    assert.doesNotMatch(await panel.textContent(), /That is not|Ese no/);
    assert.deepEqual(await page.evaluate(() => [document.documentElement.lang, localStorage.length]), ["en", 0]);
  });
});
