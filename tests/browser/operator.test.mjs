// The operator's panel.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { temporaryFolder, until } from "../system/harness.mjs";
import { inViewer, sharedBrowser, untilViewer } from "./browser.mjs";
import {
  buttonOf,
  NETWORK_NOISE,
  noticeOf,
  openPanel,
  settingOf,
  showActions,
  showSettings,
  signIn,
  swipe,
  visitSmallSea,
} from "./page.mjs";

const browser = await sharedBrowser();

test("an operator", async (t) => {
  const file = join(temporaryFolder(), "shoal.ini");
  writeFileSync(file, "[life]\nmeal = 20\n");
  const { server, page } = await visitSmallSea(t, browser, {
    args: ["--config", file],
    fish: 2000,
    hasTouch: true,
    tolerated: NETWORK_NOISE,
    link: "x=500&y=200&zoom=2",
  });
  const becomes = (key, value) => until(`${key} to be ${value}`, async () => (await settingOf(server, key)) === value);
  const field = (name) => page.getByRole("textbox", { name, exact: true });
  const row = (name) => page.locator(".setting", { has: page.getByText(name, { exact: true }) });
  const enter = async (name, typed) => {
    await field(name).fill(typed);
    await page.keyboard.press("Enter");
  };
  const rocks = async () => (await server.get("/api/objects?kind=rock")).objects.length;
  const budget = "Points for one visitor";

  await t.test("signs in, after a wrong token", async () => {
    await openPanel(page, "operate");
    await signIn(page, "wrong");
    await page.getByText("That is not this sea’s token.").waitFor();
    await signIn(page, server.token);
    await showSettings(page);
  });

  await t.test("has a control for every live setting", async () => {
    const live = (await server.get("/api/settings")).settings.filter((setting) => setting.live);
    const shown = await page.locator(".setting > label").evaluateAll((labels) => labels.map(({ control }) => control.id));
    assert.deepEqual(shown.sort(), live.map(({ key }) => key).sort());
  });

  await t.test("nudges a slider a little, types a number, and resets it", async () => {
    await page.getByRole("slider", { name: budget }).press("ArrowRight");
    await becomes("visitors.budget", 40);
    await enter(budget, "1 200,5");
    await becomes("visitors.budget", 1200.5);
    await buttonOf(row(budget), "Reset to 30").click();
    await becomes("visitors.budget", 30);
    await until("the field to follow", async () => (await field(budget).inputValue()) === "30");
  });

  await t.test("is told why a value is refused, and sees the one that holds", async () => {
    for (const [typed, why] of [
      ["-4", "It must be from 0 to 1000000."],
      ["1,500", "Write a number, such as 30."],
    ]) {
      await enter(budget, typed);
      await row(budget).getByText(why).waitFor();
      assert.equal(await field(budget).inputValue(), "30");
    }
    assert.equal(await settingOf(server, "visitors.budget"), 30);
  });

  await t.test("scrolls with a finger that starts on a slider, which only a sideways drag moves", async () => {
    const slider = page.getByRole("slider", { name: budget });
    await slider.evaluate((input) => input.scrollIntoView({ block: "center" }));
    let { x, y } = await slider.boundingBox();
    await swipe(page, ...[0, 20, 50, 80, 80].map((up) => [[x + 280, y + 12 - up]]));
    await until("the panel to come to rest", async () => {
      const before = y;
      await server.ticks(10);
      ({ x, y } = await slider.boundingBox());
      return y === before;
    });
    assert.equal(await settingOf(server, "visitors.budget"), 30);
    await slider.evaluate((input) => input.scrollIntoView({ block: "center" }));
    ({ x, y } = await slider.boundingBox());
    await swipe(page, ...[160, 200, 260, 318].map((across) => [[x + across, y + 12]]));
    await becomes("visitors.budget", 300);
  });

  await t.test("sets the hours and the addresses, and may correct a refused text", async () => {
    await server.command("set", { key: "hours.night_speed", value: 1 });
    await enter("Open", "some days");
    await row("Open").getByRole("alert").filter({ hasText: "some" }).waitFor();
    await enter("Public address, for the QR code", "https://sea.example.org");
    await becomes("server.public_url", "https://sea.example.org");
    await enter("Other sites that may connect", "https://museum.example.org");
    await becomes("server.origins", "https://museum.example.org");
    assert.equal(await field("Open").inputValue(), "some days");
    await enter("Open", "09:00-18:00");
    await becomes("hours.open", "09:00-18:00");
    await enter("Open", "");
    await becomes("hours.open", "");
  });

  await t.test("is warned that the file will win again, and sees that it has", async () => {
    const meal = "Energy from a full meal";
    await enter(meal, "35");
    await row(meal).getByText("At the next start, the settings file makes it 20 again.").waitFor();
    await server.stop();
    await enter(meal, "50");
    await row(meal).getByText("The sea is out of reach.").waitFor();
    assert.equal(await field(meal).inputValue(), "35");
    await server.start();
    await until("the file's value", async () => (await field(meal).inputValue()) === "20");
  });

  await t.test("fires an event, places rocks until done, and removes just one", async () => {
    await showActions(page);
    await buttonOf(page, "eclipse").click();
    await page.locator(".news", { hasText: "eclipse" }).waitFor();
    const before = await rocks();
    await buttonOf(page, "rock").click();
    assert.equal(await buttonOf(page, "rock").getAttribute("aria-pressed"), "true");
    for (const x of [150, 450]) await page.mouse.click(x, 250);
    await until("two new rocks", async () => (await rocks()) === before + 2);
    await buttonOf(page, "Done").click();

    const placed = await inViewer(page, ({ camera }) => camera.toSea({ x: 150, y: 250 }));
    await untilViewer(
      page,
      ({ scene: { objects } }, { x }) => objects.x.some((at, row) => Math.abs(at - x) < 2 && objects.alpha[row] === 1),
      placed,
    );
    await buttonOf(page, "remove one").click();
    await page.mouse.click(150, 250);
    await noticeOf(page, "Removed: rock").waitFor();
    assert.equal(await rocks(), before + 1);
    assert.equal(await buttonOf(page, "remove one").getAttribute("aria-pressed"), "false");
  });

  await t.test("is left with nothing armed after Esc, or after closing the panel", async () => {
    const fed = async () => (await server.get("/api/events?kind=feed")).events.length;
    const before = await rocks();
    for (const leave of [() => page.keyboard.press("Escape"), () => buttonOf(page, "Close").click()]) {
      await buttonOf(page, "remove one").click();
      await page.locator(".hint", { hasText: "remove" }).waitFor();
      await leave();
      await page.locator(".hint", { hasText: "remove" }).waitFor({ state: "hidden" });
    }
    await page.mouse.click(450, 250);
    await until("a tap to feed or to open a card", async () => (await fed()) > 0 || page.locator(".card").isVisible());
    assert.equal(await rocks(), before);
  });

  await t.test("signs out", async () => {
    await openPanel(page, "operate");
    await buttonOf(page, "Sign out").click();
    await page.getByLabel("Operator token").waitFor();
  });
});
