// `shoal` in scripts, behind proxies and under launchers.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { test } from "node:test";
import { environment, program, run, startServer } from "./harness.mjs";

/** A web proxy that takes every tunnel to one loopback port. */
async function startProxy(t, port) {
  const tunnels = [];
  const proxy = createServer().on("connect", (request, client) => {
    tunnels.push({ to: request.url, credentials: request.headers["proxy-authorization"] });
    const upstream = connect(port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    for (const socket of [client, upstream]) socket.on("error", () => {}); // either side may hang up first
    client.pipe(upstream).pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  return { proxy, tunnels, address: `127.0.0.1:${proxy.address().port}` };
}

test("shoal", async (t) => {
  const server = await startServer(t, { fish: 200 });

  await t.test("takes speeds, shares and names as people write them", async () => {
    const result = async (...args) => JSON.parse((await server.shoal("--json", ...args)).stdout);
    assert.equal((await result("speed", "2x")).ok, true);
    assert.equal((await server.get("/api/status")).speed, 2);
    assert.equal((await result("feed", "50 %", "10 %", "--kind", "Krill", "--amount", 3)).data.count, 3);
    assert.equal((await result("event", "Whale Fall")).ok, true);
    assert.equal((await result("predator", "50%", "50%", "--species", `s${(await server.get("/api/species/shark")).id}`)).ok, true);
    assert.match((await server.shoal("event", "storm")).stderr, /did you mean 'lightning-storm'/);
  });

  await t.test("prints a refusal as JSON, as the server gave it", async () => {
    const refused = await server.shoal("feed", 1e6, 1, "--json");
    const { status, ...expected } = await server.command("feed", { x: 1e6, y: 1 });
    assert.deepEqual([refused.status, status, JSON.parse(refused.stdout).error], [1, 400, expected.error]);
    for (const [args, exit, code] of [
      [["fead", "--json"], 2, "not_found"],
      [["feed", "--amuont", "--json"], 2, "bad_request"],
      [["--json", "show", "nobody"], 1, "not_found"],
    ]) {
      const end = await server.shoal(...args);
      const { ok, error } = JSON.parse(end.stdout);
      assert.deepEqual([end.status, ok, error.code], [exit, false, code]);
      assert.ok(end.stderr.includes(error.message));
    }
  });

  await t.test("goes through http_proxy unless no_proxy names the host", async (t) => {
    const { proxy, tunnels, address } = await startProxy(t, server.port);
    // The resolver reads this as 127.0.0.1, while shoal does not know it for loopback.
    const status = (env) => run("shoal", ["--url", `127.1:${server.port}`, "status"], { env: { no_proxy: "", NO_PROXY: "", http_proxy: `http://ann:secret@${address}/`, ...env } });
    assert.equal((await status({ no_proxy: "sea.example, 127.1" })).status, 0);
    assert.equal((await status({ NO_PROXY: "*" })).status, 0);
    assert.deepEqual(tunnels, []);
    assert.equal((await status({ no_proxy: "sea.example" })).stderr, "");
    assert.deepEqual(tunnels.map(({ to, credentials }) => [to, atob(credentials.split(" ")[1])]), [[`127.1:${server.port}`, "ann:secret"]]);

    await new Promise((done) => proxy.close(done));
    const { stderr } = await status({});
    assert.match(stderr, /through the proxy .*no_proxy/);
    assert.doesNotMatch(stderr, /start shoald|secret/);
  });

  await t.test("works with its standard streams closed", async () => {
    for (const [index, closed] of ["<&-", "<&- >&-", "<&- >&- 2>&-"].entries()) {
      const env = environment({ SHOAL_URL: server.url, SHOAL_DATA: server.data });
      const { status, signal } = spawnSync("sh", ["-c", `exec "$0" speed ${index + 3} ${closed}`, program("shoal")], { env });
      assert.deepEqual({ status, signal }, { status: 0, signal: null }, closed);
      assert.equal((await server.get("/api/status")).speed, index + 3);
    }
  });

  await t.test("raises a tiny limit on open files, or names it", () => {
    const under = (limit) => spawnSync("sh", ["-c", `ulimit ${limit}; exec "$0" --url ${server.url} status`, program("shoal")], { env: environment(), encoding: "utf8", timeout: 60_000 });
    assert.match(under("-S -n 5").stdout, /^Population/);
    assert.match(under("-n 5").stderr, /raise the limit with ulimit -n/);
  });

  await t.test("takes its variables with the quotes of an env file", async () => {
    const { status, stderr } = await run("shoal", ["pause"], { env: { SHOAL_URL: `"${server.url}"\r`, SHOAL_DATA: `'${server.data}'` } });
    assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  });
});
