// Makes the pictures in docs/images from real worlds. It takes some minutes.
// Usage: node tests/browser/pictures.mjs [creatures] [sea] [tree] [web] [clip] [kiosk] [north-sea] [studio]
import { join } from "node:path";
import { root, run, startServer, temporaryFolder, until } from "../system/harness.mjs";
import { afterPicture, inViewer, launchBrowser, openViewer, untilViewer } from "./browser.mjs";
import { openStudio } from "./studio.mjs";

const CROSSES = [
  ["Shark", "Octopus"],
  ["Whale", "Sardine"],
  ["Tang", "Turtle"],
  ["Crab", "Anglerfish"],
  ["Jellyfish", "Pufferfish"],
];
const SCREEN = {
  viewport: { width: 1600, height: 900 },
  drawing: "fps=0.5&resolution=1",
  watched: true,
  reducedMotion: "reduce",
};

const cleanUps = [];
const session = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
const browser = await launchBrowser();

async function pausedWorld(fish, age, ...settings) {
  const data = temporaryFolder();
  const args = [
    "simulate",
    "--data",
    data,
    "--fish",
    fish,
    "--seed",
    1,
    "--for",
    age,
    ...settings.flatMap((setting) => ["--set", setting]),
  ];
  const { status, stderr } = await run("shoald", args, { timeout: 0 });
  if (status !== 0) throw new Error(stderr);
  return startServer(session, {
    data,
    fish,
    args: settings.filter((setting) => setting.startsWith("exhibit.")).flatMap((setting) => ["--set", setting]),
    settings: { "clock.paused": true, "server.public_url": "https://shoal.example.org" },
  });
}

const save = (page, name) =>
  page.screenshot({ path: join(root, `docs/images/${name}.jpg`), quality: 86, timeout: 0, fullPage: true });

const portraitsPainted = (page) => page.waitForFunction(() => !document.querySelector(".portrait:not(.painted)"), null, { timeout: 300_000 });

async function saveViewer(page, name) {
  await inViewer(page, ({ connection }) => (connection.clock.paused = false)); // takes the notice away
  for (let picture = 0; picture < 5; picture++) await afterPicture(page, () => true);
  await save(page, name);
}

/** Runs in the page. */
function layOutSheet({ founders, families }) {
  document.body.style =
    "margin:0;padding:24px;background:linear-gradient(#0f6494,#061c40);color:#eaf6fb;font:italic 18px Georgia,serif";
  const grid = (columns, cells, height) => {
    const rows = document.body.appendChild(document.createElement("div"));
    rows.style = `display:grid;grid-template-columns:repeat(${columns},1fr);gap:14px;padding:12px 0 24px;text-align:center`;
    for (const { genome, hue, saturation, caption, wild } of cells) {
      const cell = rows.appendChild(document.createElement("div"));
      if (wild) cell.style = "background:#ffffff10;border-radius:16px;padding-bottom:6px";
      cell.append(
        window.portrait({ genes: genome, hue, saturation }, 1400 / columns - 30, height),
        document.createElement("br"),
        caption,
      );
    }
  };
  grid(4, founders, 170);
  grid(5, families, 130);
}

async function showPlace(server, place, query) {
  const page = await openViewer(session, browser, server, { ...SCREEN, query });
  await page.keyboard.press("Shift"); // or a kiosk would set off on its tour
  await untilViewer(page, ({ scene }) => scene.land);
  await inViewer(page, ({ sightseeing }, name) => sightseeing.visit(name, 0), place);
  return page;
}

let agedWorld;
const oldServer = async () => (agedWorld ??= await pausedWorld(2000, "3h", "sim.detail=tiered"));

/** Opens a panel on a world that is three hours old, and chooses the most numerous species that `suits`, if any. */
async function showHistory(panel, suits = () => false) {
  const server = await oldServer();
  const { species } = await server.get("/api/species?status=alive");
  const [chosen] = species.filter(suits).sort((a, b) => b.population - a.population);
  const page = await openViewer(session, browser, server, { ...SCREEN, drawing: "fps=2&resolution=0.1" });
  await inViewer(page, (viewer, id) => viewer.select(id), chosen?.id);
  await inViewer(page, (viewer, name) => viewer.show(name), panel);
  await page.locator(".knot, .lineage-list button").first().waitFor();
  await portraitsPainted(page);
  return page;
}

const PICTURES = {
  async creatures() {
    const server = await startServer(session, { fish: 200 });
    const { species } = await until("the founders", () =>
      server
        .get("/api/species?portraits=1&order=oldest&limit=16")
        .then((found) => found.species.length === 16 && found),
    );
    const founders = species.map((founder) => ({ ...founder, caption: founder.name }));
    const families = [];
    for (const [a, b] of CROSSES) {
      const { data } = await server.command("cross", { a, b, count: 3, seed: 1 });
      const [first, second] = [a, b].map((name) => founders.find((founder) => founder.name === name));
      families.push(first, ...data.children.map((child) => ({ ...child, caption: child.name, wild: true })), second);
    }
    const studio = await openStudio(browser, { viewport: { width: 1440, height: 600 } });
    await studio.evaluate(layOutSheet, { founders, families });
    await save(studio, "creatures");
  },

  async sea() {
    const day = await showPlace(await pausedWorld(100000, "1m", "director.enabled=off"), "reef");
    await saveViewer(day, "sea");
    await day.close();
  },

  async tree() {
    const page = await showHistory("tree", ({ parent_b }) => parent_b);
    await page.getByRole("button", { name: "All of time" }).click();
    await page.mouse.move(0, 0);
    await saveViewer(page, "tree");
    await page.close();
  },

  async web() {
    const page = await showHistory("web");
    await saveViewer(page, "food-web");
    await page.close();
  },

  async clip() {
    const server = await pausedWorld(4000, "20m", "sim.detail=tiered");
    const { clips } = await server.get("/api/clips?kind=birth&order=best");
    const past = await openViewer(session, browser, server, { ...SCREEN, link: `clip=${clips[0].id}`, ready: "body" });
    await past.waitForSelector(".past-screen .portrait.painted", { state: "attached", timeout: 0 });
    await inViewer(past, ({ reel, camera, connection }) => {
      connection.clock.paused = false; // takes the notice away
      while (reel.playback.progress < 0.25) reel.playback.advance(0.05, camera.screen, false);
    });
    await past.getByText("The sea is paused").waitFor({ state: "hidden", timeout: 0 });
    await afterPicture(past, () => true);
    await save(past, "clip");
    await past.close();
  },

  async kiosk() {
    const night = await pausedWorld(3000, "22m");
    const kiosk = await showPlace(night, "kelp", "kiosk&allow=move,feed,card,tree&lang=fr&idle=3600");
    await untilViewer(kiosk, ({ narrator }) => narrator.current?.subject);
    await portraitsPainted(kiosk);
    await saveViewer(kiosk, "kiosk");
    await kiosk.close();
  },

  async "north-sea"() {
    const exhibit = `exhibit.dir=${join(root, "deploy/exhibits/north-sea")}`;
    const server = await pausedWorld(4000, "1m", "director.enabled=off", exhibit);
    for (const [when, command] of [
      ["daily 11:00, 15:00", "feed 50% 10%"],
      ["sat 14:00", "event lightning-storm"],
    ])
      await server.command("programme-add", { when, command });
    const query = "kiosk&allow=move,feed,card,create,language&idle=3600";
    const kiosk = await openViewer(session, browser, server, { ...SCREEN, query });
    await kiosk.keyboard.press("Shift");
    await inViewer(kiosk, ({ follower, living }) => follower.seekSpecies(living.find(({ name }) => name === "Seal")));
    await untilViewer(kiosk, ({ narrator }) => narrator.current?.subject?.name === "Seal");
    await portraitsPainted(kiosk);
    await saveViewer(kiosk, "north-sea");
    await kiosk.close();
  },

  async studio() {
    const server = await startServer(session, { args: ["--seed", 1] });
    const query = "kiosk&allow=create&idle=3600";
    const page = await openViewer(session, browser, server, { ...SCREEN, query, watched: false, drawing: "fps=5&resolution=0.1" });
    await page.locator(".make").click();
    for (const name of ["Sardine", "Body", "Round", "Colour", "Orange", "Pattern", "Stripes", "Food", "Seaweed", "Fins", "Frilly", "Body"]) {
      await page.getByRole("button", { name, exact: true }).click();
      await page.locator(".step:last-child .go:enabled").waitFor({ state: "attached" });
    }
    await page.mouse.move(0, 0);
    await page.waitForFunction(() => !document.querySelector(".tray .portrait:not(.painted)"));
    await saveViewer(page, "studio");
  },
};

try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES)) await PICTURES[name]();
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
  await browser.close();
}
