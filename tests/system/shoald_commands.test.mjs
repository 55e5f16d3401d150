import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer, until } from "./harness.mjs";

const middle = { x: "50%", y: "40%" };

function assertRefused(result, code, message) {
  assert.equal(result.ok, false, result.text);
  assert.equal(result.error.code, code, result.error.message);
  assert.match(result.error.message, message);
}

for (const transport of ["HTTP", "WebSocket"]) {
  test(`every command has its effect over ${transport}`, async (t) => {
    const server = await startServer(t, { settings: { "clock.paused": "on" } });
    const client = transport === "HTTP" ? server : await server.connect({ token: server.token });
    const send = async (name, args) => {
      const result = await client.command(name, args);
      assert.equal(result.ok, true, `${name}: ${result.error?.message}`);
      assert.equal(result.tick, 0);
      return result.data;
    };
    const before = await send("status");
    const catalog = await server.get("/api/catalog");

    assert.equal((await send("feed", { ...middle, kind: "krill", amount: 7 })).count, 7);
    assert.equal((await send("predator", { ...middle, species: "shark", count: 2 })).count, 2);
    const fired = await send("event", { name: "shockwave", ...middle, strength: 2 });
    const after = await send("status");
    assert.deepEqual([after.food, after.hunters], [before.food + 7, before.hunters + 2]);
    assert.deepEqual(after.events.map(({ id, name, strength }) => [id, name, strength]), [[fired.id, "shockwave", 2]]);

    const isThere = async (id) => (await server.get("/api/objects?kind=heater")).objects.some((object) => object.id === id);
    const { id } = await send("place", { kind: "heater", ...middle, size: 80 });
    assert.ok(await isThere(id));
    await send("remove", { id });
    assert.ok(!(await isThere(id)));

    const values = async () => (await send("get")).settings.map((setting) => setting.value);
    const natural = await values();
    await send("preset", { name: "chaotic" });
    assert.notDeepEqual(await values(), natural);
    await send("set", { key: "balance.enabled", value: false });
    assert.equal((await send("get", { key: "balance.enabled" })).settings[0].value, false);

    await send("name", { species: catalog.species[0], text: "Poisson d'avril" });
    assert.equal((await server.get("/api/species/1")).name, "Poisson d'avril");
    await send("schedule", { name: "abundance", every: 60 });
    await send("scare", middle);
    assert.ok((await send("lead", middle)).id > 0);
    await send("steer", { x: -1, y: 0.5 });
    await send("steer-to", middle);
    await send("release");

    const cross = { a: 1, b: "octopus", count: 3, seed: 9 };
    const { children } = await send("cross", cross);
    assert.equal(new Set(children.map((child) => String(child.genome))).size, 3);
    assert.deepEqual((await send("cross", cross)).children, children);
    assert.equal((await send("status")).species_total, before.species_total);

    const kinds = (await server.get("/api/events?source=operator")).events.map((event) => event.kind);
    for (const kind of ["feed", "predator", "shockwave", "place", "remove", "preset", "set", "name"]) assert.ok(kinds.includes(kind), kind);
  });
}

test("a bad command is refused with its cause, and the server keeps running", async (t) => {
  const server = await startServer(t);
  for (const [name, args, code, message] of [
    ["feed", { x: -5, y: 100 }, "bad_request", /outside/],
    ["feed", { x: 1e300, y: 100 }, "bad_request", /outside/],
    ["fed", {}, "not_found", /did you mean 'feed'/],
    ["feed", { x: 1, y: 1, amount: 0 }, "bad_request", /from 1 to 1000/],
    ["event", { name: "shockwve" }, "not_found", /did you mean 'shockwave'/],
    ["predator", { ...middle, species: 9999 }, "not_found", /9999/],
    ["remove", { id: 2 ** 40 + 1 }, "not_found", /object/],
    ["set", { key: "sim.fish", value: 500 }, "bad_request", /fixed when a world is made/],
    ["set", { key: "clock.speed", value: "fast" }, "bad_request", /must be a number/],
  ])
    assertRefused(await server.command(name, args), code, message);
  await server.ticks(5);
});

test("pause, resume and speed drive the clock, and viewers are told", async (t) => {
  const server = await startServer(t, { fish: 200 });
  const viewer = await server.connect();
  viewer.view();
  const { tick } = await server.command("pause");
  await viewer.next("clock", (clock) => clock.paused);
  await server.stop();
  await server.start();
  await until("a second of uptime", async () => (await server.get("/api/status")).uptime_seconds >= 1);
  assert.equal((await server.get("/api/status")).tick, tick);
  assert.equal((await server.request("/healthz")).text, "ok (paused)\n");

  await server.command("speed", { factor: 0.25 });
  const began = performance.now();
  await server.command("resume");
  const status = await server.ticks(10);
  assert.equal(status.speed, 0.25);
  assert.ok(status.tick - tick <= (15 * (performance.now() - began)) / 1000 + 1);
});

test("roles: a visitor may not operate, and a viewer may only look", async (t) => {
  const server = await startServer(t);
  const client = await server.connect();
  assert.equal(client.welcome.role, "visitor");
  assertRefused(await client.command("pause"), "forbidden", /operator's token/);
  assert.equal((await client.command("feed", middle)).ok, true);

  await server.command("set", { key: "visitors.role", value: "viewer" });
  assertRefused(await client.command("feed", middle), "forbidden", /a viewer may not/);
  assert.equal((await server.command("scare", middle, { token: null })).status, 403);
  assert.equal((await client.command("cross", { a: 1, b: 2 })).ok, true);

  const nearMiss = server.token.slice(0, -1);
  assert.equal((await server.command("status", {}, { token: nearMiss })).status, 401);
  client.send({ type: "hello", token: nearMiss });
  assert.equal((await client.next("error")).error.code, "unauthorized");
  assert.equal((await client.next("welcome")).role, "viewer");
  client.send({ type: "hello", token: server.token });
  assert.equal((await client.next("welcome")).role, "operator");
  assert.equal((await client.command("pause")).ok, true);
  assert.ok(!server.log.includes(nearMiss));
});

test("budgets hold for each visitor and for the crowd, and refusals cost nothing", async (t) => {
  const settings = { "visitors.budget": 3, "visitors.refill": 0.001, "visitors.total_budget": 5, "visitors.total_refill": 0.001 };
  const server = await startServer(t, { settings });
  const [first, second] = [await server.connect(), await server.connect()];
  assertRefused(await first.command("feed", { x: -1, y: -1 }), "bad_request", /outside/);
  assertRefused(await first.command("feed", { ...middle, amount: 1000 }), "forbidden", /ask for less/);
  for (const left of [2, 1, 0]) assert.equal(Math.floor((await first.command("feed", middle)).budget.left), left);
  assertRefused(await first.command("feed", middle), "rate_limited", /your budget/);

  for (let i = 0; i < 2; i++) assert.equal((await second.command("feed", middle)).ok, true);
  const body = JSON.stringify({ name: "feed", args: middle });
  const late = await server.request("/api/commands", { method: "POST", body });
  assert.equal(late.status, 429);
  assert.match(late.json.error.message, /shared budget/);
  assert.ok(Number(late.headers.get("retry-after")) > 100);
  assert.equal((await server.command("feed", middle)).ok, true, "an operator has no budget");
});

test("however rich, visitors cannot fill the sea with hunters", async (t) => {
  const settings = { "clock.paused": "on", "visitors.budget": 1e6, "visitors.total_budget": 1e6 };
  const server = await startServer(t, { fish: 500, settings });
  const visitor = await server.connect();
  const results = await Promise.all(Array.from({ length: 60 }, () => visitor.command("predator", middle)));
  assert.equal(results[0].ok, true);
  assertRefused(results.at(-1), "rate_limited", /hunters/);
  assertRefused(await visitor.command("predator", { ...middle, count: 100 }), "rate_limited", /hunters/);
  const { hunters, population } = await server.get("/api/status");
  assert.ok(hunters / population < 0.085);
});
