// Open pages keep up with what changes at the server, and say when it fails them.
import { decode, encode } from "@msgpack/msgpack";
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../system/harness.mjs";
import { inViewer, openViewer, sharedBrowser, untilViewer } from "./browser.mjs";
import {
  buttonOf,
  NETWORK_NOISE,
  noticeOf,
  openPanel,
  showActions,
  showSettings,
  signIn,
  visitSmallSea,
} from "./page.mjs";

const browser = await sharedBrowser();
const valueIs = (field, expected) =>
  until(`a field to hold ${expected}`, async () => expected.test(await field.inputValue()));

test("under open pages", async (t) => {
  const { server, page } = await visitSmallSea(t, browser, { tolerated: NETWORK_NOISE, link: "x=500&y=300&zoom=2" });
  const kiosk = await openViewer(t, browser, server, {
    query: "kiosk&idle=3600",
    drawing: "fps=3&resolution=0.1",
    tolerated: NETWORK_NOISE,
  });
  const set = async (key, value) => assert.equal((await server.command("set", { key, value })).ok, true);

  await t.test("a new role takes the tools away and brings them back", async () => {
    await set("visitors.role", "viewer");
    await noticeOf(page, "visitors may only watch").waitFor();
    for (const open of [page, kiosk]) await buttonOf(open, "Feed").waitFor({ state: "hidden" });
    await kiosk.getByText("Scan to watch").waitFor();
    await set("visitors.role", "visitor");
    for (const open of [page, kiosk]) await buttonOf(open, "Feed").waitFor();
  });

  await t.test("a new public address reaches the kiosk's code and an open Share", async () => {
    const code = () => kiosk.locator(".join .qr path").getAttribute("d");
    const before = await code();
    await openPanel(page, "share");
    await set("server.public_url", "https://sea.example.org/");
    await valueIs(page.getByLabel("A link to this place"), /^https:\/\/sea\.example\.org\/#x=500&y=300/);
    await until("another code", async () => (await code()) !== before);
  });
  await kiosk.close();

  await t.test("Share follows the camera and the card", async () => {
    await inViewer(page, (viewer) => {
      viewer.show("share");
      viewer.camera.jumpTo({ x: 600, y: 320, zoom: 3 });
      viewer.select(5);
    });
    await valueIs(page.getByLabel("A link to this place"), /#x=600&y=320&zoom=3$/);
    await valueIs(page.getByLabel("A link to this species"), /#species=5$/);
    await inViewer(page, (viewer) => viewer.select());
  });

  await t.test("a setting changed elsewhere reaches the operator's panel and the overlay", async () => {
    await openPanel(page, "operate");
    await page.keyboard.press("h");
    await signIn(page, server.token);
    await showSettings(page);
    await set("steering.cohesion_radius", 47);
    await valueIs(page.getByRole("textbox", { name: "Cohesion radius" }), /^47$/);
    await page.locator(".debug pre", { hasText: "cohesion 47" }).waitFor();
    await page.keyboard.press("h");
    await showActions(page);
    await buttonOf(page, "Pause").click();
    await showSettings(page);
    await page.getByRole("switch", { name: "Paused", checked: true }).click();
    await noticeOf(page, "paused").waitFor({ state: "hidden" });
  });

  await t.test("a rename reaches the lab's lists", async () => {
    await openPanel(page, "lab");
    await page.locator(".offspring").first().waitFor();
    await server.command("name", { species: "Shark", text: "Bruce" });
    await page.getByLabel("First parent").getByRole("option", { name: "Bruce" }).waitFor({ state: "attached" });
  });

  await t.test("a frozen server gets a notice before the page gives it up", async () => {
    process.kill(server.pid, "SIGSTOP");
    try {
      // Not any notice: the word about the new role may still be up.
      await noticeOf(page, /not answering|Reconnecting/).waitFor();
      assert.equal(await page.locator(".notice").textContent(), "The sea is not answering…");
    } finally {
      process.kill(server.pid, "SIGCONT");
    }
    await noticeOf(page, "not answering").waitFor({ state: "hidden" });
  });

  await t.test("while the server is away the lab and the operator's panel say so, and then fill", async () => {
    await server.stop();
    await noticeOf(page, "Reconnecting").waitFor();
    await page.getByLabel("First parent").selectOption("Octopus");
    await page.locator(".lab").getByText("The sea is out of reach.").waitFor();
    assert.equal(await page.locator(".offspring").count(), 0);

    await openPanel(page, "operate");
    await page.locator(".operate").getByText("The sea is out of reach.").first().waitFor();
    await server.start();
    await buttonOf(page, "eclipse").waitFor();
    await showSettings(page);
  });
});

/** Reloads the page with all but a few looks held back, as a tight budget holds them. Gives a function that lets them go. */
async function reloadWithFewLooks(page, count) {
  const waiting = [];
  await page.routeWebSocket(/\/ws$/, (socket) =>
    socket.connectToServer().onMessage((bytes) => {
      const message = decode(bytes);
      if (message.type !== "frame") return socket.send(bytes);
      waiting.push(...(message.species ?? []));
      const species = waiting.splice(0, count);
      count -= species.length;
      socket.send(Buffer.from(encode({ ...message, species })));
    }),
  );
  await page.reload();
  return () => (count = Infinity);
}

test("species that were there before the page are not news, and one that arises is", async (t) => {
  const { server, page } = await visitSmallSea(t, browser, {
    viewport: { width: 800, height: 520 },
    fish: 2000,
    settings: { "evolution.speciation_seconds": 1, "clock.paused": true },
  });
  const announced = () => page.locator(".newsBorn strong").allTextContents();
  const shows = async (count) => {
    await untilViewer(page, (viewer, wanted) => viewer?.living.length === wanted, count);
    await inViewer(page, (viewer) => viewer.onChange());
  };
  const { species_alive: alive } = await server.get("/api/status");
  const sendTheRest = await reloadWithFewLooks(page, 3);
  await shows(3);
  sendTheRest();
  await shows(alive);
  assert.deepEqual(await announced(), []);

  await server.command("speed", { factor: 10 });
  await server.command("resume");
  const [name] = await until("news of a species", async () => (await announced()).length > 0 && announced());
  await until("its record", async () => (await server.request(`/api/species/${name}`)).json.id > alive);
});
