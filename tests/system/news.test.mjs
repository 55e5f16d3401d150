// The news: paged, followed by `shoal` and as server-sent events, and the recipes of docs/news.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { atEnd, isSanitized, launch, program, root, run, startServer, temporaryFolder, until } from "./harness.mjs";
import { shellBlocks } from "./manual.mjs";
import { startFleet } from "./nats.mjs";

const STREAM = { Accept: "text/event-stream" };
const linesOf = (text) => text.split("\n").slice(0, -1);

/** Reads the stream as a browser does: it comes back with the last id that it was given. */
function follow(t, server, query = "") {
  const follower = { items: [], lastId: undefined };
  const ending = new AbortController();
  const readOnce = async () => {
    const headers = { ...STREAM, ...(follower.lastId && { "Last-Event-ID": follower.lastId }) };
    let text = "";
    for await (const piece of (await fetch(`${server.url}/api/news${query}`, { headers, signal: ending.signal })).body.pipeThrough(new TextDecoderStream())) {
      const messages = (text + piece).split("\n\n");
      text = messages.pop();
      for (const message of messages) {
        follower.lastId = /^id: (.*)$/m.exec(message)[1];
        if (message.includes("\ndata: ")) follower.items.push(JSON.parse(/^data: (.*)$/m.exec(message)[1]));
      }
    }
  };
  const reading = (async () => {
    for (; !ending.signal.aborted; await sleep(100)) await readOnce().catch(() => {});
  })();
  atEnd(t, () => (ending.abort(), reading));
  return follower;
}

function keepRunning(t, name, args, options) {
  const running = launch(name, args, { detached: true, ...options });
  atEnd(t, () => (process.kill(-running.child.pid, "SIGKILL"), running.ended));
  return running;
}

test("followers miss and repeat nothing across a crash and a restart, at the server, at a gateway and in the terminal", async (t) => {
  // Paused, so that there is no other news until all are following.
  const { server, gateways } = await startFleet(t, { gateways: 1, fish: 400, settings: { "director.idle_seconds": 5, "clock.paused": true } });
  await server.command("event", { name: "shockwave" });
  const followers = [follow(t, server), follow(t, gateways[0]), follow(t, server, "?since=0&kind=birth")];
  const terminal = keepRunning(t, "shoal", ["news", "--follow", "--json", "--since", "1h"], { env: { SHOAL_URL: server.url } });
  await until("them to start", () => terminal.stdout && followers.every(({ lastId }) => lastId));
  await server.command("speed", { factor: 20 });
  for (const signal of ["SIGKILL", "SIGTERM", undefined]) {
    await server.command("resume");
    await server.command("create", { x: "50%", y: "20%" });
    await server.ticks(600);
    if (!signal) break;
    await server.stop(signal);
    await server.start();
  }
  await server.command("pause");
  const { news, last } = await server.get("/api/news?limit=1000");
  await until("them to catch up", () => linesOf(terminal.stdout).length >= news.length && followers.slice(0, 2).every(({ items }) => items.at(-1)?.id === last));
  const births = news.filter(({ kind }) => kind === "birth");
  await until("the last birth", () => followers[2].items.length >= births.length);

  assert.deepEqual(linesOf(terminal.stdout).map(JSON.parse), news);
  assert.deepEqual(followers.map(({ items }) => items), [news.slice(1), news.slice(1), births]);
  assert.deepEqual([news[0].text, news[0].source], ["The shockwave has begun.", "operator"]);
  assert.equal(births.length, (await server.get("/api/status")).species_total - 16);
  assert.equal(births.filter(({ text }) => text.endsWith("was made by a visitor.")).length, 3);
  assert.equal(news.filter(({ source }) => source === "director").length, (await server.get("/api/events?source=director")).events.length);

  for (const [query, headers, cause] of [["?kind=births", {}, /did you mean 'birth'/], ["?since=soon", {}, /is not a time/], ["?limit=1", {}, /since, after or kind/], ["", { "Last-Event-ID": "x" }, /Last-Event-ID/]]) {
    const { status, json } = await gateways[0].request(`/api/news${query}`, { headers: { ...STREAM, ...headers } });
    assert.equal(status, 400);
    assert.match(json.error.message, cause);
  }
});

test("a hundred stalled followers of a long feed take little memory, are sent little, and do not hold up another follower", async (t) => {
  const ITEMS = 50_000;
  const server = await startServer(t, { fish: 200, settings: { "director.enabled": "off" } });
  await server.stop();
  const fill = `INSERT INTO news (tick, at, kind, detail) SELECT 0, '2026-01-01T00:00:00Z', 'event', 'eclipse' FROM generate_series(1, ${ITEMS})`;
  execFileSync("sqlite3", [join(server.data, "shoal.db"), fill]);
  await server.start();
  await server.get("/api/news?limit=1000");
  const megabytes = () => Number(/^VmRSS:\s+(\d+)/m.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1]) / 1024;
  const before = megabytes();
  const stalled = Array.from({ length: 100 }, () => connect(server.port, "127.0.0.1").on("error", () => {}).pause());
  atEnd(t, () => stalled.forEach((socket) => socket.destroy()));
  for (const socket of stalled) socket.write("GET /api/news HTTP/1.1\r\nHost: x\r\nAccept: text/event-stream\r\nLast-Event-ID: 0\r\n\r\n");
  const lively = follow(t, server);
  await until("the lively one to start", () => lively.lastId);
  await server.command("event", { name: "tsunami" });
  await until("its news", () => lively.items.at(-1)?.event === "tsunami");

  let sent = 0;
  await until("the server to stop sending", async () => {
    const earlier = sent;
    await server.ticks(30);
    sent = await server.metric("shoal_sent_bytes_total");
    return sent > 100 * 10_000 && sent - earlier < 50_000;
  });
  assert.ok(sent < 100 * 500_000, `${sent} bytes sent, of the ${100 * ITEMS * 200} that are due`);
  // A sanitizer keeps what has been freed.
  if (!isSanitized()) assert.ok(megabytes() - before < 10, `${megabytes() - before} MB`);
});

test("a released history has its news, the same before and after it is migrated, and spans have ends", async (t) => {
  const backup = join(temporaryFolder(), "old.shoal");
  copyFileSync(join(root, "tests/fixtures/format-1.shoal"), backup);
  const ask = async (...args) => (await run("shoal", [...args, "--json", "--db", backup])).stdout;
  const count = (query) => Number(execFileSync("sqlite3", ["-readonly", backup, `SELECT count(*) FROM ${query}`]));
  const news = linesOf(await ask("news")).map(JSON.parse);
  const ofKind = (wanted) => news.filter(({ kind }) => kind === wanted).length;
  assert.deepEqual(["birth", "extinction", "arrival", "event"].map(ofKind), [
    count("species WHERE parent_a"),
    count("species WHERE extinct_tick"),
    count("events WHERE kind = 'immigration'"),
    count("events WHERE source = 'director' OR kind = 'shockwave'"),
  ]);
  assert.ok(news.every(({ tick }, i) => i === 0 || tick >= news[i - 1].tick));

  const [from, to] = [news[10].tick, news.at(-10).tick];
  assert.equal(JSON.parse(await ask("events", "--from", from, "--to", to)).length, count(`events WHERE tick BETWEEN ${from} AND ${to}`));
  const digest = JSON.parse(await ask("digest", "--from", from, "--to", to));
  assert.deepEqual(
    [digest.born_count, digest.extinct_count, digest.alive, digest.events.reduce((sum, each) => sum + each.count, 0)],
    [`species WHERE born_tick BETWEEN ${from} AND ${to}`, `species WHERE extinct_tick BETWEEN ${from} AND ${to}`, `species WHERE born_tick <= ${to} AND ifnull(extinct_tick > ${to}, 1)`, `events WHERE tick BETWEEN ${from} AND ${to}`].map(count),
  );
  assert.match((await run("shoal", ["digest", "--from", to, "--to", from, "--db", backup])).stderr, /is later than/);

  const data = temporaryFolder();
  assert.equal((await run("shoald", ["restore", backup, "--data", data])).status, 0);
  const server = await startServer(t, { data });
  assert.deepEqual((await server.get(`/api/news?limit=${news.length}`)).news, news);
});

test("the recipes flash a light by MQTT, and fire one event for a hammered button", { skip: isSanitized() && "no C runs that other tests leave out" }, async (t) => {
  const server = await startServer(t, { fish: 400, settings: { "director.enabled": "off" } });
  const spare = createServer().listen(0, "127.0.0.1");
  await once(spare, "listening");
  const { port } = spare.address();
  await new Promise((done) => spare.close(done));
  const broker = keepRunning(t, "/usr/sbin/mosquitto", ["-p", port]);
  await until("mosquitto to listen", () => broker.stderr.includes("running"));
  const options = { cwd: temporaryFolder(), env: { PATH: `${dirname(program("shoal"))}:${process.env.PATH}`, SHOAL_URL: server.url, SHOAL_DATA: server.data } };
  const recipes = (title) => shellBlocks("news.md", title).map((script) => ["-ec", script.replace("-h localhost", `-h 127.0.0.1 -p ${port}`).replace("http://127.0.0.1:7460", server.url)]);
  const listener = keepRunning(t, "/usr/bin/mosquitto_sub", ["-h", "127.0.0.1", "-p", port, "-v", "-t", "#"]);
  for (const recipe of recipes("A light")) keepRunning(t, "/bin/bash", recipe, options);
  // Each starts from whenever it reaches the server.
  await until("a birth to reach both", async () => {
    await server.command("create", { x: "50%", y: "20%" });
    await server.ticks(45);
    return listener.stdout.includes('zigbee2mqtt/lamp/set {"effect": "blink"}') && /^shoal\/news \{.*"kind":"birth"/m.test(listener.stdout);
  });

  const [makeToken, press] = recipes("A button");
  assert.equal((await run("/bin/bash", makeToken, options)).status, 0);
  const minute = () => Math.floor(Date.now() / 60_000);
  const began = minute();
  for (let i = 0; i < 5; i++) assert.match((await run("/bin/bash", press, options)).stdout, /Fired lightning-storm/);
  const { events } = await server.get("/api/events?kind=lightning-storm");
  assert.ok(events.length >= 1 && events.length <= 1 + minute() - began);
  assert.equal(events[0].actor, "storm-button");
});
