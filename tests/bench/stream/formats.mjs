// The bytes for each near fish sent, beside @colyseus/schema and plain msgpack, on the same recorded motion.
// Shoal's figure is whole frames, with their food, scenery and notices; the others carry only the fish.
// Usage: node tests/bench/stream/formats.mjs [FISH]
import { Decoder, Encoder, schema, t } from "@colyseus/schema";
import { encode } from "@msgpack/msgpack";
import assert from "node:assert/strict";
import { record } from "../../rig/recording.mjs";

const JOINING_FRAMES = 20;
const entries = record("still", process.argv[2] ?? 100000, 1, JOINING_FRAMES + 200, 1920, 1e6);
const updates = entries.map((entry) => entry.rows("animals"));
assert.ok(updates.at(-1).every((fish) => fish.near));

Encoder.BUFFER_SIZE = 1 << 20;

// Positions are the decoded ones, so a coordinate that moved less than half a unit costs Colyseus nothing.
function colyseus(coordinate, scale) {
  const Fish = schema({ x: t[coordinate](), y: t[coordinate](), slot: t.uint8(), length: t.uint8(), tint: t.uint8(), mood: t.uint8() }, "Fish");
  const Sea = schema({ fish: t.map(Fish) }, "Sea");
  const [sea, copy] = [new Sea(), new Sea()];
  const [encoder, decoder] = [new Encoder(sea), new Decoder(copy)];
  return updates.map((present) => {
    const ids = new Set(present.map((fish) => String(fish.id)));
    for (const id of [...sea.fish.keys()]) if (!ids.has(id)) sea.fish.delete(id);
    for (const { id, x, y, slot, length, tint, mood } of present) {
      if (!sea.fish.has(String(id))) sea.fish.set(String(id), new Fish());
      Object.assign(sea.fish.get(String(id)), { x: scale(x), y: scale(y), slot, length, tint, mood });
    }
    const patch = encoder.encode();
    decoder.decode(patch);
    encoder.discardChanges();
    assert.ok(copy.fish.size === present.length && present.every(({ id, x }) => copy.fish.get(String(id)).x === scale(x)));
    return patch.length;
  });
}

const snapshot = (present) => present.map(({ id, x, y, slot, length, tint, mood }) => [id, x, y, slot, length, tint, mood]);
const sizes = {
  Shoal: entries.map((entry) => entry.bytes.length),
  "@colyseus/schema, float32": colyseus("float32", (units) => units),
  "@colyseus/schema, uint16 half units": colyseus("uint16", (units) => Math.floor(2 * units)),
  "msgpack snapshots, float32": updates.map((present) => encode(snapshot(present), { forceFloat32: true }).length),
};

const steadySum = (values) => values.slice(JOINING_FRAMES).reduce((sum, value) => sum + value);
const sent = steadySum(updates.map((present) => present.length));
console.log(`${sent} near fish sent in ${updates.length - JOINING_FRAMES} frames`);
for (const [name, frames] of Object.entries(sizes)) {
  const times = steadySum(frames) / steadySum(sizes.Shoal);
  console.log(`${name.padEnd(36)} ${((8 * steadySum(frames)) / sent).toFixed(1).padStart(6)} bits a fish ${times.toFixed(1).padStart(6)} times`);
}
