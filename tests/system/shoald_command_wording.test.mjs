// Commands written as people and their scripts write them, and results that say what really happened.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startServer, until } from "./harness.mjs";

let server;
before(async () => (server = await startServer({ after() {} }, { fish: 1000, settings: { "clock.paused": "on" } })));
after(() => server.stop());

const post = async (body) => (await server.request("/api/commands", { method: "POST", body: JSON.stringify(body), token: server.token })).json;
const say = async (name, args) => {
  const result = await server.command(name, args);
  return result.text ?? result.error.message;
};

test("a value as people type it gives the clean one's result", async () => {
  for (const [name, typed, clean] of [
    ["feed", { x: "100", y: " 50 %", amount: "3", kind: "Krill" }, { x: 100, y: "50%", amount: 3, kind: "krill" }],
    ["feed", { X: 100, Y: "1e2", amount: "", kind: "" }, { x: 100, y: 100 }],
    ["event", { name: "Whale Fall", strength: "150%" }, { name: "whale-fall", strength: 1.5 }],
    ["cross", { a: "#16", b: "s2", mutation: "30 %" }, { a: 16, b: 2, mutation: 0.3 }],
  ]) {
    const [got, wanted] = [await server.command(name, typed), await server.command(name, clean)];
    assert.equal(got.ok, true, got.error?.message);
    assert.equal(got.text, wanted.text);
  }
  assert.equal((await server.command("speed", { factor: "2x" })).data.settings[0].value, 2);
  assert.match(await say("schedule", { name: "plankton_bloom", every: "1h 30m" }), /plankton-bloom for every 5400 s/);
  assert.ok((await server.get("/api/objects?kind=Rock")).total > 0);
});

test("what could be misread is refused with the cause", async () => {
  assert.match(await say("event", { name: "storm" }), /did you mean 'lightning-storm'/);
  assert.match(await say("feed", { x: "1,000", y: 5 }), /1,000/);
  assert.match(await say("speed", { factor: "1,5" }), /1,5/);
  assert.match((await post({ name: "remove", id: 2 })).error.message, /"args": \{"id"/);
});

test("a request may be shaped as home automation shapes it", async () => {
  const args = { x: 100, y: 200, amount: 2 };
  for (const body of [
    { Name: "Feed", Args: args },
    { name: "feed", args: JSON.stringify(args) },
    { name: "feed", ...args },
    { name: "feed", args: { x: 100, y: 200 }, amount: 2 },
  ])
    assert.equal((await post(body)).text, "Dropped 2 pieces of food at 100, 200.", JSON.stringify(body));
  assert.equal((await post({ name: "status", args: [] })).ok, true);
  const pressed = { name: "place", args: { kind: "rock", x: 300, y: 300 }, key: 17 };
  assert.equal((await post(pressed)).data.id, (await post(pressed)).data.id);
});

test("remove names what it removed", async () => {
  const { id } = (await server.command("place", { kind: "heater", x: 500, y: 300 })).data;
  const { text, data } = await server.command("remove", { id: `#${id}` });
  assert.deepEqual([text, data], [`Removed heater ${id}.`, { id, kind: "heater" }]);
});

test("an event that brings no animals says that it did nothing", async (t) => {
  const full = await startServer(t, { fish: 200, settings: { "clock.paused": "on" } });
  await until("the sea to be full", async () => (await full.command("predator", { x: 100, y: 100, count: 1000 })).data.count === 0);
  const { text, data } = await full.command("event", { name: "invasion" });
  assert.deepEqual([data.idle, (await full.command("event", { name: "eclipse" })).data.idle], [true, false]);
  assert.match(text, /did nothing/);
});

test("schedule says what it replaced or cancelled, or that there was nothing", async () => {
  const schedule = (every) => say("schedule", { name: "eclipse", every });
  assert.equal(await schedule(0), "Nothing to cancel: eclipse was not scheduled.");
  assert.equal(await schedule(5), "Scheduled eclipse for every 5 s.");
  assert.equal(await schedule(7), "Scheduled eclipse for every 7 s, in place of every 5 s.");
  assert.equal(await schedule(0), "Cancelled the schedule of eclipse, which was every 7 s.");
});
