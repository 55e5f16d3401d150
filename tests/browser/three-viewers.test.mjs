// A browser, `shoal watch` and a client written with other libraries share one sea.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../system/harness.mjs";
import { PlainDecoder } from "../system/plain_decoder.mjs";
import { openWatch } from "../system/tmux.mjs";
import { inViewer, sharedBrowser, visit } from "./browser.mjs";

const browser = await sharedBrowser();
const PELLETS = 3;

test("three kinds of viewer watch three places, and food appears only for those who look there", async (t) => {
  const { server, page } = await visit(t, browser, {
    link: "x=300&y=250&zoom=2",
    settings: { "director.enabled": "off" },
  });
  await server.command("pause");
  const terminal = await openWatch(t, server, { args: "1400 900" });
  const client = await server.connect();
  const decoder = new PlainDecoder();
  client.on("frame", (frame) => decoder.apply(frame));
  client.view({ x: 2300, y: 100, width: 400, height: 300, pixels: 800 });
  await until("a first frame", () => client.frames > 0);
  assert.equal((await server.get("/api/status")).viewers, 3);

  // For the browser and the client, this is all that they hold, in view or not.
  const pelletsSeen = async () => ({
    browser: await inViewer(
      page,
      ({ scene: { food } }, kind) => food.alpha.filter((alpha, row) => alpha > 0 && food.kind[row] === kind).length,
      PELLETS,
    ),
    terminal: Number(/ (\d+) pellets? ·/.exec(await terminal.screen())?.[1] ?? 0),
    client: decoder.things("food").filter((piece) => piece.kind === PELLETS).length,
  });
  const expected = { browser: 0, terminal: 0, client: 0 };
  const meals = [
    ["browser", "300 250", 11],
    ["client", "2500 250", 23],
    ["terminal", "", 37],
  ];
  for (const [viewer, place, amount] of meals) {
    await terminal.enter(`:feed ${place} --amount ${amount}`);
    await until(`food for the ${viewer}`, async () => (await pelletsSeen())[viewer] >= amount);
    expected[viewer] = amount;
    assert.deepEqual(await pelletsSeen(), expected);
  }

  await terminal.enter(":watch 300 250");
  await terminal.shows(/ 11 pellets · 300, 250/);
  assert.deepEqual(await pelletsSeen(), { ...expected, terminal: 11 });
});
