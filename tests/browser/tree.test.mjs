// The tree of life, its search, the cards, the population chart and the food web, on a world with a history.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { until } from "../system/harness.mjs";
import { inViewer, openViewer, sharedBrowser, untilViewer } from "./browser.mjs";
import { agedServer, drawingOn, ENDINGS, fateOf, recordDrawing, refuseHistory } from "./history.mjs";
import { startAfresh } from "./page.mjs";

const browser = await sharedBrowser();
const { server, species } = await agedServer({ after });
const byId = new Map(species.map((one) => [one.id, one]));
const living = species.filter(({ extinct_tick }) => extinct_tick === null);
const extinct = species.filter(({ extinct_tick }) => extinct_tick !== null);
const { tick: now } = await server.get("/api/status");

const nameOf = (id) => byId.get(id).name;
const percent = (share) => `${Math.round(share * 100)}%`;

const plain = (words) => words.replace("†", "");

const PHONES = ["375x553", "390x664", "667x375", "740x340", "844x390"];
const BUSY = /cannot answer/;

const descendantsOf = (root) =>
  species.reduce(
    (found, one) => (found.has(byId.get(one.parent_a)) || found.has(byId.get(one.parent_b)) ? found.add(one) : found),
    new Set([root]),
  );

/** A page on the world, with the things that these tests do to it. */
async function open(t, options) {
  const script = recordDrawing;
  const page = await openViewer(t, browser, server, {
    script,
    drawing: "fps=10&resolution=0.1",
    tolerated: /503/,
    reducedMotion: "reduce",
    ...options,
  });
  const canvas = page.locator(".diagram > canvas");
  const card = page.locator(".card, .species-card");
  return {
    page,
    canvas,
    card,
    field: page.locator(".tree input"),
    press: (name, within = page) => within.getByRole("button", { name, exact: true }).click(),
    showsCard: (name) => card.getByRole("heading", { name, exact: true }).waitFor(),
    start: (panel, chosen) => startAfresh(page, panel, chosen?.id),
    /** Waits until `probe(labels, curves)` passes, where `labels` gives the text drawn for a name. */
    untilTree: (what, probe) =>
      until(what, async () => {
        const { texts, curves } = await drawingOn(canvas);
        return probe(new Map(texts.map((text, at) => [text.text, { ...text, next: texts[at + 1] }])), curves);
      }),
    fact: (label) => card.locator(".fact", { hasText: label }).locator("dd").textContent(),
  };
}

test("the tree", async (t) => {
  const { page, canvas, field, press, showsCard, start, untilTree } = await open(t, {
    viewport: { width: 1100, height: 800 },
  });
  const namesIn = (labels) => String(species.filter(({ name }) => labels.has(name)).map(({ id }) => id));
  const hybrids = species.filter(({ parent_b }) => parent_b !== null);
  const smallBranches = hybrids.filter((one) => descendantsOf(one).size > 1 && descendantsOf(one).size < 12);

  await t.test("This branch follows the card, and joins its root to both parents", async () => {
    assert.ok(smallBranches.length >= 2);
    await start("tree", smallBranches[0]);
    await press("This branch");
    for (const root of smallBranches.slice(0, 2)) {
      await inViewer(page, (viewer, id) => viewer.select(id), root.id);
      const parents = [root.parent_a, root.parent_b].map((id) => byId.get(id));
      const family = new Set([...descendantsOf(root), ...parents]);
      await untilTree(`the branch of ${root.name}`, (labels, curves) => {
        const at = (y, { name }) => Math.abs(y - labels.get(name).y) < 2;
        const joined = (parent, second) =>
          curves.some(({ fromY, toY, dashed }) => at(fromY, parent) && at(toY, root) && dashed === (second === 1));
        return (
          namesIn(labels) === String([...family].map(({ id }) => id).sort((a, b) => a - b)) && parents.every(joined)
        );
      });
    }
  });

  await t.test("Living lines keeps every ancestor, through second parents too", async () => {
    const ancestry = (parentsOf) => {
      const found = new Set(living.map(({ id }) => id));
      for (const id of found) for (const parent of parentsOf(byId.get(id))) if (parent) found.add(parent);
      return found.size;
    };
    const all = ancestry(({ parent_a, parent_b }) => [parent_a, parent_b]);
    assert.ok(all > ancestry(({ parent_a }) => [parent_a]) && all < species.length);
    await start("tree", byId.get(extinct[0].parent_a));
    await press("Living lines");
    await page.getByText(`${all} of ${all} species`).waitFor();
  });

  await t.test("+ closes in on the chosen species, and those that outlive it are not drawn as dying", async () => {
    const [chosen] = [...extinct].sort((a, b) => a.extinct_tick - b.extinct_tick);
    const survivors = extinct.filter(
      (one) => one.born_tick < chosen.extinct_tick && one.extinct_tick > chosen.extinct_tick + 3600,
    );
    assert.ok(survivors.length > 0);
    await start("tree", chosen);
    await untilTree("the chosen species", (labels) => labels.get(chosen.name)?.seen);
    await canvas.focus();
    const narrow = page.waitForResponse(async (response) => {
      const tree = response.url().includes("/api/tree") && (await response.json());
      return tree && tree.to_tick - tree.from_tick < 3600;
    });
    for (let zoom = 0; zoom < 12; zoom++) await page.keyboard.press("+");
    const tree = await (await narrow).json();
    assert.ok(tree.from_tick <= chosen.extinct_tick && chosen.extinct_tick <= tree.to_tick);
    await page.getByText(`of ${tree.total} species`).waitFor();
    await untilTree(
      "its end",
      (labels) => labels.get(chosen.name)?.seen && labels.get(chosen.name).next.text[0] === "†",
    );

    const survivor = survivors[0].name;
    const rows = await canvas.locator("[role=option]").allTextContents();
    const steps = rows.findIndex((row) => row.startsWith(`${survivor},`));
    for (const key of ["Home", ...Array(steps).fill("ArrowDown")]) await page.keyboard.press(key);
    const label = await untilTree("a survivor", (labels) => labels.get(survivor));
    assert.doesNotMatch(label.next?.text ?? "", /†/);
  });

  await t.test("a row tells what ended its species", async () => {
    await start("tree");
    await untilTree("the rows", (labels) => labels.has("Sardine"));
    const rows = await canvas.locator("[role=option]").allTextContents();
    const told = extinct.filter((one) => rows.includes(`${one.name}, extinct · ${fateOf(one, nameOf)}`));
    assert.equal(told.length, rows.filter((row) => row.includes(", extinct")).length);
    // The earlier its end, the more room there is for the words.
    const [hunted] = told.filter((one) => fateOf(one, nameOf) !== one.extinction_cause).sort((a, b) => a.extinct_tick - b.extinct_tick);
    await start("tree", hunted);
    await press("All of time");
    await untilTree("its fate", (labels) => labels.get(hunted.name)?.next?.text === `† ${fateOf(hunted, nameOf)}`);
  });

  await t.test("the lineages' shares are stacked and listed, and lead to their largest species", async () => {
    await start("tree");
    const { lineages, total } = (await server.get("/api/tree?from=0&lineages=8")).lineages;
    const shareOf = ({ population }) => population.at(-1) / total.at(-1);
    const listed = lineages.filter(shareOf).sort((a, b) => shareOf(b) - shareOf(a));
    const entries = page.locator(".lineage-list button");
    await entries.first().waitFor();
    const entryOf = (one) => one.name + percent(shareOf(one)) + (one.leader.id === one.id ? "" : ` · ${one.leader.name}`);
    assert.deepEqual(await entries.allTextContents(), listed.map(entryOf));

    const [largest] = listed;
    const above = lineages.slice(0, lineages.indexOf(largest)).reduce((sum, one) => sum + shareOf(one), 0);
    const chart = page.locator(".lineages > canvas");
    const { width, height } = await chart.boundingBox();
    await chart.click({ position: { x: width - 1, y: (above + shareOf(largest) / 2) * height } });
    await showsCard(largest.name);
    await start("tree");
    await entries.nth(1).click();
    await showsCard(listed[1].leader.name);
  });

  await t.test("the keys walk the rows and open a card", async () => {
    await start("tree");
    await untilTree("the rows", (labels) => labels.has("Sardine"));
    await canvas.focus();
    for (const key of ["End", "ArrowUp", "Enter"]) await page.keyboard.press(key);
    const [name] = (await canvas.locator("[role=option]").allTextContents()).at(-2).split(",");
    await showsCard(name);
    await untilTree("its row", (labels) => labels.get(name)?.seen);
  });

  await t.test("search puts an exact match first, ignores accents and takes the arrow keys", async () => {
    const [older, newer] = extinct.slice(-2);
    for (const [one, text] of [
      [older, "Éponge royale"],
      [newer, "Éponge"],
    ]) {
      assert.equal((await server.command("name", { species: String(one.id), text })).ok, true);
      one.name = text;
    }
    await start("tree");
    await field.fill("eponge");
    await page.locator(".matches").getByText("Éponge royale").waitFor();
    assert.deepEqual(await page.locator(".matches strong").allTextContents(), ["Éponge", "Éponge royale"]);
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    await showsCard("Éponge royale");
    await untilTree("its row", (labels) => labels.get("Éponge royale")?.seen);
  });

  await t.test("Enter waits for the answer to what was typed", async () => {
    await start("tree");
    await field.fill("Octopus");
    await page.locator(".matches").getByText("Octopus", { exact: true }).waitFor();
    const held = new Promise((resolve) => page.route(/search=Whale/, resolve, { times: 1 }));
    await field.fill("Whale");
    await page.keyboard.press("Enter");
    assert.equal(await inViewer(page, ({ selection }) => selection), undefined);
    await (await held).continue();
    await showsCard("Whale");
  });
});

test("cards and the chart", async (t) => {
  const { page, card, field, press, showsCard, start, fact, untilTree } = await open(t, {
    viewport: { width: 1000, height: 720 },
  });
  const minutes = (ticks) => `${Math.floor(ticks / 3600)}m`;

  await t.test("an extinct species' card tells its two ends apart", async () => {
    const one = extinct.find((it) => it.extinct_tick - it.born_tick > 7500 && now - it.extinct_tick > 7500);
    await start(undefined, one);
    await card.getByText(`Died out ${minutes(now - one.extinct_tick + 30)} ago`).waitFor();
    assert.equal(await fact("Arose"), `${minutes(now - one.born_tick + 30)} ago`);
    assert.equal(await fact("Lived for"), minutes(one.extinct_tick - one.born_tick + 30));
  });

  await t.test("it names the hunter, the food, the prey or the parasites, and leads to the culprit", async () => {
    for (const one of extinct.slice(-ENDINGS.length)) {
      const fate = fateOf(one, nameOf);
      await start(undefined, one);
      await card.getByText(fate === one.extinction_cause ? `Main cause of its last deaths: ${fate}.` : `ago: ${fate}.`).waitFor();
      if (!one.extinction_species_id) continue;
      await card.locator(".ending button").click();
      await showsCard(nameOf(one.extinction_species_id));
    }
  });

  await t.test("a founder's card says how often it died out and came back", async () => {
    const { events } = await server.get("/api/events?kind=immigration&limit=1000");
    const times = ({ id }) => events.filter(({ species_id }) => species_id === id).length;
    const founder = species.find((one) => times(one) > 1);
    await start(undefined, founder);
    await card.getByText(`died out and come back from the open ocean ${times(founder)} times`).waitFor();
    await card.getByText("One of the founders of this sea").waitFor();
  });

  await t.test("a card shows how its species has changed, its meals, its hunters and its parasites", async () => {
    const details = await Promise.all(species.slice(0, 16).map(({ id }) => server.get(`/api/species/${id}`)));
    const growth = ({ first, traits }) => traits.size / first.traits.size - 1;
    const [one] = details.filter(({ eaten_by }) => eaten_by.length > 0).sort((a, b) => Math.abs(growth(b)) - Math.abs(growth(a)));
    await start(undefined, one);
    await card.locator(".stage:last-child .painted").waitFor();
    await card.locator(".stage:first-child .painted").waitFor();
    const pictures = await card.locator(".stage canvas").evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
    assert.notEqual(pictures[0], pictures.at(-1));

    const trends = await card.locator(".trends .trend").evaluateAll((rows) =>
      rows.map((row) => [row.firstChild.textContent, row.lastChild.textContent, row.querySelector("polyline").points.length]),
    );
    assert.equal(trends.length, 3);
    const moves = Object.entries(one.first.traits).flatMap(([trait, then]) => {
      const value = one.traits[trait];
      const sign = value < then ? "-" : "+";
      const degrees = `${sign}${Number(Math.abs(value - then).toFixed(1))} °C`;
      return [sign + percent(Math.abs(value / then - 1)), `${Math.round(then * 100)} → ${percent(value)}`, degrees];
    });
    for (const [trait, move, points] of trends) {
      assert.ok(moves.includes(move), `no trait moved by ${move}, as ${trait} is said to have`);
      assert.equal(points, one.history.ticks.length);
    }

    const [eats, eatenBy] = [0, 1].map((list) => card.locator(".meals").nth(list).locator(".meal").first());
    assert.equal(await eats.textContent().then(plain), (one.eats[0].food ?? one.eats[0].name) + percent(one.eats[0].share));
    assert.equal(await card.locator(".parasites b").textContent(), percent(one.parasite_burden));
    await eatenBy.click();
    await showsCard(one.eaten_by[0].name);
  });

  await t.test("the food web has all the living in view, and singles out one's links", async () => {
    const web = await server.get("/api/foodweb");
    const members = web.species.filter(({ population_then }) => population_then > 0);
    const hunt = web.links.find((link) => link.share > 0.05 && link.prey_id !== link.species_id &&
      [link.species_id, link.prey_id].every((id) => members.some((one) => one.id === id)));
    const knot = (name) => page.locator(".knot").filter({ has: page.getByText(name, { exact: true }) });
    await start();
    await page.keyboard.press("e");
    await page.locator(".knot.food").first().waitFor();
    const boxes = await page.$$eval(".knot:not(.food)", (all) =>
      all.map((one) => ({ name: one.querySelector(".name").textContent, ...one.getBoundingClientRect().toJSON() })),
    );
    assert.deepEqual(boxes.map(({ name }) => name).sort(), members.map(({ name }) => name).sort());
    assert.ok(boxes.length >= 20);
    const meet = (a, b) => a !== b && a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    assert.deepEqual(boxes.filter((one) => one.bottom > 720 || one.right > 1000 || boxes.some((other) => meet(one, other))), []);

    const [hunter, prey] = [hunt.species_id, hunt.prey_id].map(nameOf);
    await knot(hunter).focus();
    assert.equal(await knot(prey).getAttribute("data-share"), percent(hunt.share));
    assert.ok((await knot(hunter).getAttribute("aria-label")).includes(`${prey} ${percent(hunt.share)}`));
    const strandEnds = await page.$$eval(".strands .eats circle", (all) => all.map((end) => end.getBoundingClientRect().toJSON()));
    assert.ok(strandEnds.some((end) => meet(end, boxes.find(({ name }) => name === prey))));
    await page.keyboard.press("Enter");
    await showsCard(hunter);
    await press("In the tree");
    await untilTree("its row", (labels) => labels.get(hunter)?.seen);
  });

  await t.test("an open card takes a new name, its parent's too", async () => {
    const child = extinct.find(({ parent_a }) => byId.get(parent_a)?.extinct_tick);
    await start(undefined, child);
    await showsCard(child.name);
    for (const one of [child, byId.get(child.parent_a)]) {
      one.name = `Renamed ${one.name}`;
      await server.command("name", { species: String(one.id), text: one.name });
      await card.getByText(one.name, { exact: true }).waitFor();
    }
  });

  await t.test("the chart names its bands, has every living species, and a tap on one opens its card", async () => {
    await start("species");
    const [commonest] = [...living].sort((a, b) => b.population - a.population);
    // A long name is cut short.
    const names = (name) =>
      document
        .querySelector(".chart canvas")
        ?.drawn?.texts.some(({ text }) => text === name || (text.endsWith("…") && name.startsWith(text.slice(0, -1))));
    await until("a name", () => page.evaluate(names, commonest.name));
    const readouts = await page.$$eval(".species-list button", (rows) =>
      rows.map((row) => (row.focus(), document.querySelector(".readout").textContent)),
    );
    const counted = readouts.map((readout) => /^(.*\D)[1-9]\d* · now$/.exec(readout)?.[1]);
    assert.deepEqual(counted.sort(), living.map(({ name }) => name).sort());
    const plot = await page.evaluate(() => document.querySelector(".chart .u-over").getBoundingClientRect().toJSON());
    await page.mouse.click(plot.x + plot.width / 2, plot.y + plot.height - 2);
    const [, name, count] = /^(.*\D)(\d+) · (19|20)m ago$/.exec(await page.locator(".readout").textContent());
    await showsCard(name);
    const { id } = species.find((one) => one.name === name);
    const census = await server.get(`/api/census?species=${id}&from=${now - 21 * 3600}&to=${now - 18 * 3600}`);
    assert.ok(census.species[0].population.includes(Number(count)));
  });

  await t.test("while the history refuses, each says so, and fills by itself afterwards", async () => {
    let relent = await refuseHistory(page);
    await start("species", living[0]);
    await showsCard(living[0].name);
    for (const part of [card, page.locator(".panel")]) await part.getByText(BUSY).waitFor();
    await relent();
    await card.getByText("Most ever").waitFor();
    await page.locator(".chart canvas").waitFor();

    relent = await refuseHistory(page);
    await start("tree");
    await page.locator(".tree").getByText(BUSY).waitFor();
    await field.fill("crab");
    await page.locator(".matches").getByText(BUSY).waitFor();
    await relent();
    await page.locator(".matches").getByText("Crab", { exact: true }).waitFor();
    await untilTree("the rows", (labels) => labels.has("Sardine"));
    await page.getByText(BUSY).waitFor({ state: "hidden" });

    relent = await refuseHistory(page);
    await start("web");
    await page.locator(".web").getByText(BUSY).waitFor();
    await relent();
    await page.locator(".knot").first().waitFor();
  });

  await t.test("Most ever is never less than Alive now", async () => {
    const [rarest] = [...living].sort((a, b) => a.peak_population - b.peak_population);
    await start(undefined, rarest);
    await card.getByText("Most ever").waitFor();
    // A paused world has no boom of its own.
    await inViewer(
      page,
      ({ decoder, scene }, id) => {
        const apply = decoder.apply.bind(decoder);
        decoder.apply = (...values) => {
          apply(...values);
          scene.populations[scene.species.find((look) => look?.id === id).slot] = 999;
        };
      },
      rarest.id,
    );
    await until("the boom", async () => (await fact("Alive now")) === "999");
    assert.equal(await fact("Most ever"), "999");
    await press("Close", card);
    await untilViewer(page, ({ selection }) => !selection);
  });
});

test("on phones", async (t) => {
  const { page, card, field, press, start, untilTree } = await open(t, {
    hasTouch: true,
    isMobile: true,
    locale: "fr-FR",
  });
  const hybrid = living.findLast(({ parent_b, name }) => parent_b !== null && name.length < 12);
  await page.evaluate(createRequire(import.meta.url)("axe-core").source);

  /** Controls that, once scrolled to, are off the screen or under something else. */
  const unreachable = (within) =>
    page.$$eval(`:is(${within}) :is(button, input, [role=option]:not(canvas *))`, (controls) =>
      controls
        .filter((control) => control.checkVisibility())
        .filter((control) => {
          control.scrollIntoView({ block: "nearest" });
          const { left, top, right, bottom } = control.getBoundingClientRect();
          const points = [
            [(left + right) / 2, top + 3],
            [(left + right) / 2, bottom - 3],
            [left + 4, (top + bottom) / 2],
            [right - 4, (top + bottom) / 2],
          ];
          return !points.every(([x, y]) => control.contains(document.elementFromPoint(x, y)));
        })
        .map((control) => control.ariaLabel ?? control.textContent),
    );
  const violations = (within) =>
    page.evaluate(async (selector) => {
      const { violations } = await window.axe.run(selector, { resultTypes: ["violations"] });
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    }, within);

  for (const size of PHONES) {
    await t.test(`at ${size} no card hides its parents or the tree, and closing it keeps the choice`, async () => {
      const [width, height] = size.split("x").map(Number);
      const check = async (within) => {
        assert.deepEqual(await unreachable(within), []);
        if (size === PHONES[0]) assert.deepEqual(await violations(within), []);
      };
      const showsChoice = () => untilTree("the chosen row", (labels) => labels.get(hybrid.name)?.seen);
      await page.setViewportSize({ width, height });
      await start(undefined, hybrid);
      await card.locator(".lineage .relative").first().waitFor();
      await check(".card");
      await press("Dans l’arbre");
      await showsChoice();
      await check(".tree");

      await page.getByText("Sa fiche").tap();
      await card.locator(".lineage .relative").first().waitFor();
      await showsChoice();
      await check(".tree");
      await press("Fermer", card);
      assert.equal(await inViewer(page, ({ selection }) => selection.species), hybrid.id);

      await field.fill("a");
      await page.locator(".matches strong").nth(7).waitFor();
      await check(".search");
      if (size !== PHONES[0]) return;
      await start("species");
      await page.locator(".chart canvas").waitFor();
      await check(".panel");
      await start("web", hybrid);
      await page.locator(".knot[data-part=subject]").waitFor();
      await check(".web");
    });
  }
});
