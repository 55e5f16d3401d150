// HTTP as real clients, proxies and scripts speak it, to a server and to its gateway.
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { root, until } from "./harness.mjs";
import { startFleet } from "./nats.mjs";

const feed = JSON.stringify({ name: "feed", args: { x: 100, y: 100, amount: 1 } });
const fed = /"text":"Dropped 1 piece of food at 100, 100\."/;
const curl = (...args) => promisify(execFile)("curl", ["--silent", "--verbose", "--noproxy", "*", "--max-time", "60", ...args]);
const hasJava = !spawnSync("javac", ["-version"]).error;

test("HTTP clients", async (t) => {
  const settings = {
    "clock.paused": "on",
    "visitors.budget": 1000,
    "server.origins": "https://Friend.example:443/, http://[0:0:0:0:0:0:0:1]:8000",
    "server.public_url": "https://sea.example./hall/",
  };
  const { server, gateways } = await startFleet(t, { gateways: 1, fish: 1000, settings });

  for (const [way, instance] of [["directly", server], ["through a gateway", gateways[0]]]) {
    const commands = `${instance.url}/api/commands`;
    const post = (body, headers) => instance.request("/api/commands", { method: "POST", body, headers, token: server.token });

    await t.test(`curl may offer HTTP/2 ${way}`, async () => {
      assert.equal((await curl("--http2", `${instance.url}/healthz`)).stdout, "ok (paused)\n");
      assert.match((await curl("--http2", "-d", feed, commands)).stdout, fed);
    });

    await t.test(`curl and Node may send chunks ${way}`, async () => {
      assert.match((await curl("-H", "Transfer-Encoding: chunked", "-d", feed, commands)).stdout, fed);
      assert.equal((await curl("-X", "GET", "-H", "Transfer-Encoding: chunked", "-d", "", `${instance.url}/healthz`)).stdout, "ok (paused)\n");
      const postInChunks = async (chunks) => {
        const asking = request(commands, { method: "POST" });
        for (const chunk of chunks) asking.write(chunk);
        const [response] = await once(asking.end(), "response");
        return `${response.statusCode} ${(await response.toArray()).join("")}`;
      };
      assert.match(await postInChunks(feed), fed);
      assert.match(await postInChunks(Array(9).fill(" ".repeat(1000))), /^413 .*8192 bytes/);
    });

    await t.test(`Expect gets its interim answer, or the refusal instead ${way}`, async () => {
      const expecting = ["-H", "Expect: 100-continue", "--expect100-timeout", "20"];
      const { stdout, stderr } = await curl(...expecting, "-d", feed, commands);
      assert.match(stderr, /< HTTP\/1.1 100 Continue/);
      assert.match(stdout, fed);
      const refused = await curl(...expecting, "-d", " ".repeat(9000), commands);
      assert.doesNotMatch(refused.stderr, /100 Continue/);
      assert.match(refused.stdout, /too_large/);
    });

    await t.test(`a header whose name begins another's hides nothing ${way}`, async () => {
      const { stdout } = await curl("-H", "X-Auth: a", "-H", `Authorization: Bearer ${server.token}`, "-H", "Content;", "-d", '{"name": "pause"}', commands);
      assert.match(stdout, /"ok":true/);
      await assert.rejects(instance.connect({ headers: { "X-Auth": "a", Origin: "https://evil.example" } }), /403/);
      (await instance.connect({ headers: { "X-Auth": "a" } })).socket.close();
    });

    await t.test(`the first of pipelined requests is answered, and so is a client that has finished sending ${way}`, async () => {
      const asking = "GET //api/species/1 HTTP/1.1\r\nHost: x\r\n\r\n";
      const posting = `POST /api/commands HTTP/1.1\r\nHost: x\r\nContent-Length: ${feed.length}\r\n\r\n${feed}`;
      for (const [text, end] of [[asking.repeat(3), false], [posting + asking, false], [asking, true], [posting, true]]) {
        const answer = await instance.exchange(text, { end });
        assert.match(answer, /^HTTP\/1.1 200 OK\r\nConnection: close\r\n/);
        assert.equal(answer.match(/HTTP\/1.1/g).length, 1);
      }
    });

    await t.test(`a page on a listed site may read its answers, and another may not ${way}`, async () => {
      const ask = (Origin, method, more) => instance.request("/api/commands", { method, body: method === "POST" ? feed : undefined, headers: { Origin, ...more } });
      const preflight = { "Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization,content-type" };
      const allowed = await ask("https://friend.example", "OPTIONS", preflight);
      assert.deepEqual([allowed.status, allowed.headers.get("access-control-allow-headers")], [204, "authorization,content-type"]);
      for (const [method, friends, strangers] of [["OPTIONS", 204, 403], ["POST", 200, 403], ["GET", 400, 400]]) {
        const [friend, stranger] = [await ask("https://friend.example", method), await ask("https://evil.example", method)];
        assert.deepEqual([friend.status, friend.headers.get("access-control-allow-origin")], [friends, "https://friend.example"]);
        assert.deepEqual([stranger.status, stranger.headers.get("access-control-allow-origin")], [strangers, null]);
      }
    });

    await t.test(`an origin is the same however it is spelt ${way}`, async () => {
      for (const [headers, status] of [
        ["Host: a.example:443\r\nOrigin: https://a.example", 200],
        ["Host: A.example.\r\nOrigin: http://a.example:80", 200],
        ["Host: 10.0.0.2:7460\r\nX-Forwarded-Host: a.example\r\nOrigin: https://a.example", 200],
        ["Host: x\r\nOrigin: https://sea.example", 200],
        ["Host: x\r\nOrigin: http://[::1]:8000", 200],
        ["Host: a.example:443\r\nOrigin: http://a.example", 403],
        ["Host: a.example\r\nOrigin: https://a.example:8443", 403],
        ["Host: x\r\nOrigin: http://sea.example", 403],
      ])
        assert.match(await instance.exchange(`POST /api/commands HTTP/1.1\r\n${headers}\r\nContent-Length: 17\r\n\r\n{"name":"status"}`), new RegExp(`^HTTP/1.1 ${status}`), headers);
    });

    await t.test(`a body as Windows saves it is read, or refused with the cause ${way}`, async () => {
      const naming = JSON.stringify({ name: "name", args: { species: 3, text: "Méduse" } });
      for (const [body, type] of [
        [Buffer.from(`\ufeff${naming}\r\n`)],
        [Buffer.from(`\ufeff${naming}\r\n`, "utf16le")],
        [Buffer.from(naming, "latin1"), 'application/json; charset="Windows-1252"'],
        [Buffer.from(naming), "text/plain; charset=ISO-8859-1"],
      ])
        assert.equal((await post(body, type && { "Content-Type": type })).json.text, "Species 3 is now called Méduse.");
      for (const [body, cause] of [
        [Buffer.from(naming, "latin1"), /not UTF-8.*charset=/],
        ["'{name: status}'", /double quotes/],
        ["{name:status}", /double quotes/],
        ["name=feed&x=1&y=1", /a form/],
      ])
        assert.match((await post(body)).json.error.message, cause);
    });
  }

  await t.test("Java's HttpClient works with its defaults", { skip: !hasJava && "there is no JDK" }, async () => {
    const { stdout } = await promisify(execFile)("java", [join(root, "tests/system/PostCommand.java"), server.url, feed], { timeout: 120_000 });
    const [health, ...results] = stdout.trim().split("\n");
    assert.equal(health, "200 ok (paused)");
    assert.equal(results.filter((line) => line.startsWith("200 ") && fed.test(line)).length, 3, stdout);
  });

  await t.test("a request may come a byte at a time", async () => {
    const socket = connect({ port: server.port, host: "127.0.0.1", noDelay: true });
    const text = `POST /api/commands?a=%41 HTTP/1.1\r\nEmpty:\r\nAuthorization: Bearer ${server.token} \r\nTransfer-Encoding: chunked\r\n\r\n10\r\n{"name":"pause"}\r\n0\r\nLate: 1\r\n\r\n`;
    for (const letter of text) await new Promise((done) => socket.write(letter, () => setTimeout(done, 1)));
    assert.match((await socket.toArray()).join(""), /"ok":true/);
  });

  await t.test("requests that are garbled, cut short or left at any moment leave nothing open", async () => {
    let state = 1;
    const below = (limit) => (state = (state * 48271) % 0x7fffffff) % limit;
    const head = `HTTP/1.1\r\nOrigin: https://friend.example\r\nX-Forwarded-For: [::1]:2, 127.0.0.9\r\nAuthorization: Bearer ${server.token}\r\n`;
    const wholes = [
      `GET /api/export?format=csv&a=%41 ${head}\r\n`,
      `GET /viewer.js ${head}\r\n`,
      `GET /ws ${head}Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Key: ${"A".repeat(22)}==\r\n\r\n\x82\x80abcd`,
      `POST /api/commands ${head}Expect: 100-continue\r\nContent-Type: a; charset=utf-16\r\nTransfer-Encoding: chunked\r\n\r\n10\r\n{"name":"pause"}\r\n0\r\n\r\n`,
    ];
    for (const instance of [server, gateways[0]]) {
      for (let turn = 0; turn < 300; turn++) {
        const bytes = Buffer.from(wholes[below(wholes.length)], "latin1");
        for (let flips = below(3); flips > 0; flips--) bytes[below(bytes.length)] = below(256);
        const [length, leave] = [below(4) ? bytes.length : below(bytes.length), ["end", "destroy", "resetAndDestroy"][below(3)]];
        const socket = connect(instance.port, "127.0.0.1").on("error", () => {}).resume();
        socket.write(bytes.subarray(0, length), () => socket[leave]());
        await new Promise((done) => socket.on("close", done));
      }
      await until("only this request to be left", async () => (await instance.metric("shoal_connections")) === 1);
      await until("the history to be idle", async () => (await server.metric("shoal_history_requests")) === 0);
      assert.equal((await instance.request("/api/export?format=csv")).status, 200);
    }
  });

  await t.test("what is not HTTP, or too much of it, is refused with the cause", async () => {
    await server.command("name", { species: 4, text: "Œil de bœuf" });
    assert.match(await server.exchange("GET /api/species/Œil+de%20b%C5%93uf HTTP/1.0\n\n"), /"id":4/);
    for (const [text, answer] of [
      [Buffer.from("160301020001", "hex"), /^HTTP\/1.1 400.*not plain HTTP/s],
      ["GET /api/species?q=50% HTTP/1.1\r\n\r\n", /^HTTP\/1.1 400.*%25/s],
      ["GET /api/species/a%00 HTTP/1.1\r\n\r\n", /^HTTP\/1.1 400/],
      [`GET / HTTP/1.1\r\nCookie: ${"x".repeat(20_000)}\r\n\r\n`, /^HTTP\/1.1 413.*16384 bytes/s],
      [`POST /api/commands HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1;${"x".repeat(200_000)}`, /^HTTP\/1.1 413/],
      ["POST /api/commands HTTP/1.1\r\nTransfer-Encoding: chunked\r\nContent-Length: 2\r\n\r\n{}", /^HTTP\/1.1 400/],
      ["POST /api/commands HTTP/1.1\r\nTransfer-Encoding: gzip\r\n\r\n", /^HTTP\/1.1 400/],
      ["GET /ws HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\r\n", /^HTTP\/1.1 400.*Sec-WebSocket-Key/s],
    ])
      assert.match(await server.exchange(text), answer);
  });
});
