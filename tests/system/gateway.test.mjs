// Two real gateways beside their world's server: what viewers see, may do and may ask.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { run, temporaryFolder, until } from "./harness.mjs";
import { metric, metricIn, startFleet } from "./nats.mjs";
import { PlainDecoder } from "./plain_decoder.mjs";

/** A decoding viewer, with its near and middle tiles as they stood at each tick. */
async function watch(instance, view) {
  const client = await instance.connect();
  const decoder = new PlainDecoder();
  const seen = new Map();
  client.on("frame", (frame) => {
    decoder.apply(frame);
    for (const { key, layer, tick, rosters } of decoder.tiles.values()) if (layer < 2) seen.set(`${key} at ${tick}`, JSON.stringify(rosters));
  });
  client.view(view);
  return { client, decoder, seen };
}

const byId = (things) => things.map((thing) => ({ ...thing, age: 0 })).sort((a, b) => a.id - b.id);
const pictureOf = ({ decoder }) => ({
  things: ["animals", "food", "objects"].map((name) => byId(decoder.things(name))),
  clusters: decoder.clusters().sort((a, b) => a.x - b.x || a.y - b.y || a.slot - b.slot),
  species: decoder.species,
  notices: ["tick", "clock", "populations", "events"].map((key) => decoder.latest[key]),
});

test("through gateways", async (t) => {
  const settings = { "visitors.budget": 3, "visitors.refill": 0.001, "visitors.total_budget": 8, "visitors.total_refill": 0.001 };
  const { server, gateways } = await startFleet(t, { fish: 3000, settings });
  const [east, west] = gateways;
  const all = [server, east, west];
  const hangUp = async (clients) => {
    for (const client of clients) client.socket.close();
    await Promise.all(clients.map((client) => client.closed));
  };

  await t.test("viewers see what a direct viewer sees, as they pan and once the world stands still", async () => {
    const viewers = await Promise.all(all.map((instance) => watch(instance, { width: 700, height: 400, budget: 1e6 })));
    const [direct, ...relayed] = viewers;
    for (const x of [600, 1200, 300]) {
      await server.ticks(20);
      for (const { client } of viewers) client.view({ x, y: 400, width: 700, height: 400, budget: 1e6 });
    }
    const shared = ({ seen }) => [...seen.keys()].filter((subject) => direct.seen.has(subject));
    await until("tiles to compare", () => relayed.every((viewer) => shared(viewer).length > 100));
    for (const viewer of relayed) for (const subject of shared(viewer)) assert.equal(viewer.seen.get(subject), direct.seen.get(subject), subject);

    await east.command("pause");
    for (const { client } of viewers) await client.next("clock", (clock) => clock.paused);
    const agree = () => relayed.every((viewer) => isDeepStrictEqual(pictureOf(viewer), pictureOf(direct)));
    await until("the same picture", () => pictureOf(direct).things[0].length > 50 && agree());
    for (const { client } of viewers) client.view({ x: -20000, y: -20000, width: 60000, height: 40000, pixels: 600, budget: 9000 });
    await until("the same clusters", () => pictureOf(direct).clusters.length > 10 && agree());
    await west.command("resume");
    await hangUp(viewers.map(({ client }) => client));
  });

  await t.test("the welcome and the debug overlay are the server's", async () => {
    const clients = await Promise.all([server.connect(), west.connect()]);
    assert.deepEqual({ ...clients[1].welcome, tick: 0 }, { ...clients[0].welcome, tick: 0 });
    let debug;
    clients[1].on("frame", (frame) => (debug ??= frame.debug)).view({ x: 100, y: 50, debug: true });
    await until("the overlay", () => debug);
    assert.deepEqual(debug.grid, { x: 100, y: 50, width: 1280, height: 720, columns: 20, rows: 12 });
    await hangUp(clients);
  });

  await t.test("the server encodes and publishes no more for forty viewers than for two", async () => {
    const watchFrom = async (gateway) => {
      const client = await gateway.connect();
      client.view({ width: 6000, height: 4000, pixels: 6000, budget: 4e6 });
      await until("frames", () => client.frames > 5);
      return client;
    };
    const names = ["shoal_ticks_total", "shoal_tiles_encoded_total", "shoal_published_bytes_total"];
    const totals = async () => {
      const { text } = await server.request("/metrics");
      return names.map((name) => metricIn(text, name));
    };
    const costOfATick = async () => {
      const before = await totals();
      await server.ticks(90);
      const [ticks, ...costs] = (await totals()).map((total, i) => total - before[i]);
      return costs.map((cost) => cost / ticks);
    };
    const clients = await Promise.all(gateways.map(watchFrom));
    const [few, frames] = [await costOfATick(), await metric(server, "shoal_frames_total")];
    const [many, crowd] = await Promise.all([costOfATick(), Promise.all(Array.from({ length: 38 }, (_, i) => watchFrom(gateways[i % 2])))]);
    few.forEach((cost, i) => assert.ok(cost > 0 && many[i] < 1.5 * cost, `${names[i + 1]}: ${cost}, then ${many[i]}`));
    assert.equal(await metric(server, "shoal_frames_total"), frames);
    await until("the count of viewers", async () => (await east.get("/api/status")).viewers === 40);
    assert.equal(await metric(west, "shoal_viewers"), 20);
    await hangUp([...clients, ...crowd]);
  });

  await t.test("roles and budgets are the server's, and the visitors' shared one spans every gateway", async () => {
    const [first, second, direct] = await Promise.all([east.connect({ token: "wrong" }), west.connect(), server.connect()]);
    assert.equal((await first.next("error")).error.code, "unauthorized");
    assert.equal((await first.command("pause")).error.code, "forbidden");
    const feeds = async (client) => {
      const results = await Promise.all([1, 2, 3, 4].map(() => client.command("feed", { x: 50, y: 50 })));
      return [results.filter((result) => result.ok).length, results.at(-1).error.message.split(" budget")[0]];
    };
    assert.deepEqual(await feeds(first), [3, "your"]);
    assert.deepEqual(await feeds(direct), [3, "your"]);
    assert.deepEqual(await feeds(second), [2, "the visitors' shared"]);
    const refused = await east.request("/api/commands", { method: "POST", body: '{"name": "feed", "args": {"x": 1, "y": 1}}' });
    assert.deepEqual([refused.status, refused.headers.get("retry-after") > 0], [429, true]);

    first.send({ type: "hello", token: server.token });
    assert.equal((await first.next("welcome")).role, "operator");
    const [leader, other] = [first, await west.connect({ token: server.token })];
    assert.equal((await leader.command("lead", { x: "50%", y: "50%" })).ok, true);
    assert.equal((await other.command("steer", { x: 1, y: 0 })).ok, false);
    assert.equal((await leader.command("steer", { x: 1, y: 0 })).ok, true);
    await hangUp([first, second, direct, other]);
  });

  await t.test("the page, the history and every refusal are the same", async () => {
    await server.command("pause");
    await until("the pause to be saved", async () => server.get("/api/status").then(({ tick, saved_tick }) => tick === saved_tick));
    const paths = ["/", "/viewer.js", "/healthz", "/api/catalog", "/api/settings?key=sim", "/api/objects?kind=rock", "/api/species?limit=3"];
    paths.push("/api/species/2", "/api/tree", "/api/lineages", "/api/foodweb", "/api/export?format=newick", "/api/backup", "/api/stauts", "/api/species?limit=%FF", "/ws");
    for (const path of paths) {
      const [direct, relayed] = await Promise.all([server.request(path), east.request(path)]);
      assert.deepEqual([relayed.status, [...relayed.headers], relayed.text], [direct.status, [...direct.headers], direct.text], path);
    }
    assert.equal((await west.request("/api/status", { token: "wrong" })).status, 401);
    assert.equal((await west.request("/api/commands", { method: "POST", body: "{" })).json.error.code, "bad_request");
  });

  await t.test("a backup comes whole, and one that is abandoned holds up no other", async () => {
    for (let i = 0; i < 5; i++) assert.equal((await east.request("/api/backup", { method: "HEAD", token: server.token })).status, 200);
    await until("room for an export", async () => (await west.request("/api/export?format=csv")).status === 200);
    const file = join(temporaryFolder(), "backup.db");
    assert.equal((await west.shoal("backup", file)).status, 0);
    assert.ok(readFileSync(file).length > 200_000, "it must come in several parts");
    const data = temporaryFolder();
    for (const args of [["restore", file], ["verify"]]) assert.equal((await run("shoald", [...args, "--data", data])).status, 0);
  });

  await t.test("a live setting reaches the gateways", async () => {
    const origin = "https://museum.example";
    await assert.rejects(east.connect({ origin }), /403/);
    await west.command("set", { key: "server.origins", value: origin });
    await hangUp([await until("the origin to be let in", () => east.connect({ origin }).catch(() => false))]);
  });

  await t.test("a gateway that stops says so, and the server lets it go", async () => {
    const client = await east.connect();
    client.view();
    await once(client, "frame");
    await east.stop();
    assert.deepEqual(await client.closed, { code: 1001, reason: "the server is stopping" });
    await until("the server to notice", async () => (await west.get("/api/status")).gateways === 1);
  });
});
