// A gateway, NATS and the world's server are killed in turn, under commands and with viewers watching.
import assert from "node:assert/strict";
import { test } from "node:test";
import { freeze, launch, run, until } from "./harness.mjs";
import { isJoined, metric, startFleet } from "./nats.mjs";
import { PlainDecoder } from "./plain_decoder.mjs";

/** Keeps a decoding viewer connected, and keyed commands in flight. Those left unanswered it sends again. */
class Regular {
  answered = new Map();
  frames = 0;
  #unanswered = [];
  #ordering = true;

  constructor(t, gateway, row) {
    this.row = row;
    this.done = this.#attend(gateway);
    t.after(() => (this.#ordering = false));
  }

  async #attend(gateway) {
    while (this.#ordering || this.#unanswered.length) {
      const client = await until("a welcome", () => gateway.connect({ token: gateway.token }).catch(() => false));
      const decoder = new PlainDecoder();
      client.on("frame", (frame) => {
        decoder.apply(frame);
        this.frames += decoder.things("animals").length > 0;
      });
      client.view({ width: 400, height: 300, x: 700, y: 200 });
      await this.#order(client).catch((error) => assert.match(error.message, /the connection closed/));
      client.socket.close();
    }
  }

  // Each command's place is its own, so the history shows how often it was applied.
  async #order(client) {
    while (this.#ordering || this.#unanswered.length) {
      while (this.#ordering && this.#unanswered.length < 3) this.#unanswered.push(1 + this.answered.size + this.#unanswered.length);
      const results = await Promise.all(this.#unanswered.map((n) => this.feed(client, n)));
      for (const n of this.#unanswered.splice(0)) this.answered.set(n, results.shift());
    }
  }

  async feed(client, n) {
    const { ok, tick, error } = await client.command("feed", { x: n % 500, y: this.row + Math.floor(n / 500), amount: 1 }, { key: `${this.row}-${n}` });
    assert.ok(ok, error?.message);
    return tick;
  }

  async isServed() {
    const [frames, answered] = [this.frames, this.answered.size];
    await until("frames and answers", () => this.frames > frames + 3 && this.answered.size > answered + 6);
  }

  finish() {
    this.#ordering = false;
    return this.done;
  }
}

async function feedsInHistory(server) {
  const feeds = [];
  for (let page = { next: 0 }; page.next !== null; feeds.push(...page.events)) page = await server.get(`/api/events?kind=feed&limit=500&after=${page.next}`);
  return feeds;
}

test("killing a gateway, NATS or the server loses no answered command and applies none twice", async (t) => {
  const { nats, server, gateways } = await startFleet(t, { fish: 1000 });
  const regulars = gateways.map((gateway, i) => new Regular(t, gateway, 100 + 100 * i));
  const allServed = () => Promise.all(regulars.map((regular) => regular.isServed()));
  await allServed();

  await gateways[0].stop("SIGKILL");
  await regulars[1].isServed();
  await gateways[0].start();
  await allServed();

  await nats.kill();
  await until("the gateway to fail its health check", async () => !(await isJoined(gateways[1])));
  const refused = await gateways[1].command("feed", { x: 1, y: 1 });
  assert.deepEqual([refused.status, refused.ok, refused.error.code], [503, false, "unavailable"]);
  await assert.rejects(gateways[1].connect(), /503/);
  assert.equal((await gateways[1].request("/")).status, 200);
  await server.ticks(10);
  await nats.start();
  await allServed();

  await server.stop("SIGKILL");
  await server.start();
  await allServed();

  await Promise.all(regulars.map((regular) => regular.finish()));
  const applied = (await feedsInHistory(server)).map(({ x, y, tick }) => `${x},${y} at ${tick}`);
  const answered = regulars.flatMap(({ row, answered }) => [...answered].map(([n, tick]) => `${n % 500},${row + Math.floor(n / 500)} at ${tick}`));
  assert.deepEqual(applied.sort(), answered.sort());
  await server.stop();
  assert.equal((await run("shoald", ["verify", "--data", server.data])).status, 0);
});

test("a frozen NATS holds up no tick, each side gives the other up, and they meet again", async (t) => {
  const { nats, server, gateways } = await startFleet(t, { gateways: 1, fish: 1000 });
  const client = await gateways[0].connect();
  client.view({ budget: 1e6 });
  await until("frames", () => client.frames > 3);
  await freeze(nats.pid);
  const waiting = gateways[0].request("/api/status");
  await server.ticks(60);
  assert.equal((await client.closed).code, 1001);
  assert.equal((await waiting).status, 503);
  await until("the server to give the gateway up", async () => (await metric(server, "shoal_gateways")) === 0);
  process.kill(nats.pid, "SIGCONT");
  await until("the gateway to join again", () => isJoined(gateways[0]));
});

test("a server that stops tells its gateways, and one of another subject is not joined", async (t) => {
  const { nats, server, gateways } = await startFleet(t, { gateways: 1, fish: 200 });
  const stranger = launch("shoald", ["gateway", "--nats", nats.url, "--listen", "127.0.0.1:0", "--set", "nats.subject=other"]);
  t.after(() => stranger.child.kill());
  await until("a complaint", () => /none answers; it must run with the same nats.url and nats.subject/.test(stranger.stderr));
  assert.equal(await metric(server, "shoal_gateways"), 1);

  const client = await gateways[0].connect();
  await server.stop();
  assert.equal((await client.closed).code, 1001);
  await until("the reason", () => /the server is stopping/.test(gateways[0].log));
});
