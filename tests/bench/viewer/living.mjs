// A contact sheet of the living at some hours of a run of bench_observe, drawn with the viewer's own creature art.
// Usage: node tests/bench/viewer/living.mjs RUN.jsonl HOUR... [--out FILE.jpg | FILE.png]... [--most SPECIES]
import { createReadStream, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { launchBrowser } from "../../browser/browser.mjs";
import { openStudio } from "../../browser/studio.mjs";

const HOUR = 60 * 60 * 60;
/** The run has portraits every ten minutes. */
const NEAR_ENOUGH = HOUR / 6;
const DRAWN_GENES = 28;
const SERIF = "../../../client/web/node_modules/@fontsource/newsreader/files/newsreader-latin-500-italic.woff2";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: "string", multiple: true, default: ["living.jpg", "living.png"] },
    most: { type: "string", default: "64" },
  },
});
const [file, ...hours] = positionals;
if (hours.length === 0) throw new Error("name a run of bench_observe, and the hours to draw");

/** Gives every species' name and first parent, and the living at the tick that is nearest to each hour. */
async function readRun() {
  const ancestry = new Map();
  const moments = hours.map((hour) => ({ hour, tick: Infinity, living: [] }));
  for await (const line of createInterface({ input: createReadStream(file) })) {
    // The last line of a run that is still going may be cut short.
    if (!/^\{"is":"(born|portrait)".*\}$/.test(line)) continue;
    const species = JSON.parse(line);
    if (species.is === "born") ancestry.set(species.id, { name: species.name, parent: species.parents[0] });
    else
      for (const moment of moments) {
        const miss = (tick) => Math.abs(tick - moment.hour * HOUR);
        if (miss(species.tick) < Math.min(miss(moment.tick), NEAR_ENOUGH)) [moment.tick, moment.living] = [species.tick, []];
        if (species.tick === moment.tick) moment.living.push(species);
      }
  }
  const absent = moments.find(({ living }) => living.length === 0);
  if (absent) throw new Error(`the run has no portraits at hour ${absent.hour}`);
  return { ancestry, moments };
}

function descent(ancestry, id) {
  let [ancestor, steps] = [ancestry.get(id), 0];
  for (; ancestor.parent; steps++) ancestor = ancestry.get(ancestor.parent);
  return steps === 0 ? "founder" : `${steps} from ${ancestor.name}`;
}

function band(ancestry, { hour, living }) {
  const figure = (number) => Math.round(number).toLocaleString("en");
  const animals = living.reduce((sum, { population }) => sum + population, 0);
  const shown = living.sort((a, b) => b.population - a.population).slice(0, Number(options.most));
  const cut = shown.length < living.length ? `; the ${shown.length} most numerous` : "";
  return {
    title: `Hour ${hour}`,
    summary: `${figure(animals)} animals of ${living.length} species${cut}`,
    cells: shown.map(({ id, name, population, tier, genes, traits }) => ({
      appearance: { genes: Object.values(genes).slice(0, DRAWN_GENES), hue: genes.hue, saturation: genes.saturation },
      // Longer animals are drawn larger, though far from to scale.
      scale: Math.min(1, 0.62 + 0.16 * Math.log(traits.size / 7)),
      name,
      notes: [`${figure(population)} · length ${figure(traits.size)} · tier ${tier}`, descent(ancestry, id)],
    })),
  };
}

/** Runs in the page. */
async function layOut({ bands, serif }) {
  const { document, FontFace, portrait } = globalThis;
  document.fonts.add(await new FontFace("Newsreader", `url(data:font/woff2;base64,${serif})`).load());
  const add = (parent, style, ...contents) => {
    const made = parent.appendChild(document.createElement("div"));
    made.style = style;
    made.append(...contents);
    return made;
  };
  document.body.style = "margin:0;background:#061c40;color:#eaf6fb;font:12px/1.35 sans-serif";
  for (const { title, summary, cells } of bands) {
    const section = add(document.body, "padding:20px 28px 26px;background:linear-gradient(#0f5c8c,#071f45)");
    const heading = add(section, "display:flex;align-items:baseline;gap:16px");
    add(heading, "font:34px Newsreader", title);
    add(heading, "font-size:15px;color:#bcdcec", summary);
    const grid = add(section, "display:grid;grid-template-columns:repeat(8,1fr);gap:12px 8px;text-align:center");
    for (const { appearance, scale, name, notes } of cells) {
      const cell = add(grid, "");
      const picture = portrait(appearance, Math.round(184 * scale), Math.round(124 * scale));
      add(cell, "display:grid;place-items:center;height:124px", picture);
      add(cell, "font:19px/1.2 Newsreader", name);
      for (const note of notes) add(cell, "color:#9dbfd3", note);
    }
  }
}

const { ancestry, moments } = await readRun();
const browser = await launchBrowser();
try {
  const studio = await openStudio(browser, { viewport: { width: 1600, height: 300 } });
  const serif = readFileSync(new URL(SERIF, import.meta.url), "base64");
  await studio.evaluate(layOut, { bands: moments.map((moment) => band(ancestry, moment)), serif });
  for (const path of options.out)
    await studio.screenshot({ path, fullPage: true, quality: path.endsWith(".png") ? undefined : 86 });
} finally {
  await browser.close();
}
