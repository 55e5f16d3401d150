// Named tokens and the staff role, on a server and through a gateway.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { run, startServer, temporaryFolder } from "./harness.mjs";
import { startFleet } from "./nats.mjs";

const FOR_OPERATORS = {
  set: { key: "visitors.role", value: "viewer" },
  preset: { name: "tight" },
  pause: {},
  resume: {},
  speed: { factor: 2 },
  schedule: { name: "eclipse", every: 60 },
  place: { kind: "rock", x: 100, y: 100 },
  remove: { id: 1 },
  "programme-add": { when: "daily 11:00", command: "pause" },
  "programme-remove": { id: 1 },
  tokens: {},
  "token-add": { name: "another", role: "operator" },
  "token-revoke": { name: "deputy" },
};

test("staff do their part and no more by every route, are named in the history, and are cut off at once", async (t) => {
  const settings = { "visitors.role": "viewer", "visitors.budget": 1, "server.log_level": "debug" };
  const { server, gateways } = await startFleet(t, { gateways: 1, fish: 1000, settings });
  const made = await server.shoal("token", "add", "Zoë's desk");
  assert.match(made.stdout, /^[0-9a-f]{48}\n$/);
  const staff = made.stdout.trim();
  const deputy = (await server.command("token-add", { name: "deputy", role: "operator" }, { key: "kept?" })).data.token;
  await server.command("programme-add", { when: "2099-01-01 03:00", command: "resume" }, { token: deputy });
  const before = [await server.get("/api/settings"), (await server.command("tokens")).data];

  const clients = [];
  for (const way of [server, gateways[0]]) {
    const client = await way.connect({ token: staff });
    clients.push(client);
    assert.deepEqual([client.welcome.role, client.welcome.budget], ["staff", undefined]);
    for (const send of [(name, args) => way.command(name, args, { token: staff }), (name, args) => client.command(name, args)]) {
      for (const [name, args] of Object.entries(FOR_OPERATORS)) {
        assert.deepEqual((await send(name, args)).error?.details, { role: "staff", needs: "operator" }, name);
      }
      assert.ok((await send("feed", { x: 100, y: 100, amount: 200 })).ok);
      assert.ok((await send("event", { name: "eclipse" })).ok);
      assert.ok((await send("cancel", { event: "eclipse" })).ok);
      assert.ok((await send("name", { species: 1, text: "Pilchard" })).ok);
      assert.deepEqual((await send("names", {})).data.names, []);
    }
    assert.equal((await way.request("/api/backup", { token: staff })).status, 403);
    assert.equal((await way.request("/api/backup", { token: staff, method: "HEAD" })).status, 403);
  }
  assert.deepEqual([await server.get("/api/settings"), (await server.command("tokens")).data], before);
  assert.equal((await server.command("programme")).data.entries.length, 1);

  const first = await server.command("speed", { factor: 1 }, { key: "same" });
  assert.notEqual((await server.command("feed", { x: 9, y: 99 }, { token: staff, key: "same" })).text, first.text);
  const actors = async (query) => [...new Set((await server.get(`/api/events?${query}`)).events.map(({ actor }) => actor))];
  assert.deepEqual(await actors("source=staff"), ["Zoë's desk"]);
  assert.deepEqual(await actors("source=operator"), ["operator", "deputy"]);

  assert.equal((await gateways[0].command("token-revoke", { name: "zoe's desk" }, { token: deputy })).text, "Revoked the token of Zoë's desk.");
  for (const client of clients) {
    assert.equal((await client.command("event", { name: "eclipse" })).error.reason, "role_too_low");
    assert.equal((await client.next("change", ({ role }) => role)).role, "viewer");
  }
  await server.stop("SIGKILL");
  const firstLog = server.log;
  await server.start();
  assert.equal((await server.command("event", { name: "eclipse" }, { token: staff })).status, 401);
  const backup = join(temporaryFolder(), "backup.db");
  assert.equal((await run("shoal", ["backup", backup], { env: { SHOAL_URL: server.url, SHOAL_TOKEN: deputy } })).status, 0);

  for (const mistake of ["token-add", "token-revoke"]) {
    const { ok, error } = await server.command(mistake, { name: deputy });
    assert.ok(!ok && !error.message.includes(deputy));
  }
  // A running server renames and deletes checkpoints, and a clean stop would take the write-ahead log away.
  await server.stop("SIGKILL");
  const files = readdirSync(server.data, { withFileTypes: true }).filter((file) => file.isFile() && file.name !== "operator.token");
  const places = [firstLog, server.log, gateways[0].log, ...[backup, ...files.map(({ name }) => join(server.data, name))].map((file) => readFileSync(file, "latin1"))];
  for (const secret of [staff, deputy, server.token]) assert.ok(places.every((text) => !text.includes(secret)));
  assert.equal(execFileSync("sqlite3", [backup, "SELECT count(*) FROM events WHERE actor = 'Zoë''s desk' AND kind = 'eclipse'"], { encoding: "utf8" }), "4\n");
});

test("a token's name is checked, and a damaged file of tokens is left alone while the operator's still works", async (t) => {
  const server = await startServer(t, { fish: 200 });
  const { token } = (await server.command("token-add", { name: "desk" })).data;
  for (const name of ["Desk", "operator", "programme"]) assert.equal((await server.command("token-add", { name })).error.reason, "name_taken");
  assert.equal((await server.command("token-add", { name: "a\u001b[2J" })).error.reason, "bad_name");
  assert.match((await server.command("token-add", { name: "x1", role: "visitor" })).error.message, /staff or operator/);
  assert.match((await server.shoal("token", "list")).stdout, /desk +staff/);
  assert.equal((await server.shoal("token", "add")).status, 2);

  await server.stop();
  const file = join(server.data, "tokens.json");
  const cut = readFileSync(file, "utf8").slice(0, -9);
  writeFileSync(file, cut);
  await server.start();
  assert.match(server.log, /no named token works, because .*tokens.json/);
  assert.equal((await server.command("event", { name: "eclipse" }, { token })).status, 401);
  assert.equal((await server.command("token-add", { name: "new" })).status, 503);
  assert.ok((await server.command("event", { name: "eclipse" })).ok);
  assert.equal(readFileSync(file, "utf8"), cut);
});
