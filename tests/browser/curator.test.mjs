// A curator's exhibit: its name and languages on the pages, the desk's programme and tokens, and the counts of visits.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { exhibitFolder } from "../system/exhibit_files.mjs";
import { run, startServer, until } from "../system/harness.mjs";
import { inViewer, openViewer, sharedBrowser, untilViewer } from "./browser.mjs";
import { buttonOf, NETWORK_NOISE, openPanel, settingOf, signIn } from "./page.mjs";

const browser = await sharedBrowser();

const MARKUP = '<img src="x" onerror="top.ran=1"><script>top.ran=1</script>';
const TITLE = `Sea ${MARKUP}`;
const FILES = {
  "exhibit.ini": `title = ${TITLE}\nlogo = logo.svg\naccent = #000080\nlanguage = de-AT\nfallback = fr\n`,
  "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.ran=1"><script>top.ran=1</script></svg>',
  "texts/de-AT.ini": `[texts]\nlook = Schauen\nhintFeed = ${MARKUP}\n`,
  "texts/de.ini": `[texts]\nlook = Ansehen\nfeed = Füttern\n[founders]\nCod = Dorsch ${MARKUP}\n`,
  "texts/fr.ini": "title = La mer\n",
  "texts/he.ini": "[texts]\nlook = מבט\n",
  "founders/cod.ini": "name = Cod\nreplaces = Barracuda\n",
};

/** Runs in the page, and notes every title that it ever bears. */
function noteTitles() {
  window.titles = new Set();
  const note = () => window.titles.add(document.title).add(document.querySelector("body > header h1")?.textContent ?? "");
  new MutationObserver(note).observe(document, { subtree: true, childList: true });
}

test("an exhibit", async (t) => {
  const settings = { "director.enabled": false, "exhibit.dir": exhibitFolder(FILES) };
  const server = await startServer(t, { fish: 300, args: ["--seed", 7], settings, env: { TZ: "UTC" } });
  const screen = { viewport: { width: 800, height: 520 }, drawing: "fps=8&resolution=0.1", reducedMotion: "reduce" };
  const kiosk = await openViewer(t, browser, server, { ...screen, query: "kiosk&allow=feed,look,language&idle=3", script: noteTitles });
  const labelsOf = async (page) => (await page.locator(".tools button").allTextContents()).slice(0, 3);
  const assertNothingRan = async (page) =>
    assert.deepEqual(await page.evaluate(() => [window.ran, document.querySelectorAll("body script, img:not(.logo)").length]), [undefined, 0]);
  /** Feeds, which the server counts at once, and gives the visits that it has counted by then. */
  const visitsOnceFed = async (page, actions) => {
    await page.keyboard.press("Shift");
    await untilViewer(page, ({ connection }) => connection.online);
    await inViewer(page, (viewer) => viewer.command("feed", { x: "50%", y: "10%", amount: 1 }));
    return until(`${actions} actions to be counted`, () => {
      const query = "SELECT total(visits) AS visits, total(actions) AS actions FROM visits";
      const [counts] = JSON.parse(execFileSync("sqlite3", ["-readonly", "-json", join(server.data, "shoal.db"), query]));
      return counts.actions >= actions && counts;
    });
  };

  await t.test("gives a kiosk its title, logo and language, and their markup stays text", async () => {
    await kiosk.locator(".hint", { hasText: MARKUP }).waitFor();
    await kiosk.waitForFunction(() => document.querySelector(".masthead img.logo").naturalWidth === 9);
    assert.deepEqual([await kiosk.title(), await kiosk.locator(".masthead h1").textContent()], [TITLE, TITLE]);
    assert.deepEqual(await kiosk.evaluate(() => [...window.titles].filter((title) => title.includes("Shoal"))), []);
    assert.equal(await kiosk.getAttribute("html", "lang"), "de-AT");
    await assertNothingRan(kiosk);
  });

  await t.test("explains the picture in a sentence, which screen readers get too", async () => {
    await kiosk.waitForFunction(() => {
      const sentence = document.querySelector(".explanation[aria-live] p")?.textContent;
      return sentence && document.querySelector("#sea").ariaLabel.endsWith(sentence);
    });
  });

  await t.test("counts a kiosk's visit from a touch until it goes idle, and none while nobody is there", async () => {
    await untilViewer(kiosk, ({ tour }) => tour.theme);
    assert.deepEqual(await visitsOnceFed(kiosk, 1), { visits: 1, actions: 1 });
    await untilViewer(kiosk, ({ tour }) => tour.theme);
    assert.deepEqual(await visitsOnceFed(kiosk, 2), { visits: 2, actions: 2 });
  });

  const page = await openViewer(t, browser, server, { ...screen, locale: "ja-JP", tolerated: NETWORK_NOISE });
  const openedAt = Date.now();
  const speak = (tag) => page.locator(".menu select").selectOption(tag);
  const tab = (name) => buttonOf(page.locator(".tabs"), name).click();

  await t.test("falls back from a language to its base, and then to the exhibit's fallback", async () => {
    assert.deepEqual(await labelsOf(page), ["Schauen", "Füttern", "Prédateur"]);
    await speak("he");
    assert.deepEqual([await labelsOf(page), await page.getAttribute("html", "dir")], [["מבט", "Nourrir", "Prédateur"], "rtl"]);
    await speak("fr");
    assert.deepEqual([await page.title(), await page.getAttribute("html", "dir")], ["La mer", "ltr"]);
  });

  await t.test("translates a founder's name and finds it so, until it is renamed", async () => {
    await inViewer(page, (viewer) => viewer.select(1 + 14));
    await page.locator(".card").getByRole("heading", { name: "Requin" }).waitFor();
    await server.command("name", { species: "Shark", text: "Barracuda" });
    await server.command("name", { species: "Whale", text: "Shark" });
    await inViewer(page, (viewer) => viewer.select(1 + 15));
    await page.locator(".card").getByRole("heading", { name: "Shark" }).waitFor();
    await speak("de");
    await openPanel(page, "tree");
    await page.locator(".search input").fill("dorsch");
    await page.getByRole("option", { name: `Dorsch ${MARKUP}` }).waitFor();
    await assertNothingRan(page);
    await inViewer(page, (viewer) => (viewer.select(), viewer.show()));
    await speak("en");
  });

  await t.test("starts without the exhibit if that fails, takes it up later, and counts the reload as the same visit", async () => {
    await until("the visit to be long enough to count", () => Date.now() - openedAt > 2500);
    assert.equal((await visitsOnceFed(page, 3)).visits, 3);
    await page.route("**/api/exhibit", (route) => route.abort());
    await page.reload();
    await page.locator(".arrived .masthead h1", { hasText: "Shoal" }).waitFor();
    await page.unroute("**/api/exhibit");
    await page.locator(".masthead h1", { hasText: TITLE }).waitFor();
    assert.equal((await visitsOnceFed(page, 4)).visits, 3);
  });

  await t.test("takes a programme from the desk to the kiosk", async () => {
    await openPanel(page, "operate");
    await signIn(page, server.token);
    await tab("Programme");
    await buttonOf(page, "Add to the programme").click();
    await page.getByLabel("What").selectOption("Event");
    await page.getByLabel("Event", { exact: true }).selectOption("eclipse");
    await buttonOf(page, "On one date").click();
    await page.getByLabel("Date", { exact: true }).fill("2020-01-01");
    await page.getByLabel("Time", { exact: true }).fill("14:30");
    await buttonOf(page, "Add").click();
    await page.getByText("That time is past").waitFor();
    const day = new Date(Date.now() + 3 * 86400_000);
    await page.getByLabel("Date", { exact: true }).fill(day.toISOString().slice(0, 10));
    await buttonOf(page, "Add").click();
    const weekday = day.toLocaleDateString("de-AT", { weekday: "long", timeZone: "UTC" });
    await kiosk.locator(".announcement", { hasText: `Éclipse ${weekday} à 14:30` }).waitFor();

    await buttonOf(page, "Add to the programme").click();
    await page.getByLabel("Food", { exact: true }).selectOption("krill");
    await page.getByLabel("Where").selectOption("in the middle, near the surface");
    for (const name of ["Monday", "Sunday"]) await buttonOf(page, name).click();
    await buttonOf(page, "Another time").click();
    await page.getByLabel("Time", { exact: true }).last().fill("15:00");
    await buttonOf(page, "Add").click();
    const feeding = page.locator(".listed", { hasText: "Feeding · krill" });
    await feeding.getByText(/^Tue–Sat · 11:00\sAM, 3:00\sPM$/).waitFor();
    const entries = (await server.command("programme")).data.entries.map(({ when, command }) => `${when} ${command}`);
    assert.ok(entries.includes("tue-sat 11:00,15:00 feed 50% 10% --kind krill --amount 200"), String(entries));
    await buttonOf(feeding, "Remove").click();
    await buttonOf(feeding, "Really?").click({ delay: 400 });
    await feeding.waitFor({ state: "detached" });
  });

  const addIn = (seconds, command = "feed 50% 10%") =>
    server.command("programme-add", { when: new Date(Date.now() + seconds * 1000).toISOString().slice(0, 19).replace("T", " "), command });

  await t.test("counts down to a show, which an idle kiosk goes to watch", async () => {
    await untilViewer(kiosk, ({ tour }) => tour.theme);
    await addIn(300);
    await kiosk.locator(".announcement strong", { hasText: /^Nourrissage dans [3-5]:\d\d$/ }).waitFor();
    await until("the kiosk to set off", async () => {
      await addIn(3);
      await server.ticks(30);
      return inViewer(kiosk, ({ tour }) => tour.theme === "show");
    });
    await kiosk.locator(".announcement strong", { hasText: "c’est parti" }).waitFor();
    await kiosk.close();
  });

  await t.test("says in the page's language why a command of the programme is refused", async () => {
    await speak("fr");
    await tab("Programme");
    await buttonOf(page, "Ajouter au programme").click();
    await page.locator(".programme select").first().selectOption("");
    await page.getByPlaceholder("preset tight").fill("predator 50% 50% --species nessie");
    await buttonOf(page, "Ajouter").click();
    await page.getByText("Le programme ne peut pas lancer cette commande. Cette espèce ne vit pas dans cette mer.", { exact: true }).waitFor();
    await until("an entry that is to fail", async () => (await addIn(2, "cancel eclipse")).ok);
    await page.locator(".listed .warning", { hasText: /^Échec la dernière fois\s: Cet événement est déjà terminé\.$/ }).first().waitFor();
    await speak("en");
  });

  await t.test("keeps oil spills from the director", async () => {
    await tab("Settings");
    await page.getByText("Director", { exact: true }).click();
    await page.getByLabel("oil spill").uncheck();
    await until("the setting", async () => (await settingOf(server, "director.events")) === "all except oil-spill");
    await server.command("set", { key: "director.events", value: "Oil Spill" });
    await page.locator(".event-choices input[value=eclipse]:not(:checked)").waitFor();
    assert.equal(await page.getByLabel("oil spill").isChecked(), true);
  });

  await t.test("makes a token for staff, whose desk has only what they may do", async () => {
    await tab("Tokens");
    await page.getByLabel("Who it is for").fill("Front desk");
    await page.keyboard.press("Enter");
    const token = await page.getByLabel("The new token").inputValue();
    await page.locator(".listed", { hasText: "Front desk" }).waitFor();
    await buttonOf(page, "Sign out").click();
    await signIn(page, token);
    await buttonOf(page, "eclipse").click();
    await until("the event", async () => (await server.get("/api/events?source=staff")).events.some(({ actor }) => actor === "Front desk"));
    assert.deepEqual(await page.locator(".tabs button").allTextContents(), ["Actions", "Names", "Programme"]);
    assert.equal(await page.locator(".operate button", { hasText: /^(Pause|rock|tight|Remove|Add to the programme)$/ }).count(), 0);
  });

  await t.test("lets staff save a design as a founder that the server accepts", async () => {
    await inViewer(page, (viewer) => viewer.show("create"));
    await buttonOf(page, "Ready!").click();
    await page.getByLabel("Its name as a founder").fill("Grüner Knurrhahn");
    const [saved] = await Promise.all([page.waitForEvent("download"), buttonOf(page, "Save as a founder").click()]);
    assert.equal(saved.suggestedFilename(), "gruner-knurrhahn.ini");
    const founder = readFileSync(await saved.path(), "utf8");
    assert.match(founder, /^name = Grüner Knurrhahn$/m);
    const folder = exhibitFolder({ "exhibit.ini": "title = A sea\n", [`founders/${saved.suggestedFilename()}`]: founder });
    const { status, stderr } = await run("shoald", ["config", "--set", `exhibit.dir=${folder}`]);
    assert.equal(status, 0, stderr);
  });

  await t.test("closes the desk when its token is revoked, and forgets the token", async () => {
    await inViewer(page, (viewer) => viewer.show("operate"));
    await server.command("token-revoke", { name: "Front desk" });
    await page.getByText("This token has been revoked.").waitFor();
    assert.deepEqual([await page.locator(".tabs").count(), await page.evaluate(() => sessionStorage.getItem("shoal.token"))], [0, null]);
  });

  await t.test("names the story page and a wall", async () => {
    for (const [address, title] of [["story?lang=de", ".brand"], [`?wall=2x1&${screen.drawing}`, ".masthead"]]) {
      await page.goto(`${server.url}/${address}`);
      await page.locator(title, { hasText: TITLE, has: page.locator(".logo") }).waitFor();
      await assertNothingRan(page);
    }
    assert.equal(await page.getAttribute("html", "lang"), "de-AT");
  });
});
