// The page's address as people type it, the tables of its texts, and the values of its settings. These modules need no browser.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { root, run, startServer, temporaryFolder, until } from "../system/harness.mjs";
import { load } from "./modules.mjs";

const { readOptions } = await load("options.ts");
const server = await startServer({ after }, { fish: 200 });

test("a query as people type it gives the clean one's options", () => {
  const forms = {
    "kiosk&allow=move,feed,card": [
      "kiosk&allow=move, feed, card",
      "kiosk&allow=move,%20feed,%20card,",
      "kiosk&allow=move+feed+card",
      "Kiosk&Allow=Move;FEED;look",
      'kiosk=yes&allow="move,feed,card"',
      "kiosk&allow=move&allow=feed&allow=card",
      "kiosk&amp;allow=move,feed,card",
      "kiosk?allow=move|feed|card",
      "kiosk=1&utm_source=newsletter",
    ],
    "kiosk&allow=": ["kiosk&allow=none"],
    "": ["kiosk=0", "kiosk=false", "kiosk=off", "lang=", "fps="],
    "kiosk&idle=120": ["kiosk&idle=2m", "kiosk&idle=2 min", "kiosk&idle=120s", "kiosk&idle=2 Minutes"],
    "wall=3x2&screen=5": ["wall=3X2&screen=5", "wall=3 × 2&screen=05", "wall=3*2&screen= 5"],
    "lang=fr": ["lang=FR", "lang=fr-CA", "lang=fr_FR.UTF-8", "lang=Français", "lang=french"],
    "resolution=0.5": ["resolution=0,5", "resolution=.5", "resolution=50%", "resolution=0.5x"],
    "budget=4000&fps=30": ["budget=4 000&fps=30fps", "budget=4MB&fps=30 Hz", "budget=4000 kB/s&fps=30"],
  };
  for (const [clean, typed] of Object.entries(forms)) {
    const expected = readOptions(`?${clean}`);
    for (const query of typed) assert.deepEqual(readOptions(`?${query}`), expected, query);
    assert.deepEqual(expected.complaints, []);
  }
  const { features, idleSeconds, language, resolution } = readOptions(
    "?kiosk&allow=lab, tree&idle=2m&lang=es&resolution=0,5",
  );
  assert.deepEqual([[...features], idleSeconds, language, resolution], [["lab", "tree"], 120, "es", 0.5]);
});

test("a query that cannot be taken as written gets a complaint that names the cause", () => {
  for (const [query, ...complaint] of [
    ["kisok", "addressMisspelt", "kisok", "kiosk"],
    ["kiosk&allow=move,cards", "addressMisspelt", "cards", "card"],
    ["kiosk&allow=fishing", "addressNoFeature", "fishing"],
    ["kiosk=perhaps", "addressUnreadable", "kiosk", "perhaps", "on"],
    ["allow=move", "addressNeeds", "allow", "kiosk"],
    ["lang=estonian", "addressUnreadable", "lang", "estonian", "fr"],
    ["budget=4,000", "addressUnreadable", "budget", "4,000", "4000"],
    ["kiosk&idle=2 days", "addressUnreadable", "idle", "2 days", "45"],
    ["wall=3", "addressUnreadable", "wall", "3", "3x2"],
    ["wall=3x1&screen=0", "addressOutOfRange", "screen", "1", "3"],
    ["fps=30&fps=60", "addressRepeated", "fps", "30"],
  ])
    assert.deepEqual(readOptions(`?${query}`).complaints, [complaint], query);
  assert.equal(readOptions("?kiosk=perhaps").kiosk, true);
});

test("a link may give a place in percent, and is told of a slip", async () => {
  const { readLink } = await load("link.ts");
  const read = (fragment) => readLink(fragment, { width: 2000, height: 1000 });
  assert.deepEqual(read("#X=50%&y=25 %&zoom=1,5"), { x: 1000, y: 250, zoom: 1.5, species: undefined, clip: undefined, complaints: [] });
  assert.deepEqual(read("#specie=Shark").complaints, [["addressMisspelt", "specie", "species"]]);
});

test("a story's link keeps its prefix, and survives the full stop of a message", async () => {
  const { readTicket, storyAddress } = await load("link.ts");
  for (const page of ["sea", "sea/", "sea/?kiosk#x=1", "sea/story?creature=2"])
    assert.equal(storyAddress(`https://example.org/${page}`, 17), "https://example.org/sea/story?creature=17");
  assert.deepEqual(["?creature=17.", "?lang=fr&Creature=17", "?creature=x", ""].map(readTicket), [17, 17, undefined, undefined]);
});

test("any mix of signs and digits is read without throwing, into options within their ranges", () => {
  const pieces = "kiosk allow idle wall screen budget fps resolution = = & & , . x % - 0 1 9 e 99 __proto__ ? +".split(
    " ",
  );
  let state = 1;
  const piece = () => pieces[(state = (state * 16807) % 2147483647) % pieces.length];
  for (let round = 0; round < 5000; round++) {
    const query = Array.from({ length: 10 }, piece).join("");
    const { idleSeconds, resolution = 1, framesPerSecond = 1, wall } = readOptions(query);
    assert.ok(idleSeconds >= 1 && resolution >= 0.1 && resolution <= 4 && framesPerSecond >= 0.1, query);
    assert.ok(!wall || (wall.column < wall.columns && wall.row < wall.rows), query);
  }
});

test("no two tables of texts share a key, and each language has the same blanks", async () => {
  const seen = new Set();
  const files = readdirSync(join(root, "client/web/src/texts")).filter((name) => name !== "languages.ts");
  for (const file of files) {
    const [table] = Object.values(await load(`texts/${file}`));
    for (const [key, row] of Object.entries(table)) {
      assert.ok(!seen.has(key), `${key} is repeated in ${file}`);
      seen.add(key);
      assert.equal(new Set(row.map((text) => String(text.match(/\{\d\}/g)?.sort()))).size, 1, key);
    }
  }
});

test("every live setting has a name, and a slider that never leaps", async () => {
  const [{ SETTING_TEXTS }, { sliderStops }] = [
    await load("texts/settings.ts"),
    await load("ui/operator/slider-stops.ts"),
  ];
  const { settings } = await server.get("/api/settings");
  const live = settings.filter((setting) => setting.live);
  assert.deepEqual(
    live.map(({ key }) => key).filter((key) => !SETTING_TEXTS[key]),
    [],
  );
  for (const setting of live.filter(({ value }) => typeof value === "number")) {
    const { key, least, most, type } = setting;
    for (const value of [setting.default, least, most]) {
      const stops = sliderStops({ ...setting, value });
      assert.ok(stops.includes(value) && stops.length > 8 && stops[0] >= least && stops.at(-1) <= most, key);
      assert.ok(type !== "whole" || stops.every(Number.isInteger), key);
    }
    const stops = sliderStops(setting);
    const at = stops.indexOf(setting.default);
    for (const next of [stops[at - 1], stops[at + 1]].filter((stop) => stop !== undefined))
      assert.ok(Math.abs(next - setting.default) <= Math.max(setting.default * 0.4, 0.1), `${key} leaps to ${next}`);
  }
});

test("the template holds every text and is accepted as it is, and the example's German has each that a page shows", async () => {
  const keysIn = (file) => file.split("[texts]")[1].split("[founders]")[0].match(/^[^#\n][^=\n]*(?= = )/gm).sort();
  const keys = Object.keys(await server.get("/texts.json")).sort();
  const { text: template } = await server.request("/texts/en.ini");
  assert.deepEqual(keysIn(template), keys);

  const folder = temporaryFolder();
  cpSync(join(root, "deploy/exhibits/north-sea"), folder, { recursive: true });
  writeFileSync(join(folder, "texts/nl.ini"), template);
  const { status, stderr } = await run("shoald", ["config", "--set", `exhibit.dir=${folder}`]);
  assert.equal(status, 0, stderr);
  const german = keysIn(readFileSync(join(folder, "texts/de.ini"), "utf8"));
  assert.deepEqual(keys.filter((key) => !german.includes(key)), []);
});

test("the table of founders' names is in the order of their ids", async () => {
  const { FOUNDER_NAMES } = await load("texts/founders.ts");
  const species = await until("the founders", async () => {
    const found = (await server.get("/api/species?order=oldest&limit=16")).species;
    return found.length === 16 && found;
  });
  assert.deepEqual(species.map(({ id, name }) => [id, name]), Object.keys(FOUNDER_NAMES).map((name, slot) => [slot + 1, name]));
});

test("any set of the director's events is written so that the server takes it, and reads back", async () => {
  const { writeEventSet } = await load("ui/operator/event-set.ts");
  const all = (await server.get("/api/catalog")).events.map(({ name }) => name);
  const allowedBy = async (value) => (await server.command("set", { key: "director.events", value })).data.settings[0].events;
  // Where the two ways to say it are nearest in length, both are at their longest.
  for (const order of [all, [...all].sort((a, b) => a.length - b.length), [...all].sort((a, b) => b.length - a.length)]) {
    for (let count = 0; count <= all.length; count++) {
      const allowed = all.filter((name) => order.indexOf(name) < count);
      const value = writeEventSet(allowed, all);
      assert.ok(value.length <= 255, value);
      if (count % 17 === 0) assert.deepEqual(await allowedBy(value), allowed, value);
    }
  }
  const butOil = all.filter((name) => name !== "oil-spill");
  for (const typed of ["All but Oil Spill", "-oil_spill", "no oil-spill"]) assert.deepEqual(await allowedBy(typed), butOil, typed);
});

test("any accent is made legible on the panels, and one that is legible already is left alone", async () => {
  const { fromHex, legibleOn } = await load("art/colour.ts");
  const luminance = (colour) =>
    colour.reduce((sum, part, at) => sum + [0.2126, 0.7152, 0.0722][at] * (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4), 0);
  const ground = fromHex(0x1d4062);
  for (const accent of [0x000000, 0x000080, 0x0000ff, 0x8b0000, 0x014421, 0x777777, 0xffffff])
    assert.ok((luminance(legibleOn(ground, fromHex(accent))) + 0.05) / (luminance(ground) + 0.05) >= 4.5, accent.toString(16));
  assert.deepEqual(legibleOn(ground, fromHex(0xffc15e)), fromHex(0xffc15e));
});
