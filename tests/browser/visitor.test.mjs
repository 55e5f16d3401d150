// A visitor's tools and keys, and the browser's own buttons.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../system/harness.mjs";
import { centreOnAnimal, inViewer, placeOf, sharedBrowser, untilViewer } from "./browser.mjs";
import { buttonOf, noticeOf, openPanel, setHidden, visitSmallSea } from "./page.mjs";

const browser = await sharedBrowser();
const MIDDLE = [512, 300];

test("a visitor", async (t) => {
  const { server, page } = await visitSmallSea(t, browser, { fish: 2000, settings: { "visitors.refill": 1000 } });
  const commands = [];
  await page.exposeFunction("noteCommand", (name) => commands.push(name));
  await inViewer(page, ({ connection }) => {
    const send = connection.command.bind(connection);
    connection.command = (name, args) => (window.noteCommand(name), send(name, args));
  });
  const sent = (name, count) =>
    until(`${count} of ${name}`, () => commands.filter((command) => command === name).length === count);
  const leading = page.locator(".hint", { hasText: "where to go" });
  const takeLead = async () => {
    await server.command("pause");
    await centreOnAnimal(page);
    await buttonOf(page, "Lead").click();
    await page.mouse.click(...MIDDLE);
    await leading.waitFor();
  };

  await t.test("who feeds one spot again feeds, though a fish is there by then", async () => {
    await server.command("pause");
    await centreOnAnimal(page);
    const open = await inViewer(page, ({ scene: { animals }, camera }) =>
      Array.from({ length: 400 }, (_, index) => ({
        x: 312 + (index % 20) * 20,
        y: 100 + Math.floor(index / 20) * 20,
      })).find((point) => {
        const { x, y } = camera.toSea(point);
        return animals.x.every((at, row) => Math.hypot(at - x, animals.y[row] - y) > animals.length[row] * 0.6);
      }),
    );
    await page.mouse.click(open.x, open.y);
    await page.mouse.click(...MIDDLE);
    await sent("feed", 2);
    assert.equal(await inViewer(page, ({ selection }) => selection), undefined);
  });

  await t.test("who presses Enter uses the tool, not the button last clicked", async () => {
    await buttonOf(page, "Predator").click();
    await buttonOf(page, "Zoom in").click();
    await page.keyboard.press("Enter");
    await sent("predator", 1);
  });

  await t.test("who goes Back closes the tree, then the card, and stays in place", async () => {
    await inViewer(page, (viewer) => viewer.select(3));
    await openPanel(page, "tree");
    await page.locator(".tree").waitFor();
    await inViewer(page, ({ camera }) => camera.jumpTo({ x: 900, y: 700, zoom: 2 }));
    await page.waitForURL(/x=900/);
    await page.goBack();
    await page.locator(".tree").waitFor({ state: "detached" });
    await page.locator(".card").waitFor();
    await page.goBack();
    await page.locator(".card").waitFor({ state: "detached" });
    await page.waitForURL(/x=900/);
    assert.deepEqual(await placeOf(page), { x: 900, y: 700, zoom: 2 });
  });

  await t.test("who closes a panel leaves nothing for Back to undo", async () => {
    const entry = () => page.evaluate(() => navigation.currentEntry.index);
    const before = await entry();
    await openPanel(page, "help");
    await openPanel(page, "share");
    assert.equal(await entry(), before + 1);
    await page.keyboard.press("Escape");
    await until("the entry to go", async () => (await entry()) === before);
  });

  await t.test("who uses Tab is taken into a panel, and back to its button", async () => {
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
    await page.locator(".menu [data-panel=share]").focus();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    assert.equal(await focused(), "Close");
    await page.keyboard.press("Enter");
    assert.equal(await focused(), "Help");
  });

  await t.test("who taps where to go sees the leader swim there", async () => {
    await takeLead();
    const place = await inViewer(page, ({ camera: { x, y, sea } }) => ({ x: x + (x < sea.width / 2 ? 150 : -150), y }));
    await inViewer(page, ({ tools }, at) => tools.tap(at), place);
    await sent("steer-to", 1);
    await server.command("resume");
    await untilViewer(
      page,
      ({ lead, scene: { animals } }, { x, y }) =>
        Math.hypot(animals.x[animals.find(lead.animal)] - x, animals.y[animals.find(lead.animal)] - y) < 50,
      place,
    );
    await buttonOf(page, "Let go").click();
    await noticeOf(page, "You have let your fish go").waitFor();
  });

  await t.test("who leads in a quickened sea keeps the lead, until the server ends it", async () => {
    await takeLead();
    const { tick } = await server.get("/api/status");
    await server.command("speed", { factor: 4 });
    await server.command("resume");
    // Unrenewed, a lead lasts 600 ticks. A leader may also be eaten, which is no lapse.
    await until("700 ticks", async () => (await server.get("/api/status")).tick > tick + 700);
    await server.command("pause");
    await server.command("speed", { factor: 1 });
    assert.doesNotMatch((await inViewer(page, ({ toast }) => toast?.message)) ?? "", /its own way/);
    if (!(await leading.isVisible())) await takeLead();
    await server.command("set", { key: "visitors.role", value: "viewer" });
    await leading.waitFor({ state: "hidden" });
    await noticeOf(page, "visitors may only watch").waitFor();
    await server.command("set", { key: "visitors.role", value: "visitor" });
  });

  await t.test("who switches tabs is told that the lead is over", async () => {
    await takeLead();
    await setHidden(page, true);
    await setHidden(page, false);
    await noticeOf(page, "Your fish has gone its own way").waitFor();
    assert.equal(await leading.isVisible(), false);
  });

  await t.test("who chooses French is refused in French, with the true cause", async () => {
    await page.getByLabel("Language").selectOption("fr");
    await server.command("set", { key: "visitors.hunter_share", value: 0 });
    await buttonOf(page, "Prédateur").click();
    await page.mouse.click(...MIDDLE);
    await noticeOf(page, "La mer a déjà tous les chasseurs qu’elle peut nourrir.").waitFor();
  });

  await t.test("who follows an animal is told when it is gone", async () => {
    await centreOnAnimal(page);
    await inViewer(page, ({ follower, scene: { animals } }) => follower.follow(animals.alpha.indexOf(1)));
    await server.command("set", { key: "life.longevity", value: 0.1 });
    await server.command("set", { key: "life.metabolism", value: 10 });
    await server.command("set", { key: "life.food_growth", value: 0 });
    await server.command("speed", { factor: 20 });
    await server.command("resume");
    await noticeOf(page, "L’animal que vous suiviez a disparu").waitFor();
    await server.command("pause");
  });

  await t.test("who chooses Spanish still has it after a reload", async () => {
    await page.locator(".menu select").selectOption("es");
    await buttonOf(page, "Alimentar").waitFor();
    await page.reload();
    await buttonOf(page, "Alimentar").waitFor();
  });
});

test("a visitor who leads from far out is taken to the fish", async (t) => {
  const { page } = await visitSmallSea(t, browser, {
    fish: 20000,
    viewport: { width: 400, height: 300 },
    link: "x=4400&y=2500&zoom=0.001",
    settings: { "clock.paused": true },
  });
  await untilViewer(page, ({ scene: { animals, clusters } }) => clusters.held > 0 && !animals.alpha.some(Boolean));
  await page.keyboard.press("5");
  await page.mouse.click(200, 150);
  await page.locator(".hint", { hasText: "where to go" }).waitFor();
  await untilViewer(page, ({ lead, follower, camera }) => follower.following === lead.animal && camera.zoom > 0.5);
});
