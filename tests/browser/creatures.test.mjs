// A visitor's creature: the studio, its story, its name and the kiosk that forgets it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { test } from "node:test";
import { atEnd, until } from "../system/harness.mjs";
import { afterPicture, inViewer, openViewer, sharedBrowser, untilViewer } from "./browser.mjs";
import { buttonOf, NETWORK_NOISE, openPanel, signIn, visitSmallSea } from "./page.mjs";

const browser = await sharedBrowser();
const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
const MARKUP = "<img src=x> & <b>Bo</b>";

const ownCreatures = (page) => inViewer(page, ({ creatures }) => creatures.album.creatures);
const followed = ({ scene: { animals, species }, follower }) =>
  follower.following !== undefined && species[animals.slot[animals.find(follower.following)]]?.id;
const tile = (page, name) => buttonOf(page.locator(".tray"), name);

/** From the studio's first step to the panel of the visitor's creatures. Gives the new one. */
async function release(page, { typed, press = (control) => control.click() } = {}) {
  await press(page.locator(".go:visible"));
  if (typed) await page.locator(".typing input").fill(typed);
  await press(buttonOf(page, "Into the sea!"));
  await page.locator(".own-creature .qr").waitFor();
  return (await ownCreatures(page))[0];
}

/** Runs in the page. */
function withholdWebglAndSockets() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    if (kind !== "2d") throw new Error(`the page asked for ${kind}`);
    return getContext.call(this, kind, ...rest);
  };
  delete window.WebSocket;
}

/** The address of a proxy that serves `server` under /sea/, and nothing elsewhere. */
async function underPrefix(t, server) {
  const proxy = createServer((asked, answer) => {
    if (!asked.url.startsWith("/sea/")) return answer.writeHead(404).end();
    const onward = request(server.url + asked.url.slice(4), { method: asked.method, headers: asked.headers, agent: false });
    onward.on("response", (got) => got.pipe(answer.writeHead(got.statusCode, got.headers))).on("error", () => answer.destroy());
    asked.pipe(onward);
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  atEnd(t, () => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}/sea`;
}

test("on a phone, a child", async (t) => {
  // The design is random, and hunters can eat most of a brood within half a minute.
  const settings = { "clock.speed": 0.25 };
  const { server, page } = await visitSmallSea(t, browser, { ...PHONE, fish: 1000, settings, tolerated: NETWORK_NOISE });
  let made;

  await t.test("releases a pink creature within six taps", async () => {
    await page.evaluate(() => addEventListener("touchend", () => (window.taps = (window.taps ?? 0) + 1), { capture: true }));
    await buttonOf(page, "Make a creature").tap();
    await buttonOf(page, "Colour").tap();
    await tile(page, "Pink").tap();
    made = await release(page, { press: (control) => control.tap() });
    assert.equal(await page.evaluate(() => window.taps), 5);
    const species = await until("its species", async () => {
      const { status, json } = await server.request(`/api/species/${made.id}`);
      return status === 200 && json;
    });
    assert.deepEqual([species.origin, species.name], ["visitor", made.name]);
    assert.ok(Math.abs(species.first.hue - 0.9) < 0.05, `its hue is ${species.first.hue}`);
  });

  await t.test("sees its brood followed and marked", async () => {
    assert.equal(await untilViewer(page, followed), made.id);
    await until("marks", () => afterPicture(page, ({ creatures }) => creatures.advance().length > 1));
    await page.locator(".own-creature", { hasText: /\d+ swimming now/ }).waitFor();
  });

  await t.test("is taken back to it from far away", async () => {
    await inViewer(page, ({ camera, follower }) => {
      follower.stop();
      camera.jumpTo({ x: camera.x < camera.sea.width / 2 ? camera.sea.width : 0, y: 0, zoom: 8 });
    });
    await untilViewer(page, ({ creatures }) => !creatures.watching);
    await buttonOf(page, "Follow").tap();
    assert.equal(await untilViewer(page, followed), made.id);
    await buttonOf(page, "My creatures").tap();
  });

  const link = await page.getByRole("link", { name: "Its story" }).getAttribute("href");
  await server.stop();
  await server.start();

  await t.test("finds its story by the link after a restart, with no WebGL, and saves its portrait", async () => {
    await page.addInitScript(withholdWebglAndSockets);
    await page.goto(link);
    await page.getByRole("heading", { name: made.name }).waitFor();
    assert.match(await page.locator(".headline").textContent(), /^[1-9]\d* swimming now$/);
    assert.match(await page.locator(".storyPlaces").textContent(), /\d%/);
    assert.match(await page.locator(".storyFamily").textContent(), /its model/);
    const [download] = await Promise.all([page.waitForEvent("download"), buttonOf(page, "Save its portrait").tap()]);
    const picture = readFileSync(await download.path());
    assert.deepEqual([download.suggestedFilename(), picture.toString("latin1", 1, 4), picture.readUInt32BE(16)], [`${made.name}.png`, "PNG", 1600]);
  });

  await t.test("finds it listed without the link, and is told of a ticket that there is not", async () => {
    await page.goto(`${server.url}/story?creature=999`);
    await page.getByText("There is no such creature in this sea.").waitFor();
    assert.equal(await page.locator(".album a", { hasText: made.name }).getAttribute("href"), link);
  });

  await t.test("can read it behind a path prefix", async (t) => {
    const prefix = await underPrefix(t, server);
    const other = await browser.newPage();
    t.after(() => other.close());
    await other.goto(`${prefix}/story?creature=${made.creature}&lang=es`);
    await other.locator(".headline", { hasText: "nadando ahora" }).waitFor();
    assert.equal(await other.locator(".hero a").evaluate(({ href }) => href), `${prefix}/#species=${made.id}`);
  });
});

test("a typed name stays text, and nobody else sees it until the desk approves it", async (t) => {
  const { server, page } = await visitSmallSea(t, browser, { fish: 1000 });
  const other = await openViewer(t, browser, server, { drawing: "fps=4&resolution=0.1", reducedMotion: "reduce" });

  await openPanel(page, "lab");
  await page.locator(".offspring .adopt").first().click();
  const made = await release(page, { typed: MARKUP });
  assert.ok((await page.locator(".own-creature .typed").textContent()).includes(MARKUP));

  await other.locator(".news", { hasText: "Made by a visitor" }).click();
  await other.locator(".card", { hasText: "Made by a visitor" }).waitFor();
  assert.equal(await other.locator(".card h2").textContent(), made.name);
  assert.doesNotMatch(await other.locator("body").textContent(), /<img/);
  assert.deepEqual(await ownCreatures(other), []);

  await openPanel(page, "operate");
  await signIn(page, server.token);
  await buttonOf(page, "Names (1)").click();
  assert.equal(await page.locator(".waiting-name strong").textContent(), MARKUP);
  await buttonOf(page, "Approve").click();
  await page.getByText("No name is waiting.").waitFor();
  await other.locator(".card h2", { hasText: MARKUP }).waitFor();

  await other.goto(`${server.url}/story?creature=${made.creature}`);
  await other.locator("h1", { hasText: MARKUP }).waitFor();
  for (const shown of [page, other]) assert.equal(await shown.locator("img").count(), 0);
});

test("a kiosk", async (t) => {
  const { server, page } = await visitSmallSea(t, browser, {
    fish: 1000,
    query: "kiosk&allow=create&idle=4",
    settings: { "visitors.creature_slots": 1 },
  });
  // In the page, so that a busy machine cannot pass for a visitor who has gone.
  await page.evaluate(() => (window.finger = setInterval(() => document.body.dispatchEvent(new Event("touchmove", { bubbles: true })), 100)));

  await t.test("shows what a choice gains and costs", async () => {
    await buttonOf(page, "Make a creature").click();
    await tile(page, "Sardine").click();
    await buttonOf(page, "Body").click();
    await tile(page, "Fish").click();
    await page.locator(".go:enabled:text('Into the sea!')").waitFor({ state: "attached" });
    await tile(page, "Turtle").click();
    await page.locator(".rating.safety.gained").waitFor();
    await page.locator(".rating.speed.lost").waitFor();
  });

  await t.test("tells of the queue, goes to the brood when its turn comes, and links nowhere", async () => {
    assert.ok((await server.command("create", { x: "50%", y: "20%" })).ok);
    await release(page);
    assert.match(await page.locator(".own-creature .state").textContent(), /^Number 1 in the queue: about \d+ (minute|hour)/);
    await server.command("set", { key: "visitors.creature_slots", value: 8 });
    await page.locator(".own-creature", { hasText: "swimming now" }).waitFor();
    await untilViewer(page, ({ follower }) => follower.busy);
    assert.equal(await page.locator("a").count(), 0);
  });

  await t.test("stores nothing, and forgets the creature when it resets", async () => {
    assert.deepEqual([(await ownCreatures(page)).length, await page.evaluate(() => localStorage.length + sessionStorage.length)], [1, 0]);
    await page.evaluate(() => clearInterval(window.finger));
    await page.locator(".own-creature").waitFor({ state: "detached" });
    assert.deepEqual(await ownCreatures(page), []);
    assert.equal(await page.locator(".own").isVisible(), false);
  });

  await t.test("has no studio once the operator closes it", async () => {
    assert.equal(await page.locator(".make").isVisible(), true);
    await server.command("set", { key: "visitors.creatures", value: false });
    await page.locator(".make").waitFor({ state: "hidden" });
  });
});
