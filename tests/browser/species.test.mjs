// From a fish to its card, the tree and the lab.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../system/harness.mjs";
import { centreOnAnimal, inViewer, sharedBrowser, visit } from "./browser.mjs";

const browser = await sharedBrowser();

test("meeting the species", async (t) => {
  const { server, page } = await visit(t, browser, { link: "x=1400&y=800&zoom=0.6" });
  const card = page.locator(".species-card");
  const click = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
  await server.command("pause");

  await t.test("a tap on a fish opens its card, which follows it and leads to its line in the tree", async () => {
    const { animal, species, name } = await centreOnAnimal(page);
    await page.mouse.click(512, 300);
    await card.getByRole("heading", { name }).waitFor();
    await click("Follow");
    assert.equal(await inViewer(page, ({ follower }) => follower.following), animal);
    const asked = page.waitForResponse(new RegExp(`/api/tree.*focus=${species}&`));
    await click("In the tree");
    assert.ok((await (await asked).json()).species.some(({ id }) => id === species));
    await page.locator(".tally", { hasText: /\d+ of \d+ species/ }).waitFor();
  });

  await t.test("the tree is searched, and its rows are tapped", async () => {
    await page.getByRole("combobox", { name: "Find a species" }).fill("octo");
    await page.locator(".matches").getByRole("option", { name: "Octopus" }).click();
    await card.getByRole("heading", { name: "Octopus" }).waitFor();
    await page.locator(".diagram > canvas").click({ position: { x: 300, y: 60 } });
    await card.getByRole("heading", { level: 2 }).filter({ hasNotText: "Octopus" }).waitFor();
    await click("Close", page.locator(".tree > header"));
  });

  await t.test("the lab breeds with the server's genetics, and leaves the world untouched", async () => {
    const before = await server.get("/api/status");
    await click("Lab");
    await page.getByLabel("First parent").selectOption("Shark");
    await page.getByLabel("Second parent").selectOption("Octopus");
    const shown = () => page.locator(".offspring small").allTextContents();
    for (const mutation of [0.9, 0.1]) {
      await page.getByRole("slider", { name: "Mutation" }).fill(String(mutation * 100));
      const { data } = await server.command("cross", {
        a: "Shark",
        b: "Octopus",
        mutation,
        drift: 0.05,
        count: 6,
        seed: 1,
      });
      const expected = data.children.map(({ divergence }) => `divergence ${Number(divergence.toFixed(2))}`);
      await until("the brood", async () => String(await shown()) === String(expected));
    }
    const after = await server.get("/api/status");
    assert.deepEqual([after.species_total, after.population], [before.species_total, before.population]);
    await page.keyboard.press("Escape");
  });

  await t.test("a link opens a species, whose name stays text", async () => {
    const name = "<img src=x onerror=alert(1)> é";
    assert.equal((await server.command("name", { species: "Crab", text: name })).ok, true);
    await page.evaluate((fragment) => (location.hash = fragment), `species=${encodeURIComponent(name)}`);
    await card.getByRole("heading", { name }).waitFor();
    assert.equal(await page.locator("img").count(), 0);
    await page.keyboard.press("Escape");
  });

  await t.test("a link opens even if the page rewrites its address before it hears of the link", async () => {
    await page.evaluate(() => {
      const place = location.href;
      location.hash = "species=Shark";
      history.replaceState(null, "", place);
    });
    await card.getByRole("heading", { name: "Shark", exact: true }).waitFor();
    await page.keyboard.press("Escape");
  });

  await t.test("the list has every living species, under a chart", async () => {
    await click("Species");
    await page.locator(".chart canvas").waitFor();
    assert.equal(await page.locator(".species-list button").count(), (await server.get("/api/status")).species_alive);
  });
});
