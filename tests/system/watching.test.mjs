// Clients that know only docs/protocol.md watch a real server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { run, startServer, until } from "./harness.mjs";
import { PlainDecoder } from "./plain_decoder.mjs";

const PELLETS = 3;

async function watch(server, view) {
  const client = await server.connect();
  const decoder = new PlainDecoder();
  client.on("frame", (frame) => decoder.apply(frame));
  client.view(view);
  await until("animals in sight", () => decoder.things("animals").length > 0);
  return { client, decoder };
}

const pelletsIn = (decoder) => decoder.things("food").filter((piece) => piece.kind === PELLETS);
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const nearTo = (things, point, reach) => things.filter((thing) => distance(thing, point) < reach);

test("food from the terminal appears only for those who look there, and fish gather and eat it", async (t) => {
  const server = await startServer(t, { fish: 3000, args: ["--seed", 1], settings: { "director.enabled": "off" } });
  const { world } = await server.ticks(120);
  const here = await watch(server, { x: 0, y: 0, width: 1400, height: world.height, pixels: 1400 });
  const elsewhere = await watch(server, { x: world.width - 700, y: 0, width: 700, height: world.height, pixels: 700 });
  let strays = 0;
  elsewhere.client.on("frame", () => (strays += pelletsIn(elsewhere.decoder).length));

  // Open water at the edge of a crowd, so that the fish have to come to it.
  await server.command("pause");
  await until("the pause", () => here.decoder.latest.clock.speed === 0);
  const animals = here.decoder.things("animals");
  const spots = Array.from({ length: 400 }, (_, i) => ({ x: 300 + (i % 20) * 40, y: 200 + Math.floor(i / 20) * 50 }));
  const open = spots.filter((spot) => nearTo(animals, spot, 60).length <= 1);
  const spot = open.sort((a, b) => nearTo(animals, b, 200).length - nearTo(animals, a, 200).length)[0];

  const fed = await server.shoal("feed", spot.x, spot.y, "--kind", "pellets", "--amount", 60);
  assert.equal(fed.status, 0, fed.stderr);
  await until("the food to appear", () => nearTo(pelletsIn(here.decoder), spot, 200).length === 60);

  const bites = () => pelletsIn(here.decoder).reduce((sum, piece) => sum + piece.bites, 0);
  const served = bites();
  const diners = new Set();
  here.client.on("frame", () => {
    const pellets = pelletsIn(here.decoder);
    for (const animal of nearTo(here.decoder.things("animals"), spot, 400)) {
      if (animal.mood === 1 && nearTo(pellets, animal, 20).length > 0) diners.add(animal.id);
    }
  });
  await server.command("resume");
  await until("fish to gather and eat", () => diners.size >= 10 && bites() < served / 2);
  assert.equal(strays, 0);
  assert.ok(elsewhere.decoder.things("animals").every((animal) => animal.x > world.width - 700 - 64 - 512));
});

test("a viewer sees commands, finds the fish it leads, and catches up after a stall", async (t) => {
  const server = await startServer(t);
  const { world } = await server.get("/api/status");
  const { client, decoder } = await watch(server, { ...world, budget: 2e6, debug: true });

  const led = await client.command("lead", decoder.things("animals").map(({ x, y }) => ({ x, y }))[0]);
  assert.ok(led.ok, led.error?.message);
  await until("the leader", () => decoder.things("animals").some((animal) => animal.id === led.data.id % 2 ** 32));

  const placed = await server.command("place", { kind: "heater", x: 500, y: 400 });
  await until("the heater", () => decoder.things("objects").some(({ id, kind }) => id === placed.data.id && kind === 8));
  await server.command("event", { name: "oil-spill", x: 900, y: 300 });
  await until("the event", () => decoder.latest.events.some(({ name, x }) => name === "oil-spill" && x === 900));
  await server.command("name", { species: 1, text: "Petit Poisson" });
  await until("the new name", () => [...decoder.species.values()].some(({ id, name }) => id === 1 && name === "Petit Poisson"));
  await until("the overview and debug", () => decoder.latest.overview && decoder.latest.debug?.phases.flocking > 0);

  client.acks = false;
  const acked = decoder.latest.seq;
  await until("the window to fill", () => decoder.latest.seq >= acked + 9);
  await server.ticks(60);
  assert.ok(decoder.latest.seq <= acked + 12);
  await server.command("pause");
  client.acks = true;
  client.send({ type: "ack", seq: decoder.latest.seq });
  const { tick, population } = await server.get("/api/status");
  await until("every animal", () => decoder.latest.tick === tick && decoder.things("animals").length === population);
});

test("a crowd that pans, zooms, stalls and lags is served, and its viewers see the same sea", async (t) => {
  const server = await startServer(t, { fish: 1000 });
  const [seconds, ackEvery, plain, checkers, stalled, slow, distant, seed] = [3, 1, 10, 3, 2, 2, 2, 0];
  const { status, stdout, stderr } = await run("stream_load", [server.port, seconds, ackEvery, plain, checkers, stalled, slow, distant, seed]);
  assert.equal(status, 0, stderr);
  const report = JSON.parse(stdout.trim().split("\n").at(-1));
  assert.ok(report.comparisons > 0 && report.faults === 0 && report.lost === 0, stdout);
  assert.ok(["plain", "slow", "distant"].every((habit) => report[habit].frames_per_second > 0), stdout);
});
