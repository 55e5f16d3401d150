import { encode } from "@msgpack/msgpack";
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { after, before, test } from "node:test";
import { startServer, until } from "./harness.mjs";

let server, bystander;
before(async () => {
  server = await startServer({ after() {} }, { settings: { "server.origins": "https://friend.example" } });
  bystander = await server.connect();
  bystander.view();
});
after(() => server.stop());

async function assertUndisturbed() {
  const seen = bystander.frames;
  await until("more frames for the bystander", () => bystander.frames > seen + 1);
}

const exchange = (text) => server.exchange(text);

test("the page is served compressed and cacheable, and HEAD has no body", async () => {
  const page = await server.request("/");
  assert.match(page.text, /<!doctype html>/i);
  assert.match(page.headers.get("content-security-policy"), /default-src 'self'/);
  const script = await server.request("/viewer.js", { headers: { Cookie: `big=${"x".repeat(8000)}` } });
  assert.equal(script.headers.get("content-encoding"), "gzip");
  assert.equal(script.headers.get("etag"), bystander.welcome.viewer_version);
  assert.equal((await server.request("/viewer.js", { headers: { "If-None-Match": script.headers.get("etag") } })).status, 304);
  assert.match(await exchange("HEAD / HTTP/1.1\r\nHost: x\r\n\r\n"), /^HTTP\/1.1 200 .*\r\n\r\n$/s);
});

test("status, health, metrics and history agree", async () => {
  const status = await server.get("/api/status");
  assert.deepEqual([status.viewers, status.healthy, status.world], [1, true, bystander.welcome.world]);
  assert.equal((await server.request("/healthz")).status, 200);
  const { text } = await server.request("/metrics");
  assert.match(text, /^# TYPE shoal_ticks_total counter\nshoal_ticks_total \d+$/m);
  assert.match(text, /^shoal_viewers 1$/m);
  const page = (await server.request("/api/species?limit=10&after=2")).json;
  assert.deepEqual([page.species[0].id, page.next], [3, 12]);
  assert.match(await exchange("GET /api/species/1? HTTP/1.1\r\nHost: x\r\n\r\n"), /^HTTP\/1.1 200/);
  const exported = await server.request("/api/export?format=csv");
  assert.ok(exported.text.includes(page.species[0].name));
});

test("bad HTTP requests get their code and reason", async () => {
  const post = (body) => server.request("/api/commands", { method: "POST", body });
  for (const [response, status, message] of [
    [server.request("/api/staus"), 404, /did you mean '\/api\/status'/],
    [server.request("/api/species/99999"), 404, /99999/],
    [server.request("/api/species/%ff"), 404, /./],
    [server.request("/api/objects?x=nan"), 400, /x must be a number/],
    [server.request("/api/commands"), 400, /POST/],
    [server.request("/api/status", { method: "DELETE" }), 400, /GET, HEAD or POST/],
    [post(""), 400, /not JSON/],
    [post('{"name": "feed", "args": {"x": 1'), 400, /not JSON/],
    [post('{"name": "feed", "args": {"x": NaN, "y": 1}}'), 400, /not JSON/],
    [post("[]"), 400, /map with a name/],
    [post("[".repeat(1000) + "]".repeat(1000)), 400, /nested/],
    [post(" ".repeat(1 << 20)), 413, /8192 bytes/],
  ]) {
    const { status: got, json } = await response;
    assert.equal(got, status, json.error.message);
    assert.match(json.error.message, message);
  }
  assert.match(await exchange("POST /api/commands HTTP/1.1\r\nHost: x\r\nContent-Length: 9999999999\r\n\r\n"), /^HTTP\/1.1 413/);
  assert.match(await exchange("POST /api/commands HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n"), /^HTTP\/1.1 400.*chunk size/s);
  assert.match(await exchange("GET /api/species HTTP/1.1\r\nHost: x\r\n\r\n".repeat(2)), /^HTTP\/1.1 200/);
  await assertUndisturbed();
});

test("a client that leaves before its answer does no harm", async () => {
  const body = JSON.stringify({ name: "feed", args: { x: 100, y: 100 } });
  const head = `HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${server.token}\r\n`;
  const requests = [`GET /api/tree ${head}\r\n`, `GET /api/backup ${head}\r\n`, `POST /api/commands ${head}Content-Length: ${body.length}\r\n\r\n${body}`, `POST /api/commands ${head}Content-Length: 99\r\n\r\n{`];
  for (const request of requests) {
    const socket = connect(server.port, "127.0.0.1");
    socket.write(request, () => socket.destroy());
    await once(socket, "close");
  }
  const client = await server.connect();
  client.socket.send(encode({ type: "command", id: 1, name: "feed", args: { x: 100, y: 100 } }), () => client.socket.terminate());
  await until("only the bystander and this request to be left", async () => /^shoal_connections 2$/m.test((await server.request("/metrics")).text));
});

test("a malformed message gets an error, and its connection stays usable", async () => {
  const client = await server.connect({ hello: false });
  client.view();
  assert.match((await client.next("error")).error.message, /hello first/);
  client.send({ type: "hello", unknown: new Uint8Array(3) });
  await client.next("welcome");
  const view = { type: "view", x: 0, y: 0, width: 100, height: 100, pixels: 100 };
  for (const [bytes, message] of [
    ["text", /binary/],
    [Buffer.alloc(0), /empty/],
    [Buffer.from("ddffffffff", "hex"), /cut short/],
    [encode(view).subarray(0, 20), /cut short/],
    [Buffer.alloc(5000, 0x91), /nested/],
    [encode(7), /map with a type/],
    [encode({ type: "veiw" }), /did you mean 'view'/],
    [encode({ ...view, x: NaN }), /finite/],
    [encode({ ...view, height: "tall" }), /number height/],
    [encode({ ...view, width: 0 }), /width/],
    [encode({ type: "ack", seq: 1e9 }), /sent/],
    [encode({ type: "command", name: "status" }), /needs an id/],
  ]) {
    client.socket.send(bytes);
    const { error } = await client.next("error");
    assert.equal(error.code, "bad_request");
    assert.match(error.message, message);
  }
  const pieces = encode({ ...view, padding: "x".repeat(5000) });
  client.socket.send(pieces.subarray(0, 9), { fin: false });
  client.socket.send(pieces.subarray(9));
  await until("a frame", () => client.frames > 0);
  client.socket.close();
});

test("oversized and flooding clients are told why they are closed", async () => {
  const large = await server.connect();
  large.socket.send(Buffer.alloc(100_000));
  assert.equal((await large.next("error")).error.code, "too_large");
  assert.equal((await large.closed).code, 1009);

  const flood = await server.connect();
  for (let i = 0; i < 10_000; i++) flood.view();
  assert.equal((await flood.next("error")).error.code, "rate_limited");
  assert.equal((await flood.closed).code, 1008);
  await assertUndisturbed();
});

test("pages from other sites can neither connect nor post", async () => {
  for (const origin of ["https://evil.example", "null", `${server.url}0`]) {
    await assert.rejects(server.connect({ origin }), /403/);
    assert.equal((await server.command("status", {}, { headers: { Origin: origin } })).status, 403);
  }
  for (const origin of [server.url, "https://friend.example"]) {
    (await server.connect({ origin })).socket.close();
    assert.equal((await server.command("status", {}, { headers: { Origin: origin } })).status, 200);
  }
});

test("the log falls quiet when a fault repeats", async () => {
  for (let i = 0; i < 30; i++) await server.request("/api/status", { token: "wrong" });
  assert.equal(server.log.match(/wrong token/g).length, 10);
});

test("a full server turns viewers away, and still answers over HTTP", async (t) => {
  const small = await startServer(t, { fish: 200, settings: { "server.max_viewers": 2 } });
  const [first] = [await small.connect(), await small.connect()];
  await assert.rejects(small.connect(), /503/);
  first.socket.close();
  await until("a place to be free", async () => (await small.get("/api/status")).viewers === 1);
  await small.connect();
});
