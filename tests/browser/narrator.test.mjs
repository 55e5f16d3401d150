// The sentence about the picture, on scenes that are laid out by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./modules.mjs";

const { Narrator } = await load("view/narrator.ts");
const { MOODS } = await load("stream/scene.ts");

const look = (slot, trophicTier) => ({ slot, id: 100 + slot, name: `Kind ${slot}`, trophicTier, parents: [], genes: new Float32Array(28) });
const shoal = (more) => Array.from({ length: 30 }, (_, at) => ({ slot: 0, x: 10 + at, vx: 1, mood: "calm", ...more?.(at) }));
const hunter = (x) => ({ slot: 1, x, vx: 1, mood: "chase" });

function stage() {
  const scene = { species: [look(0, 1), look(1, 4)], clusters: { rows: 0 }, food: { rows: 0 }, daylight: 1, tick: 0 };
  const camera = { view: { x: 0, y: 0, width: 100, height: 100 }, zoom: 1 };
  const narrator = new Narrator({ scene, camera, follower: {} });
  const say = (seconds, animals) => {
    const column = (read) => animals.map(read);
    scene.animals = {
      rows: animals.length,
      ...Object.fromEntries(["slot", "x", "vx"].map((name) => [name, column((animal) => animal[name])])),
      ...Object.fromEntries(Object.entries({ y: 50, vy: 0, alpha: 1, length: 12 }).map(([name, value]) => [name, column(() => value)])),
      mood: column(({ mood }) => MOODS.indexOf(mood)),
    };
    narrator.advance(seconds * 1000);
    return `${narrator.current.sentence} ${narrator.current.subject?.name ?? ""}`.trim();
  };
  return { camera, say };
}

test("it tells only of what is in view and can be made out", () => {
  assert.equal(stage().say(0, [...shoal(), hunter(50)]), "seeChase Kind 1");
  assert.equal(stage().say(0, [...shoal(), hunter(150)]), "seeShoal Kind 0");
  assert.equal(stage().say(0, shoal((at) => ({ vx: at % 2 ? 1 : -1 }))), "seeForager Kind 0");
  const far = stage();
  far.camera.zoom = 0.1;
  assert.equal(far.say(0, [...shoal(), hunter(50)]), "seeFar");
});

test("a sentence stays for six seconds whatever happens, and no longer once it is false", () => {
  const { say } = stage();
  const chase = [...shoal(), hunter(50)];
  assert.deepEqual(
    [say(0, shoal()), say(5, chase), say(6, chase), say(11, shoal()), say(12, shoal())],
    ["seeShoal Kind 0", "seeShoal Kind 0", "seeChase Kind 1", "seeChase Kind 1", "seeForager Kind 0"],
  );
});
