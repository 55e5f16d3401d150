// Playing the past: from a card, the tree, the reel, a link and the kiosk's tour.
import assert from "node:assert/strict";
import { test } from "node:test";
import { atEnd, until } from "../system/harness.mjs";
import { inViewer, launchBrowser, openViewer, pixelsChanged, placeOf, seaPixels, stillPicture, untilViewer } from "./browser.mjs";
import { agedServer } from "./history.mjs";
import { buttonOf, NETWORK_NOISE, noticeOf, openPanel, showActions, signIn, startAfresh } from "./page.mjs";

const playing = (page) => untilViewer(page, ({ reel }) => reel.playback?.progress > 0 && reel.playback.clip);
/** Clips stop halfway until they are wound on, so that none ends by itself under a slow test. */
const holdClips = (page) =>
  inViewer(page, ({ reel }) => {
    const advance = reel.advance.bind(reel);
    reel.advance = (seconds, ...rest) => advance(reel.playback?.progress > 0.5 && reel.playback.progress < 0.9 ? 0 : seconds, ...rest);
  });
/** Winds the clip on to its last moment. */
const windOn = (page) =>
  inViewer(page, ({ reel, camera }) => {
    while (reel.playback.progress < 0.96) reel.playback.advance(0.4, camera.screen, false);
  });

test("clips", async (t) => {
  const browser = await launchBrowser();
  atEnd(t, () => browser.close());
  const { server } = await agedServer(t);
  const { clips } = await server.get("/api/clips?limit=1000");
  const birth = clips.findLast(({ kind }) => kind === "birth");
  const page = await openViewer(t, browser, server, { reducedMotion: "reduce", tolerated: NETWORK_NOISE });
  const screen = page.locator(".past-screen");
  await holdClips(page);

  await t.test("a card plays its species' birth, marked as the past, and returns to the present", async () => {
    await startAfresh(page, undefined, birth.species_id);
    await inViewer(page, ({ camera }) => camera.halt()); // or it could yet cut to the heart of its shoal
    const [present, place] = [await stillPicture(server, page), await placeOf(page)];
    await page.locator(".card .clip", { hasText: "The birth of a species" }).click();
    assert.equal((await playing(page)).id, birth.id);
    assert.match(await screen.innerText(), new RegExp(`^THE PAST\\s[^]*The birth of a species\\s+${birth.species}\\s+Back to the present`));
    assert.ok(!(await page.locator(".card").isVisible()) && !(await page.locator(".toolbar").isVisible()));
    const brood = ({ reel, camera }, id) => {
      const { scene } = reel.playback.advance(0, camera.screen, false);
      const rows = Array.from({ length: scene.animals.rows }, (_, row) => row);
      return rows.some((row) => scene.animals.alpha[row] > 0.5 && scene.species[scene.animals.slot[row]]?.id === id) && scene.tick;
    };
    const tick = await untilViewer(page, brood, birth.species_id);
    assert.ok(tick >= birth.tick && tick <= birth.tick + 720, `${tick}`);
    assert.ok(pixelsChanged(present, await seaPixels(page)) > present.length / 4 / 10);

    await inViewer(page, ({ tools }) => tools.choose("feed"));
    await page.mouse.click(400, 300);
    await page.keyboard.press("Enter");
    await buttonOf(screen, "Back to the present").click();
    await page.locator(".card h2", { hasText: birth.species }).waitFor();
    assert.deepEqual(await placeOf(page), place);
    await until("the present's picture", async () => pixelsChanged(present, await seaPixels(page)) < present.length / 4 / 100);
    assert.deepEqual((await server.get("/api/events?kind=feed")).events, [], "nothing done in the past reaches the present");
  });

  await t.test("its end, Escape and Back each return too, and leave the card open", async () => {
    for (const leave of [() => windOn(page), () => page.keyboard.press("Escape"), () => page.goBack()]) {
      await page.locator(".card .clip").first().click();
      await playing(page);
      await leave();
      await screen.waitFor({ state: "detached" });
      await page.locator(".card").waitFor();
      await until("the browser's history to follow", () => page.evaluate(() => !history.state.past));
    }
  });

  await t.test("the reel plays the day's best in order, and passes over one that is gone", async () => {
    await startAfresh(page);
    await openPanel(page, "clips");
    await page.route("**/api/recordings/*", (route) => route.fulfill({ status: 404, json: { error: { code: "not_found" } } }), { times: 1 });
    await buttonOf(page, "Watch the last day").click();
    await noticeOf(page, "That clip is no longer kept.").waitFor();
    await playing(page);
    const reel = await inViewer(page, ({ reel }) => ({ clips: reel.clips, index: reel.index }));
    assert.deepEqual([reel.clips.length, reel.index], [10, 1]);
    assert.deepEqual(reel.clips, [...reel.clips].sort((a, b) => a.tick - b.tick));
    assert.ok(reel.clips.some(({ merit }) => merit === Math.max(...clips.map((clip) => clip.merit))));
    await windOn(page);
    await untilViewer(page, ({ reel }) => reel.playback.clip === reel.clips[2]);
    await buttonOf(screen, "Next clip").click();
    await untilViewer(page, ({ reel }) => reel.playback.clip === reel.clips[3]);
    await page.keyboard.press("Escape");
    await page.locator(".panel.clips .clip .portrait.painted").first().waitFor();
  });

  await t.test("the tree plays the chosen species' clips", async () => {
    await startAfresh(page, "tree", birth.species_id);
    await page.locator(".tree button.watch:enabled").click();
    assert.equal((await playing(page)).id, birth.id);
    await page.keyboard.press("Escape");
    await page.locator(".panel.tree").waitFor();
  });

  await t.test("the operator's desk ends an event", async () => {
    await startAfresh(page, "operate");
    await signIn(page, server.token);
    await showActions(page);
    await server.command("event", { name: "eclipse" });
    await buttonOf(page, "End: eclipse").click();
    await until("the eclipse to end", async () => !(await server.get("/api/status")).events.some(({ name }) => name === "eclipse"));
  });

  await t.test("a link plays one on a phone, in the visitor's language", async (t) => {
    const phone = await openViewer(t, browser, server, { link: `clip=${birth.id}`, query: "lang=es", viewport: { width: 320, height: 568 }, tolerated: NETWORK_NOISE });
    await playing(phone);
    const back = await buttonOf(phone, "Volver al presente").boundingBox();
    assert.ok(back.x >= 0 && back.x + back.width <= 320 && back.y + back.height <= 568);
    await phone.evaluate(() => (location.hash = "clip=99999"));
    await noticeOf(phone, "Ese vídeo ya no se conserva.").waitFor();
  });

  await t.test("the kiosk's tour plays one, until a visitor comes", async (t) => {
    const kiosk = await openViewer(t, browser, server, { query: "kiosk&idle=1", reducedMotion: "reduce" });
    await untilViewer(kiosk, ({ tour, reel }) => (tour.theme && !reel.active ? void tour.advance(30) : reel.active));
    await playing(kiosk);
    await kiosk.locator(".past-badge").waitFor();
    await kiosk.mouse.click(400, 300);
    assert.equal(await inViewer(kiosk, ({ reel }) => reel.active), false);
  });
});
