// The C, TypeScript and plain decoders on the same recorded streams, and the motion that the viewer makes of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createDecoder, record } from "../rig/recording.mjs";
import { PlainDecoder } from "./plain_decoder.mjs";

const FRAME_MS = 50;
const TOP_SPEED = 16; // units a tick, with a push from a rock
const wanderings = [1, 2, 3].map((seed) => record("wander", 800 * seed, seed, 240));

function assertClose(actual, expected, tolerance = 1e-4) {
  if (actual.some((value, i) => !(Math.abs(value - expected[i]) <= tolerance))) assert.deepEqual(actual, expected);
}

const rowsInUse = (table) => Array.from({ length: table.rows }, (_, row) => row).filter((row) => table.claims[row] > 1);
const sortedText = (rows) => rows.map(String).sort();

/** Returns how many were the very same sighting. The viewer also remembers a better one from a tile it has lost. */
function compareAnimals(table, expected, tick) {
  assert.equal(table.held, expected.length);
  let same = 0;
  for (const { id, age, near, x, y, vx, vy, slot, length, tint, mood } of expected) {
    const row = table.find(id);
    const better = table.sightedAt[row] - (tick - age) || (near ? 0.5 : 2) - table.sightedStep[row];
    assert.ok(better >= 0);
    if (better) {
      assertClose([table.sightedX[row], table.sightedY[row]], [x, y], 1.25 + TOP_SPEED * (table.sightedAt[row] - (tick - age)));
      continue;
    }
    const columns = ["sightedX", "sightedY", "sightedVx", "sightedVy", "slot", "length", "tint", "mood"];
    assertClose(columns.map((column) => table[column][row]), [x, y, vx, vy, slot, length, tint, mood]);
    same++;
  }
  return same;
}

function compareClusters(table, expected, tick) {
  const columns = ["slot", "sightedCount", "sightedX", "sightedY", "sightedVx", "sightedVy", "sightedSpreadX", "sightedSpreadY"];
  const actual = rowsInUse(table).map((row) => [...columns.map((column) => table[column][row]), tick - table.sightedAt[row]]);
  assert.deepEqual(sortedText(actual), sortedText(expected.map(Object.values)));
}

// Two tiles can hold a drifting thing at once, each at its own step and age, and the decoders may choose either.
function compareDrifters({ food, objects }, entry) {
  assert.equal(food.held, entry.rows("food").length);
  let same = 0;
  for (const { id, x, y, kind, bites } of entry.rows("food").filter((piece) => piece.id)) {
    const row = food.find(id);
    assert.equal(food.kind[row], kind);
    same += food.sightedX[row] === x && food.sightedY[row] === y && food.bites[row] === bites;
  }
  assert.equal(objects.held, entry.rows("objects").length);
  for (const { id, x, y, endX, endY, radius, level, kind } of entry.rows("objects")) {
    const row = objects.find(id);
    assertClose([objects.dx[row], objects.dy[row], objects.radius[row], objects.kind[row]], [endX - x, endY - y, radius, kind]);
    same += objects.sightedX[row] === x && objects.sightedY[row] === y && objects.sightedLevel[row] === level;
  }
  return same;
}

function compareNotices(scene, entry) {
  assertClose([scene.frameTick, scene.speed, scene.daylight, scene.timeOfDay, scene.timeOfYear], Object.values(entry.rows("clock")[0]));
  entry.rows("species").forEach((expected, slot) => {
    const { id = 0, hue = 0, genes = [] } = scene.species[slot] ?? {};
    assertClose([id, scene.populations[slot], hue * 255, (genes[slot % 28] ?? 0) * 255], Object.values(expected));
  });
  assert.deepEqual(scene.events.map(({ id, x, y, radius, endTick }) => ({ id, x, y, radius, endTick })), entry.rows("events"));
  const { density, slot, hunt } = scene.overview ?? { density: [] };
  assert.ok(density.every((value, i) => [value, slot[i], hunt[i]].every((part, j) => part === entry.overview[3 * i + j])));
}

test("the TypeScript decoder agrees with the C one", () => {
  const totals = { animals: 0, sameAnimals: 0, drifters: 0, sameDrifters: 0, clusters: 0, debug: 0 };
  for (const entries of wanderings) {
    const decoder = createDecoder();
    const { scene } = decoder;
    for (const entry of entries) {
      decoder.apply(entry.frame, entry.frame.seq * FRAME_MS);
      decoder.advance(entry.frame.seq * FRAME_MS);
      totals.sameAnimals += compareAnimals(scene.animals, entry.rows("animals"), scene.frameTick);
      totals.sameDrifters += compareDrifters(scene, entry);
      compareClusters(scene.clusters, entry.rows("clusters"), scene.frameTick);
      compareNotices(scene, entry);
      totals.animals += scene.animals.held;
      totals.drifters += entry.rows("food").filter((piece) => piece.id).length + scene.objects.held;
      totals.clusters += scene.clusters.held;
      totals.debug += scene.debug?.water.celsius.length > 0;
    }
  }
  const report = JSON.stringify(totals);
  assert.ok(totals.animals > 100_000 && totals.clusters > 1000 && totals.debug > 0, report);
  assert.ok(totals.sameAnimals > 0.9 * totals.animals && totals.sameDrifters > 0.9 * totals.drifters, report);
});

test("a decoder written from docs/protocol.md agrees with the C one", () => {
  for (const entries of wanderings) {
    const decoder = new PlainDecoder();
    for (const entry of entries) {
      decoder.apply(entry.frame);
      if (entry.frame.seq % 8) continue;
      const same = (actual, expected, describe) => assert.deepEqual(sortedText(actual.map(describe)), sortedText(expected.map(describe)));
      const animals = decoder.things("animals").map((it) => ({ ...it, tint: it.tint * 16 + 8 }));
      same(animals, entry.rows("animals"), (it) => [it.id, it.x, it.y, Math.round(it.vx * 100 * Math.PI), it.age, it.slot, it.length, it.tint, it.mood]);
      same(decoder.things("food"), entry.rows("food").filter((it) => it.id), (it) => [it.id, it.x, it.y, it.kind, it.bites]);
      const objects = decoder.things("objects").map((it) => ({ ...it, endY: it.y + it.reachY - 16384, radius: it.radius / 2 }));
      same(objects, entry.rows("objects"), (it) => [it.id, it.x, it.y, it.endY, it.radius, it.kind]);
      const clusters = decoder.clusters().filter((it) => it.slot < 64);
      same(clusters, entry.rows("clusters"), (it) => [it.slot, it.count, it.x, it.y, it.vx, it.vy, it.spreadX, it.spreadY]);
    }
  }
});

/** Each of `actual` is within a hundredth of its own one of `expected`. Returns how many have none. */
function countStrangers(actual, expected) {
  const left = new Set(expected);
  const isLike = (a, b) => Object.keys(a).every((key) => Math.abs(a[key] - b[key]) < 0.01);
  return actual.filter((one) => !left.delete([...left].find((other) => isLike(one, other)))).length;
}

test("the three decoders agree on land, blooms, sights and the coarse sea", () => {
  const totals = { land: 0, blooms: 0, sights: 0, clusters: 0, objects: 0 };
  for (const entries of [...wanderings, record("still", 6000, 1, 50, 300, 0)]) {
    const [decoder, plain] = [createDecoder(), new PlainDecoder()];
    const { scene } = decoder;
    for (const entry of entries) {
      decoder.apply(entry.frame, entry.frame.seq * FRAME_MS);
      plain.apply(entry.frame);
      if (!entry.glance) continue;
      assert.deepEqual(plain.land.points, entry.rows("land"));
      assert.deepEqual(Array.from(scene.land.y, (y, i) => ({ y, bed: scene.land.bed[i] })), entry.rows("land"));
      assert.deepEqual(scene.land.landmarks, plain.land.landmarks);
      const sightOf = ({ kind, hunter_slot, ...rest }) => ({ ...rest, kind: ["shoal", "attack"][kind], hunterSlot: hunter_slot });
      assert.deepEqual(scene.sights, plain.latest.sights.map(sightOf));
      for (const [name, samples] of Object.entries(entry.blooms)) {
        assert.ok(samples.every((sample, i) => sample === scene.blooms[name][i]));
        assert.ok(samples.every((sample, i) => sample === Math.floor(((plain.bands[Math.floor(i / 576)]?.[name][i % 576] ?? 0) * 255) / 63)));
        totals.blooms += samples.filter(Boolean).length;
      }

      const standIns = entry.glance("clusters").slice(entry.rows("clusters").length);
      const fixtures = entry.glance("objects").slice(entry.rows("objects").length);
      const sent = plain.bands.flatMap(({ clusters }) => clusters);
      assert.equal(countStrangers(standIns.map(({ slot, count, x, y, vx, vy, spreadX, spreadY }) => ({ slot, count, x, y, vx, vy, spreadX, spreadY })), sent), 0);
      const sentFixtures = plain.strips.flatMap(({ members }) => members.map(({ id, kind, x }) => ({ id, kind, x: x - 16383.5 })));
      assert.equal(countStrangers(fixtures.map(({ id, kind, x }) => ({ id, kind, x })), sentFixtures), 0);

      decoder.lookAt({ x: 0, y: 0, width: 1e6, height: 1e6 });
      const { clusters, objects } = scene;
      const shown = rowsInUse(clusters).map((row) => ({ slot: clusters.slot[row], count: clusters.sightedCount[row], x: clusters.sightedX[row], y: clusters.sightedY[row] }));
      // Rounding can put one on either side of a tile's edge.
      assert.ok(countStrangers(shown, entry.glance("clusters")) <= 1 && Math.abs(shown.length - entry.glance("clusters").length) <= 1);
      assert.deepEqual(sortedText(rowsInUse(objects).map((row) => objects.id[row])), sortedText(entry.glance("objects").map(({ id }) => id)));
      assert.ok(fixtures.every(({ id }) => objects.alpha[objects.find(id)] === 1), "a stand-in does not fade in");
      decoder.lookAt({ x: 0, y: 0, width: 0, height: 0 });
      assert.deepEqual([clusters.held, objects.held], [entry.rows("clusters").length, entry.rows("objects").length]);
      for (const [name, list] of Object.entries({ land: scene.land.y, sights: scene.sights, clusters: standIns, objects: fixtures })) totals[name] += list.length;
    }
  }
  assert.ok(Object.values(totals).every((total) => total > 20), JSON.stringify(totals));
});

test("the coarse sea bridges a new connection to the same sea, and is forgotten in another", () => {
  const decoder = createDecoder();
  const heldAfter = (entries) => {
    decoder.reset();
    for (const { frame } of entries) decoder.apply({ ...frame, tiles: [], drop: [], coarse: entries.length > 1 ? frame.coarse : undefined }, 0);
    decoder.lookAt({ x: 0, y: 0, width: 1e6, height: 1e6 });
    return decoder.scene.clusters.held;
  };
  assert.ok(heldAfter(wanderings[1]) > 50);
  assert.ok(heldAfter(wanderings[1].slice(0, 1)) > 50);
  assert.equal(heldAfter(wanderings[0].slice(0, 1)), 0);
});

test("animals swim smoothly across tiles and tiers, though frames come unevenly", () => {
  const SETTLING_FRAMES = 60; // in which the server finds the tiers that fit the budget
  const entries = record("still", 1500, 1, SETTLING_FRAMES + 80, 2400, 26000);
  const decoder = createDecoder();
  const { animals } = decoder.scene;
  const before = new Map();
  const counts = { steps: 0, jerks: 0, flickers: 0 };
  let next = 0;
  for (let now = 0; next < entries.length; now += 1000 / 60) {
    while (next < entries.length && next * FRAME_MS + ((next * 7919) % 30) <= now) decoder.apply(entries[next++].frame, now);
    decoder.advance(now);
    for (let row = 0; row < animals.rows && next > SETTLING_FRAMES; row++) {
      if (animals.alpha[row] === 0) continue;
      const [id, x, y, alpha] = [animals.id[row], animals.x[row], animals.y[row], animals.alpha[row]];
      const last = before.get(id);
      const step = { x, y, alpha, dx: x - last?.x, dy: y - last?.y, fading: alpha < last?.alpha };
      before.set(id, step);
      counts.steps++;
      counts.jerks += Math.hypot(step.dx - last?.dx, step.dy - last?.dy) > 2;
      counts.flickers += last?.fading && alpha > last.alpha ? 1 : 0;
    }
  }
  const last = entries.at(-1).rows("animals");
  assert.ok(last.some((it) => it.near) && last.some((it) => !it.near), "the view should mix two tiers");
  const misses = last.map((it) => Math.hypot(animals.x[animals.find(it.id)] - it.x, animals.y[animals.find(it.id)] - it.y));
  assert.ok(misses.sort((a, b) => a - b)[Math.floor(misses.length * 0.9)] < 15);
  assert.ok(counts.steps > 100_000 && counts.jerks < counts.steps / 100 && counts.flickers === 0, JSON.stringify(counts));
});

test("a year on, every picture has its animals where they would be on the first day", () => {
  const YEAR_TICKS = 65536 * 28873; // tiles carry the tick's low 16 bits, which must stay as recorded
  const entries = record("still", 1500, 1, 40, 2400, 26000);
  const decoders = [0, YEAR_TICKS].map((ticks) => ({ ticks, decoder: createDecoder() }));
  let [next, compared] = [0, 0];
  for (let now = 0; next < entries.length; now += 1000 / 60) {
    const frame = next * FRAME_MS <= now && entries[next++].frame;
    const [young, old] = decoders.map(({ ticks, decoder }) => {
      if (frame) decoder.apply({ ...frame, tick: frame.tick + ticks }, now);
      decoder.advance(now);
      return decoder.scene.animals;
    });
    for (let row = 0; row < young.rows; row++, compared++)
      assert.ok(Math.hypot(young.x[row] - old.x[row], young.y[row] - old.y[row]) < 0.01, `row ${row} at ${now} ms`);
  }
  assert.ok(compared > 10_000 && decoders[1].decoder.scene.tick > YEAR_TICKS);
});

test("rows are freed in a hidden page, and a new connection starts afresh", () => {
  const decoder = createDecoder();
  const { animals } = decoder.scene;
  let [now, most] = [0, 0];
  for (const entries of [wanderings[1], wanderings[0], wanderings[1]]) {
    decoder.reset();
    for (const entry of entries) {
      decoder.apply(entry.frame, (now += FRAME_MS));
      most = Math.max(most, animals.held);
    }
    assert.equal(animals.held, entries.at(-1).rows("animals").length);
  }
  assert.ok(animals.rows < 2 * most);
  decoder.reset();
  decoder.advance(now + 2000);
  assert.ok(animals.alpha.every((alpha) => alpha === 0));
});

test("a damaged frame is refused as malformed, or decoded, and never hangs", () => {
  const entries = wanderings[0].slice(0, 12);
  let refused = 0;
  for (let trial = 1; trial <= 300; trial++) {
    const frames = structuredClone(entries.map(({ frame }) => ({ ...frame, tiles: frame.tiles?.map((it) => (it.length ? Uint8Array.from(it) : it)), species: [], overview: undefined, coarse: frame.coarse && Uint8Array.from(frame.coarse), land: frame.land && { ...frame.land, line: Uint8Array.from(frame.land.line) } })));
    const pieces = frames.flatMap((frame) => [...(frame.tiles ?? []), frame.coarse, frame.land?.line]).filter((it) => it?.length);
    const piece = pieces[(trial * 7919) % pieces.length];
    piece[(trial * 104729) % piece.length] ^= 1 << trial % 8;
    const decoder = createDecoder();
    try {
      for (const frame of frames) decoder.apply(frame, 0);
    } catch (error) {
      assert.match(error.message, /malformed/);
      refused++;
    }
  }
  assert.ok(refused > 30, `${refused} were refused`);
  for (const bad of [null, { seq: 2, tick: 0 }, { seq: 1, tick: 0, tiles: [0, "text"] }, { seq: 1, tick: 0, species: [{ slot: 64 }] }, { seq: 1, tick: 0, coarse: new Uint8Array(9) }])
    assert.throws(() => createDecoder().apply(bad, 0), /malformed/);
});
