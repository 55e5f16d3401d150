// `shoal` through a TLS proxy, with certificates made for the test.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { test } from "node:test";
import { createServer } from "node:tls";
import { startServer, temporaryFolder } from "./harness.mjs";
import { openTerminal } from "./tmux.mjs";

async function startProxy(t, server, names) {
  const folder = temporaryFolder();
  const [key, certificate] = [join(folder, "key.pem"), join(folder, "certificate.pem")];
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test -addext subjectAltName=${names}`;
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], { stdio: "ignore" });

  const proxy = { certificate, bytes: 0 };
  const listener = createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (client) => {
    pipeline(client, connect(server.port, "127.0.0.1"), client, () => {});
    client.on("data", (bytes) => (proxy.bytes += bytes.length));
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  t.after(() => listener.close());
  return Object.assign(proxy, { port: listener.address().port });
}

test("TLS", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server, "IP:127.0.0.1");
  const url = `https://127.0.0.1:${proxy.port}`;

  await t.test("an unknown certificate is refused before anything is sent", async () => {
    const { status, stderr } = await server.shoal("--url", url, "pause");
    assert.match(stderr, /cannot be trusted \(self.signed certificate\).*--ca-file/);
    assert.deepEqual([status, proxy.bytes], [1, 0]);
  });

  await t.test("so is a trusted certificate for another name", async () => {
    const other = await startProxy(t, server, "DNS:sea.example");
    const { status, stderr } = await server.shoal("--url", `https://127.0.0.1:${other.port}`, "--ca-file", other.certificate, "pause");
    assert.match(stderr, /cannot be trusted \(.*mismatch\)/);
    assert.deepEqual([status, other.bytes], [1, 0]);
  });

  await t.test("the wrong scheme is explained", async () => {
    assert.match((await server.shoal("--url", `https://127.0.0.1:${server.port}`, "status")).stderr, /use http:\/\//);
    assert.match((await server.shoal("--url", `http://127.0.0.1:${proxy.port}`, "status")).stderr, /scheme/);
    assert.match((await server.shoal("--url", url, "--ca-file", join(server.data, "operator.token"), "status")).stderr, /no certificate/);
  });

  await t.test("a trusted one carries commands and a backup", async () => {
    const shoal = (...args) => server.shoal("--url", url, "--ca-file", proxy.certificate, ...args);
    assert.equal((await shoal("speed", 0.5)).stderr, "");
    assert.equal((await server.get("/api/status")).speed, 0.5);
    const file = join(temporaryFolder(), "sea.db");
    assert.equal((await shoal("backup", file)).stderr, "");
    assert.match((await server.shoal("species", "--db", file)).stdout, /shark/i);
  });

  await t.test("watch checks the certificate of wss:// too", async (t) => {
    const terminal = await openTerminal(t, server, { columns: 110 });
    await terminal.enter(`shoal --url wss://127.0.0.1:${proxy.port}/ws watch`);
    await terminal.shows(/cannot be trusted/);
    await terminal.enter(`shoal --url wss://127.0.0.1:${proxy.port}/ws --ca-file ${proxy.certificate} watch`);
    await terminal.shows(/operator[^]* in view/);
    await terminal.press("t");
    await terminal.shows(/─ tree ─[^]*shark/i);
  });
});
