// The history as its users meet it: through shoal, the routes, sqlite3 and scientists' parsers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { program, root, run, startServer, temporaryFolder } from "./harness.mjs";

const fixture = join(root, "tests/fixtures/format-1.shoal");
const offline = (...args) => run("shoal", [...args, "--db", fixture]);
const sql = (file, query) => JSON.parse(execFileSync("sqlite3", ["-json", file, query], { encoding: "utf8" }) || "[]");

async function serveFixture(t) {
  const data = temporaryFolder();
  assert.equal((await run("shoald", ["restore", fixture, "--data", data])).status, 0);
  return startServer(t, { data, fish: 500, settings: { "clock.paused": true } });
}

test("DendroPy, Biopython and a CSV reader find the database's ancestry in the exports", () => {
  execFileSync("/usr/bin/python3", [join(root, "tests/system/read_exports.py"), program("shoal"), fixture], { stdio: "pipe" });
});

test("each query of docs/history.md runs and finds something", () => {
  const queries = [...readFileSync(join(root, "docs/history.md"), "utf8").matchAll(/```sql\n(.*?)```/gs)];
  assert.equal(queries.length, 10);
  for (const [, query] of queries) assert.notEqual(sql(fixture, `\n${query}`).length, 0, query);
});

test("a command gives the same answer through the server and from the file", async (t) => {
  const server = await serveFixture(t);
  const [{ id, name, parent_a }] = sql(fixture, "SELECT id, name, parent_a FROM species WHERE id = 17");
  const commands = [
    [["species"], name],
    [["species", "--extinct", "--limit", 3], "FATE"],
    [["species", "--at", 60000], "THEN"],
    [["show", name.toUpperCase()], `#${id}`],
    [["tree"], "extinct"],
    [["tree", parent_a, "--limit", 20], `#${parent_a}`],
    [["ancestor", id, parent_a], "1 speciation before"],
    [["digest", "--since", 0], "new species"],
    [["events", "--source", "operator"], "shockwave"],
    [["export", "--format", "enewick"], "#H"],
  ];
  for (const [args, expected] of commands) {
    const served = await server.shoal(...args);
    assert.equal(served.status, 0, served.stderr);
    assert.ok(served.stdout.includes(expected), `${args}: ${served.stdout}`);
    assert.equal((await run("shoal", [...args, "--db", join(server.data, "shoal.db")])).stdout, served.stdout);
  }
  const listed = JSON.parse((await server.shoal("--json", "species", "--alive")).stdout);
  const living = sql(join(server.data, "shoal.db"), "SELECT id FROM species WHERE extinct_tick IS NULL ORDER BY id");
  const newest = JSON.parse((await server.shoal("--json", "species", "--alive", "--limit", 3)).stdout);
  assert.deepEqual(newest, listed.slice(-3));
  assert.deepEqual(JSON.parse((await server.shoal("--json", "events", "--kind", "tsunami")).stdout), []);
  assert.deepEqual(listed.map(({ id }) => ({ id })), living);
});

test("pages of each route add up to the whole", async (t) => {
  const server = await serveFixture(t);
  const file = join(server.data, "shoal.db");
  for (const [route, key, limit, query] of [
    ["species", "species", 20, "SELECT id FROM species ORDER BY id"],
    ["tree", "species", 20, "SELECT id FROM species ORDER BY id"],
    ["events", "events", 50, "SELECT id FROM events ORDER BY id"],
    ["census", "ticks", 100, "SELECT DISTINCT tick AS id FROM census WHERE tick > 0 ORDER BY tick"],
  ]) {
    const ids = [];
    for (let after = 0; after !== null; ) {
      const page = await server.get(`/api/${route}?after=${after}&limit=${limit}`);
      assert.ok(page[key].length <= limit);
      ids.push(...page[key].map((item) => item.id ?? item));
      after = page.next;
    }
    assert.deepEqual(ids, sql(file, query).map(({ id }) => id), route);
  }
});

test("a name stays text in every output, or is refused with the reason", async (t) => {
  const server = await serveFixture(t);
  const [{ id }] = sql(fixture, "SELECT min(id) AS id FROM species WHERE extinct_tick IS NOT NULL");
  for (const name of ["Two Words", "'); DROP TABLE species;--", "<script>alert(1)</script>", "Ça 👩‍🔬", "a/../b?c=%41&d+e"]) {
    assert.equal((await server.shoal("name", id, name)).status, 0);
    assert.equal(JSON.parse((await server.shoal("--json", "show", name.toUpperCase())).stdout).name, name);
    for (const args of [["species"], ["tree"], ["export", "--format", "csv"]]) assert.ok((await server.shoal(...args)).stdout.includes(name));
  }
  for (const [name, reason] of [
    ["=1+1", /formula/],
    ["\u001b[31mred", /control character/],
    ["two\nlines", /control character/],
    ["\u202egnirts", /control character/],
    ["2024", /digits/],
    [" padded", /space/],
    ["x".repeat(96), /95/],
    ["sHARK", /already called/],
  ]) {
    const { status, error } = await server.command("name", { species: String(id), text: name });
    assert.equal(status, 400, name);
    assert.match(error.message, reason);
  }
});

test("a name that was written with sqlite3 steers no terminal or spreadsheet", async () => {
  const file = join(temporaryFolder(), "edited.db");
  copyFileSync(fixture, file);
  sql(file, "UPDATE species SET name = '=A1' || char(27) || '[2J' || char(10) || CAST(x'ff' AS TEXT) WHERE id = 1");
  const exports = ["csv", "alife", "newick"].map((format) => ["export", "--format", format, "--labels", "names"]);
  for (const args of [["species"], ["tree"], ["show", 1], ["--json", "show", 1], ...exports]) {
    const { status, stdout } = await run("shoal", [...args, "--db", file]);
    assert.equal(status, 0);
    assert.ok(stdout.includes("=A1") && !stdout.includes("\u001b") && !stdout.includes(",=A1"), args.join(" "));
  }
});

test("a wrong question names its cause", async () => {
  for (const [args, status, message] of [
    [["show", "shrak"], 1, /did you mean 'Shark'/],
    [["show", 99999], 1, /the newest is \d+/],
    [["species", "--at", "some day"], 2, /an age such as 24h/],
    [["species", "--alive", "--extinct"], 2, /not both/],
    [["export", "--format", "nexus"], 2, /newick/],
  ]) {
    const refusal = await offline(...args);
    assert.equal(refusal.status, status, args.join(" "));
    assert.match(refusal.stderr, message);
    assert.equal(refusal.stdout, "");
  }
  assert.match((await run("shoal", ["tree", "--db", join(root, "CMakeLists.txt")])).stderr, /not a Shoal database/);
  assert.match((await run("shoal", ["tree", "--db", "/nonexistent.db"])).stderr, /No such file/);
});
