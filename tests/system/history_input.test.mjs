// The history commands: what they take from people, and what they tell them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, run, startServer, temporaryFolder } from "./harness.mjs";
import { openTerminal } from "./tmux.mjs";

const fixture = join(root, "tests/fixtures/format-1.shoal");
const sql = (file, query) => JSON.parse(execFileSync("sqlite3", ["-json", file, query], { encoding: "utf8" }) || "[]");

async function output(args, { file = fixture, env } = {}) {
  const { status, stdout, stderr } = await run("shoal", [...args, "--db", file], { env });
  assert.equal(status, 0, `${args.join(" ")}: ${stderr}`);
  return stdout;
}

function editedFixture(statements) {
  const file = join(temporaryFolder(), "edited.db");
  copyFileSync(fixture, file);
  sql(file, statements);
  return file;
}

test("a card says how often its species died out and was restocked", async () => {
  const [{ id, times }] = sql(fixture, "SELECT species_id AS id, sum(count) AS times FROM events WHERE kind = 'immigration' GROUP BY 1 ORDER BY 2 DESC");
  assert.match(await output(["show", id]), new RegExp(`died out and was restocked ${times} time`));
  assert.equal(JSON.parse(await output(["--json", "show", id])).restock_count, times);
  assert.doesNotMatch(await output(["show", 17]), /restocked/);
});

test("a card tells a released extinction by its cause alone", async () => {
  const [{ id }] = sql(fixture, "SELECT id FROM species WHERE extinction_cause = 'predation'");
  assert.match(await output(["show", id]), /^Extinct .*: hunted out\n[^]*^All deaths/m);
});

test("a tree of a past span does not end species that outlived it", async () => {
  const [{ id, born_tick }] = sql(fixture, "SELECT id, born_tick FROM species WHERE extinct_tick > born_tick + 1000");
  const tree = await output(["tree", id, "--to", born_tick + 500], { env: { LC_ALL: "C" } });
  assert.match(tree, new RegExp(`#${id} .*=+ \\+ later$`, "m"));
});

test("a filter is matched as a name is, or refused with the nearest", async () => {
  const whaleFalls = await output(["events", "--kind", "whale-fall"]);
  assert.match(whaleFalls, /whale-fall/);
  for (const kind of ["Whale-Fall", "whale fall"]) assert.equal(await output(["events", "--kind", kind]), whaleFalls);
  for (const [args, hint] of [
    [["events", "--source", "visitors"], "'visitor'"],
    [["events", "--kind", "storm"], "'lightning-storm'"],
    [["digest", "--since", 20261226], "'2026-12-26'"],
    [["tree", "--from", "1h", "--to", "2h"], "later than"],
  ]) {
    const { status, stdout, stderr } = await run("shoal", [...args, "--db", fixture]);
    assert.deepEqual({ status, stdout }, { status: 2, stdout: "" }, args.join(" "));
    assert.ok(stderr.includes(hint), stderr);
  }
});

test("ids are taken as they are printed, and each command takes the others' words", async () => {
  for (const [typed, clean] of [
    [["show", "#16"], ["show", 16]],
    [["show", "s16"], ["show", 16]],
    [["species", "--living"], ["species", "--alive"]],
    [["tree", "--alive"], ["tree", "--living"]],
    [["events", "--from", "tick 60,000"], ["events", "--since", 60000]],
  ])
    assert.equal(await output(typed), await output(clean));
});

test("everyday times are the client's local ones, wherever the server is", async (t) => {
  const data = temporaryFolder();
  // Yesterday's last events in Tokyo, which is nine hours ahead all year.
  const yesterday = (time) => `strftime('%Y-%m-%dT%H:%M:%SZ', 'now', '+9 hours', 'start of day', '-1 day', '${time}', '-9 hours')`;
  const file = editedFixture(`UPDATE events SET at = CASE id - (SELECT max(id) FROM events)
    WHEN 0 THEN ${yesterday("+11 hours")} WHEN -1 THEN ${yesterday("+9 hours")} ELSE ${yesterday("-1 hours")} END`);
  assert.equal((await run("shoald", ["restore", file, "--data", data])).status, 0);
  const server = await startServer(t, { data, fish: 500, settings: { "clock.paused": true }, env: { TZ: "<-11>11" } });
  const [{ last }] = sql(file, "SELECT max(id) AS last FROM events");
  const since = async (time) => {
    const { stdout, stderr } = await run("shoal", ["--json", "events", "--since", time], { env: { SHOAL_URL: server.url, TZ: "JST-9" } });
    assert.equal(stderr, "");
    return JSON.parse(stdout).map(({ id }) => id).filter((id) => id <= last);
  };
  assert.deepEqual(await since("yesterday"), [last - 1, last]);
  assert.deepEqual(await since("Yesterday 10:00"), [last]);
  assert.deepEqual(await since("today"), []);
});

test("a terminal gets local times, which read back, and a pipe gets UTC", async (t) => {
  const file = editedFixture("UPDATE events SET at = iif(id = (SELECT max(id) FROM events), '2026-03-01T22:30:00Z', '2026-03-01T22:00:00Z')");
  const env = { TZ: "JST-9" };
  const terminal = await openTerminal(t, { url: "", data: "" }, { columns: 160, env });
  await terminal.enter(`shoal events --db ${file} --since '2026-03-01 22:30'`);
  const [, printed] = await terminal.shows(/is read as UTC[^]*^(2026-03-02 07:30 JST) /m);
  assert.match(await output(["events", "--since", printed], { file, env }), /^TIME \(UTC\).*\n2026-03-01 22:30 .*\n$/);
  await terminal.enter(`shoal events --db ${file} --from 2026-03-01 --to 2026-03-01`);
  await terminal.shows(/--to 2026-03-01 is that day's first second in UTC; for all of it, write '2026-03-01 local'/);
});

test("a flag that makes no difference is remarked on", async () => {
  for (const [args, remark] of [
    [["export", "--format", "csv", "--labels", "names"], /--labels is ignored/],
    [["digest", "--url", "localhost"], /--url is ignored/],
    [["events", "--kind", "feed", "--kind", "place"], /--kind is given more than once/],
  ]) {
    const { status, stderr } = await run("shoal", [...args, "--db", fixture]);
    assert.equal(status, 0);
    assert.match(stderr, remark);
  }
});
