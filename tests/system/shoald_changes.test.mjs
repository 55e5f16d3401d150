// What an open connection learns of changes made elsewhere, and why it is refused: directly, and through a gateway.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer, until } from "./harness.mjs";
import { startFleet } from "./nats.mjs";

const middle = { x: "50%", y: "40%" };
const changeOf = async (client, key) => (await client.next("change", (change) => key in change))[key];

async function takeFish(client) {
  for (let x = 10; x < 100; x += 10) {
    const result = await client.command("lead", { x: `${x}%`, y: "40%" });
    if (result.ok) return result.data.id;
  }
  throw new Error("there was no fish to lead");
}

/** Leaves a fish unsteered in a sped-up world. Gives the reason, and at least the ticks that the lead lasted. */
async function leadUntilItEnds(server, client) {
  await server.command("pause");
  const id = await takeFish(client);
  const { tick } = await server.command("speed", { factor: 100 });
  await server.command("resume");
  const ended = await changeOf(client, "lead_ended");
  assert.equal(ended.id, id);
  return { reason: ended.reason, ticks: (await server.command("speed", { factor: 1 })).tick - tick };
}

test("a leader that dies is said to have died", async (t) => {
  const server = await startServer(t, { fish: 500, settings: { "life.food_growth": 0, "life.metabolism": 10, "life.longevity": 0.1 } });
  const client = await server.connect({ token: server.token });
  await until("a leader to die", async () => (await leadUntilItEnds(server, client)).reason === "died");
});

test("changes and reasons", async (t) => {
  const { server, gateways } = await startFleet(t, { gateways: 1, settings: { "visitors.refill": 2, "visitors.hunter_share": 0 } });
  const set = (key, value) => server.command("set", { key, value });

  for (const [way, instance] of [["directly", server], ["through a gateway", gateways[0]]]) {
    const connect = async (t, options) => {
      const client = await instance.connect(options);
      t.after(() => client.socket.close());
      return client;
    };

    await t.test(`a new role, budget, address, setting and name each arrive ${way}`, async (t) => {
      const [visitor, operator] = [await connect(t), await connect(t, { token: server.token })];
      const operatorsChanges = [];
      operator.on("change", (change) => operatorsChanges.push(change));

      await set("visitors.role", "viewer");
      assert.deepEqual(await visitor.next("change", (change) => change.role), { type: "change", role: "viewer", budget: null });
      await set("visitors.role", "default");
      assert.equal((await visitor.next("change", (change) => change.role === "visitor")).budget.size, 30);
      await set("visitors.budget", 40);
      assert.equal((await changeOf(visitor, "budget")).size, 40);
      await set("visitors.budget", "default");

      await set("server.public_url", "https://sea.example");
      assert.equal(await changeOf(visitor, "public_url"), "https://sea.example");
      await set("server.public_url", "");
      assert.equal(await changeOf(visitor, "public_url"), "");

      await server.command("name", { species: 2, text: `Seen ${way}` });
      assert.deepEqual(await changeOf(visitor, "renamed"), { id: 2, name: `Seen ${way}` });
      await changeOf(operator, "renamed");
      assert.ok(operatorsChanges.every((change) => !change.role && !change.budget));
    });

    await t.test(`a table of settings that follows the changes stays the server's ${way}`, async (t) => {
      const client = await connect(t);
      const read = async () => new Map((await server.get("/api/settings")).settings.map((row) => [row.key, row]));
      const table = await read();
      for (const [name, args] of [["preset", { name: "chaotic" }], ["pause"], ["speed", { factor: 0.5 }], ["resume"], ["preset", { name: "natural" }], ["set", { key: "clock.speed", value: "default" }]]) {
        assert.equal((await server.command(name, args)).ok, true, name);
        for (const row of await changeOf(client, "settings")) table.set(row.key, row);
        assert.deepEqual(table, await read(), name);
      }
    });

    await t.test(`a lead that ends says why ${way}`, async (t) => {
      const client = await connect(t);
      const forbidden = await takeFish(client);
      await set("visitors.role", "viewer");
      assert.deepEqual(await changeOf(client, "lead_ended"), { id: forbidden, reason: "forbidden" });
      await set("visitors.role", "default");
      assert.equal((await client.command("steer", { x: 1, y: 0 })).error.reason, "not_leading");

      await takeFish(client);
      await client.command("release");
      // Now and then a leader is eaten before its time is up.
      await until("a lead to lapse", async () => {
        const { reason, ticks } = await leadUntilItEnds(server, client);
        assert.ok(reason === "died" || ticks >= 600, `${reason} after ${ticks} ticks`);
        return reason === "lapsed";
      });
    });

    await t.test(`a refusal has a reason and its details ${way}`, async (t) => {
      const [visitor, operator] = [await connect(t), await connect(t, { token: server.token })];
      for (const [client, name, args, reason, details] of [
        [visitor, "pause", {}, "role_too_low", { role: "visitor", needs: "operator" }],
        [visitor, "predator", middle, "too_many_hunters", {}],
        [visitor, "predator", { ...middle, count: 4 }, "costs_too_much", { cost: 40, most: 30 }],
        [visitor, "feed", { x: -1, y: 5 }, "outside_world", visitor.welcome.world],
        [visitor, "feed", { ...middle, amount: 1001 }, "out_of_range", { name: "amount", least: 1, most: 1000 }],
        [visitor, "feed", { x: "left", y: 5 }, "bad_value", { name: "x" }],
        [visitor, "cross", { a: 1, b: "Nessie" }, "no_such_species", { species: "Nessie" }],
        [visitor, "dance", {}, "not_found", {}],
        [operator, "predator", { ...middle, species: 1 }, "does_not_hunt", {}],
        [operator, "remove", { id: 1e9 }, "no_such_object", {}],
        [operator, "name", { species: 1, text: "shark" }, "bad_name", {}],
        [operator, "set", { key: "clock.speed", value: 101 }, "out_of_range", { name: "clock.speed", least: 0.05, most: 100 }],
        [operator, "set", { key: "visitors.role", value: "king" }, "bad_value", { name: "visitors.role" }],
        [operator, "set", { key: "sim.threads", value: 2 }, "not_live", { name: "sim.threads" }],
      ]) {
        const { error } = await client.command(name, args);
        assert.deepEqual([error.reason, error.details, error.retry_after], [reason, details, undefined], error.message);
      }
      assert.equal((await instance.request("/api/status", { token: "wrong" })).json.error.reason, "wrong_token");
    });
  }

  await t.test("a lead ends with its connection", async () => {
    await server.command("pause");
    const client = await server.connect();
    await takeFish(client);
    const inputs = await server.metric("shoal_inputs_total");
    client.socket.close();
    await until("the leader to be let go", async () => (await server.metric("shoal_inputs_total")) === inputs + 1);
  });

  await t.test("a setting says that a flag will win again, however often it is changed", async () => {
    for (const value of [3, 4]) assert.match((await set("visitors.refill", value)).text, /the flag that sets it wins again/);
    const [row] = (await server.get("/api/settings?key=visitors.refill")).settings;
    assert.deepEqual([row.value, row.source, row.on_restart], [4, "live", { source: "flag", text: "2" }]);
    assert.equal((await set("visitors.budget", 31)).data.settings[0].on_restart, undefined);
  });
});
