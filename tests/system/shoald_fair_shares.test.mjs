// No address can take what the others need: budgets, places and the history's time. Other addresses are played by
// 127.0.0.2 and up, and by X-Forwarded-For from loopback.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { startServer, until } from "./harness.mjs";
import { startFleet, startGateway } from "./nats.mjs";

const pinch = { x: "50%", y: "40%", amount: 1 };
const from = (address) => ({ headers: { "X-Forwarded-For": address } });
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const unrefilled = { "clock.paused": "on", "visitors.refill": 0.001, "visitors.total_refill": 0.001 };

/** Feeds until it is refused, and gives the number of feeds and the reason. */
async function spendAll(client) {
  for (let feeds = 0; feeds < 1000; feeds++) {
    const { error } = await client.command("feed", pinch);
    if (error) return { feeds, reason: error.reason };
  }
  throw new Error("the budget has no end");
}

async function leave(server, client) {
  const viewers = await server.metric("shoal_viewers");
  client.socket.close();
  await until("the server to see it go", async () => (await server.metric("shoal_viewers")) < viewers);
}

test("thirty behind one address each feed, while one who reconnects there gains nothing", async (t) => {
  const { server, gateways } = await startFleet(t, { gateways: 1, fish: 5000, settings: unrefilled });
  const ways = [server, gateways[0]];
  const school = from("198.51.100.7");
  const pupils = await times(30, (index) => ways[index % 2].connect(school));

  const spent = [];
  for (let visit = 0; visit < 12; visit++) {
    const greedy = await ways[visit % 2].connect(school);
    spent.push((await spendAll(greedy)).feeds);
    await leave(ways[visit % 2], greedy);
    await gateways[0].get("/api/status"); // behind the news that it has left
  }
  assert.deepEqual(spent, [30, ...Array(11).fill(0)]);

  for (const pupil of pupils) for (let feed = 0; feed < 3; feed++) assert.equal((await pupil.command("feed", pinch)).ok, true);
  assert.deepEqual(await spendAll(await server.connect(from("203.0.113.9"))), { feeds: 30, reason: "budget_spent" });
});

test("one address with many connections leaves the others half", async (t) => {
  const server = await startServer(t, { fish: 5000, settings: unrefilled });
  const spendAllAt = async (addresses) => {
    let total = 0;
    for (const address of addresses) total += (await spendAll(await server.connect(from(address)))).feeds;
    return total;
  };
  assert.equal(await spendAllAt(Array.from({ length: 12 }, (_, host) => `2001:db8::${host + 1}`)), 150);
  assert.equal((await server.command("feed", pinch, { token: null, ...from("2001:db8::99") })).error.reason, "shared_budget_spent");
  assert.equal(await spendAllAt([1, 2, 3, 4, 5].map((host) => `203.0.113.${host}`)), 150);
});

test("a command that adds nothing costs nothing", async (t) => {
  const server = await startServer(t, { fish: 200, settings: unrefilled });
  await until("the sea to be full of food", async () => (await server.command("feed", { ...pinch, amount: 1000 })).data.count === 0);
  const visitor = await server.connect();
  const { data, text, budget } = await visitor.command("feed", { ...pinch, amount: 500 });
  assert.deepEqual([data.count, budget.left], [0, 30]);
  assert.match(text, /^Dropped nothing/);
});

test("only a trusted proxy may say who its client is", async (t) => {
  const settings = { ...unrefilled, "visitors.budget": 1, "server.trusted_proxies": "127.0.0.2, 10.0.0.0/8" };
  const { server, gateways } = await startFleet(t, { gateways: 1, settings });
  for (const [index, instance] of [server, gateways[0]].entries()) {
    const mayFeed = async (localAddress, chain) => {
      const client = await instance.connect({ localAddress, ...from(chain) });
      const { ok } = await client.command("feed", pinch);
      await leave(instance, client);
      return ok;
    };
    const [first, second, stranger] = [`198.51.${index}.1`, `198.51.${index}.2`, `127.0.0.${3 + index}`];
    assert.equal(await mayFeed("127.0.0.2", first), true);
    assert.equal(await mayFeed("127.0.0.2", `${second}, 10.1.2.3`), true);
    for (const chain of [`::ffff:${first}`, `${first}:5000`, `192.0.2.1, ${second}`]) assert.equal(await mayFeed("127.0.0.2", chain), false, chain);
    assert.deepEqual([await mayFeed(stranger, "192.0.2.2"), await mayFeed(stranger, "192.0.2.3")], [true, false]);
  }
  assert.match((await server.command("set", { key: "server.trusted_proxies", value: "caddy" })).error.message, /not an address or a range/);
});

test("a dual-stack listener knows loopback's proxy", async (t) => {
  const server = await startServer(t, { settings: { ...unrefilled, "visitors.budget": 1 }, args: ["--listen", "[::ffff:127.0.0.1]:0"] });
  server.url = `http://127.0.0.1:${server.port}`;
  const mayFeed = async (address) => (await server.command("feed", pinch, { token: null, ...from(address) })).ok;
  assert.deepEqual([await mayFeed("192.0.2.1"), await mayFeed("192.0.2.2"), await mayFeed("192.0.2.1")], [true, true, false]);
});

for (const way of ["a server", "a gateway"]) {
  test(`at ${way}, an address has its share of places, and the last are kept for loopback and operators`, async (t) => {
    const settings = { "server.max_viewers": 16 };
    const { server, nats } = await startFleet(t, { gateways: 0, fish: 200, settings });
    const instance = way === "a server" ? server : await startGateway(t, server, { ...settings, "nats.url": nats.url });
    const admitted = async (address, attempts) => {
      let count = 0;
      for (let attempt = 0; attempt < attempts; attempt++) count += await instance.connect(from(address)).then(() => 1, () => 0);
      return count;
    };
    assert.deepEqual([await admitted("192.0.2.1", 10), await admitted("192.0.2.2", 8)], [8, 6]);

    const late = await instance.connect({ hello: false, ...from("192.0.2.3") });
    late.send({ type: "hello" });
    assert.equal((await late.next("error")).error.reason, "server_full");
    assert.equal((await late.closed).code, 1013);

    assert.equal((await instance.connect({ token: server.token, ...from("192.0.2.1") })).welcome.role, "operator");
    assert.equal((await instance.connect()).welcome.role, "visitor");
    await assert.rejects(instance.connect(), /503/);
  });
}

test("an address cannot fill the server with idle sockets", async (t) => {
  const server = await startServer(t, { fish: 200, settings: { "server.trusted_proxies": "" } });
  const sockets = await times(300, () => connect({ port: server.port, host: "127.0.0.1", localAddress: "127.0.0.2" }).on("error", () => {}));
  t.after(() => sockets.forEach((socket) => socket.destroy()));
  let refused = 0;
  for (const socket of sockets) socket.on("data", (bytes) => (refused += /^HTTP\/1.1 503/.test(bytes)));
  await until("those past the limit to be refused", () => refused >= 300 - 256, 8000);
  (await server.connect({ localAddress: "127.0.0.3" })).socket.close();
});

test("history requests are dropped when their clients hang up", async (t) => {
  const { server, gateways } = await startFleet(t, { gateways: 1, fish: 200, settings: { "clock.paused": "on" } });
  await server.command("pause");
  const sql = (text) => execFileSync("sqlite3", ["-cmd", ".timeout 60000", join(server.data, "shoal.db"), text]);
  // A question about the events now takes for ever, so any that is not dropped holds up the rest for good.
  sql(`ALTER TABLE events RENAME TO real_events;
       CREATE VIEW events AS SELECT * FROM real_events
         WHERE (WITH RECURSIVE endless(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM endless) SELECT max(n) FROM endless)`);
  for (const instance of [server, gateways[0]]) {
    const sockets = await times(10, async () => {
      const socket = connect(instance.port, "127.0.0.1");
      await once(socket, "connect");
      socket.write("GET /api/events HTTP/1.1\r\nHost: x\r\n\r\n");
      return socket;
    });
    await until("the questions to queue", async () => (await server.metric("shoal_history_requests")) === 10);
    for (const socket of sockets) socket.destroy();
    await instance.get("/api/census");
    await until("the queue to empty", async () => (await server.metric("shoal_history_requests")) === 0);
  }
  sql("DROP VIEW events; ALTER TABLE real_events RENAME TO events");
});
