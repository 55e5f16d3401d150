// `shoal report` and /api/report: their figures against SQL, their spans, languages and refusals.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fakedClock } from "./faked_clock.mjs";
import { environment, program, root, run, startServer, succeed, temporaryFolder, until } from "./harness.mjs";

const BERLIN = { TZ: "Europe/Berlin" };
const sql = (file, query) => JSON.parse(execFileSync("sqlite3", ["-json", "-cmd", ".timeout 20000", file], { input: query, encoding: "utf8" }) || "[]");
const textOf = (html) => html.replace(/<(style|script)>.*?<\/\1>/gs, "").replace(/<[^>]*>/g, " ").replace(/ +/g, " ");

function exhibitFolder() {
  const folder = temporaryFolder();
  mkdirSync(join(folder, "texts"));
  writeFileSync(join(folder, "exhibit.ini"), "title = The North Sea\nlanguage = de\nfallback = fr\naccent = #b04a12\n");
  writeFileSync(join(folder, "texts/de.ini"), "title = Die Nordsee\n[texts]\nreportVisits = Besuche\nreportUptime = Betrieb\n[founders]\nSardine = Pilchard\n");
  writeFileSync(join(folder, "texts/de-CH.ini"), "[texts]\nreportUptime = Laufzeit\n");
  writeFileSync(join(folder, "texts/fr.ini"), "title = La mer du Nord\n");
  return folder;
}

// Berlin's clocks went forward on 29 March 2026, and back on 25 October. Counting begins at 10:30 on 20 March. The
// power is off from 14:20 to 17:10 on 30 March, and for five minutes of 31 March.
const at = (time) => `strftime('%Y-%m-%dT%H:%M:%SZ', ${time}, 'unixepoch')`;
const AT_TICK = (tick) => at(`unixepoch('2026-03-20T09:30') + ${tick} * 15 * 86400 / (SELECT tick FROM world)`);
const INVENTED_RECORDS = `
  UPDATE species SET born_at = ${AT_TICK("born_tick")}, extinct_at = ${AT_TICK("extinct_tick")};
  UPDATE events SET at = ${AT_TICK("tick")};
  UPDATE world SET created_at = ${AT_TICK(0)};
  DELETE FROM attendance;
  WITH RECURSIVE hours(t) AS (SELECT unixepoch('2026-03-20T09:00') UNION ALL SELECT t + 3600 FROM hours WHERE t < unixepoch('2026-10-27')),
    walls AS (SELECT t, t + iif(t >= unixepoch('2026-03-29T01:00') AND t < unixepoch('2026-10-25T01:00'), 7200, 3600) AS wall FROM hours)
  INSERT INTO attendance SELECT ${at("t")}, date(wall, 'unixepoch'), wall / 3600 % 24, 1 + t / 3600 % 11, 60 * (t / 3600 % 37 - 1), t / 3600 % 5, 3600 FROM walls;
  UPDATE attendance SET up_seconds = 1800 WHERE day = '2026-03-20' AND hour = 10;
  DELETE FROM attendance WHERE day = '2026-03-30' AND hour IN (15, 16);
  UPDATE attendance SET up_seconds = iif(hour = 14, 1200, 3000) WHERE day = '2026-03-30' AND hour IN (14, 17);
  UPDATE attendance SET up_seconds = 3300 WHERE day = '2026-03-31' AND hour = 23;`;

const data = temporaryFolder();
const file = join(data, "shoal.db");
await succeed(run("shoald", ["restore", join(root, "tests/fixtures/format-1.shoal"), "--data", data]));
const server = await startServer({ after }, { data, fish: 500, env: BERLIN, settings: { "clock.paused": true, "exhibit.dir": exhibitFolder() } });
sql(file, `BEGIN IMMEDIATE; ${INVENTED_RECORDS} COMMIT;`);

// From another zone than the server's, whose days are the ones that count.
const report = (...args) => run("shoal", ["report", ...args], { env: { SHOAL_URL: server.url, TZ: "America/New_York" } });
const figures = async (...args) => JSON.parse(await succeed(report("--json", ...args)));
const SPAN = ["--from", "2026-03-24", "--to", "2026-03-31"];
const DAYS = "day BETWEEN '2026-03-24' AND '2026-03-31'";
const SUMS = "sum(visits) AS visits, sum(visit_seconds) AS seconds, sum(actions) AS actions";
const sumsOf = ({ visits, seconds, actions }) => ({ visits, seconds, actions });

test("visits are those of the server's whole days, across the start of summer time", async () => {
  const { from, to, zone, step, visits, periods, hours } = await figures(...SPAN);
  assert.deepEqual([from, to, zone, step], ["2026-03-24T00:00:00+01:00", "2026-03-31T23:59:59+02:00", "Europe/Berlin", "day"]);
  assert.deepEqual([visits], sql(file, `SELECT ${SUMS} FROM attendance WHERE ${DAYS}`));
  assert.deepEqual(periods.map(sumsOf), sql(file, `SELECT ${SUMS} FROM attendance WHERE ${DAYS} GROUP BY day ORDER BY day`));
  assert.deepEqual(hours.map(sumsOf), sql(file, `SELECT ${SUMS} FROM attendance WHERE ${DAYS} GROUP BY hour ORDER BY hour`));
  for (const cell of sql(file, `SELECT (strftime('%w', day) + 6) % 7 AS weekday, hour, sum(visits) AS visits FROM visits WHERE ${DAYS} GROUP BY 1, 2`))
    assert.equal(hours[cell.hour].weekdays[cell.weekday], cell.visits);
  const text = textOf(await succeed(report(...SPAN, "--lang", "en")));
  assert.ok(text.includes("24 March 2026 – 31 March 2026 Local time: Europe/Berlin (UTC+1, UTC+2)"), text);
  assert.ok(text.includes(`Visits ${visits.visits.toLocaleString("en")} `), text);
});

test("a day has 23 or 25 hours when the clocks change, and longer spans go by weeks", async () => {
  for (const [day, length] of [["2026-03-29", 23], ["2026-10-25", 25]]) {
    const { periods, uptime } = await figures("--from", day, "--to", day);
    assert.deepEqual([periods.length, uptime.recorded_seconds, uptime.gap_count], [length, length * 3600, 0]);
    assert.deepEqual(periods.map(({ visits }) => ({ visits })), sql(file, `SELECT visits FROM attendance WHERE day = '${day}' ORDER BY at`));
  }
  const { step, periods } = await figures("--from", "2026-04-01", "--to", "2026-10-26");
  assert.equal(step, "week");
  assert.deepEqual(periods.map(sumsOf), sql(file, `SELECT ${SUMS} FROM attendance WHERE day BETWEEN '2026-04-01' AND '2026-10-26' GROUP BY strftime('%W', day)`));
  const { from, to } = await figures("--from", "2026-04-01T09:40", "--to", "2026-04-01T16:00Z");
  assert.deepEqual([from, to], ["2026-04-01T09:00:00+02:00", "2026-04-01T17:59:59+02:00"]);
  assert.equal((await figures("--to", "2026-06-30")).from, "2026-06-01T00:00:00+02:00");
});

test("last week, month and year are the calendar's", async (t) => {
  const clock = fakedClock();
  clock.set("2027-01-20T12:00Z");
  const later = await startServer(t, { fish: 200, env: { ...clock.env, ...BERLIN } });
  for (const [period, first, last] of [["last week", "2027-01-11", "2027-01-17"], ["Last Month", "2026-12-01", "2026-12-31"], ["last year", "2026-01-01", "2026-12-31"]]) {
    const { from, to } = JSON.parse(await succeed(later.shoal("report", "--json", "--from", period, "--to", period)));
    assert.deepEqual([from, to], [`${first}T00:00:00+01:00`, `${last}T23:59:59+01:00`]);
  }
});

test("uptime finds the gaps, and time before the first count is not one", async () => {
  const { uptime } = await figures("--from", "2026-03-01", "--to", "2026-03-31");
  const [{ seconds }] = sql(file, "SELECT sum(seconds) AS seconds FROM uptime WHERE day <= '2026-03-31'");
  assert.deepEqual(uptime, {
    from: "2026-03-20T10:30:00+01:00",
    to: "2026-03-31T23:59:59+02:00",
    recorded_seconds: seconds + 10_200 + 300,
    up_seconds: seconds,
    gap_count: 2,
    gaps: [{ from: "2026-03-30T14:20:00+02:00", seconds: 10_200 }, { from: "2026-03-31T23:00:00+02:00", seconds: 300 }],
  });
  const dark = await figures("--from", "2026-03-30T15:00", "--to", "2026-03-30T17:00");
  assert.deepEqual([dark.uptime.up_seconds, dark.uptime.gaps], [0, [{ from: "2026-03-30T15:00:00+02:00", seconds: 7200 }]]);
  assert.match(textOf(await succeed(report("--from", "2025-01-01", "--to", "2025-01-31", "--lang", "en"))), /uptime were not recorded/);
});

test("births, extinctions and their causes are those of the span", async () => {
  const { born, extinct } = await figures(...SPAN);
  const within = (column) => `${column} >= '2026-03-23T23:00:00Z' AND ${column} < '2026-03-31T22:00:00Z'`;
  const births = sql(file, `SELECT id FROM species WHERE parent_a AND ${within("born_at")} ORDER BY peak_population DESC, id`);
  assert.ok(born.count > 0 && extinct.count > 0);
  assert.equal(born.count, births.length);
  assert.deepEqual(born.species.map(({ id }) => ({ id })), births.slice(0, 8));
  assert.deepEqual(extinct.causes, sql(file, `SELECT extinction_cause AS kind, count(*) AS count FROM species WHERE ${within("extinct_at")} GROUP BY 1 ORDER BY 2 DESC, 1`));
});

test("a file gives the server's figures in the server's zone, and a remark in another", async () => {
  const offline = (env) => run("shoal", ["report", "--json", "--db", file, ...SPAN], { env });
  const [here, abroad] = [await offline(BERLIN), await offline({ TZ: "UTC" })];
  assert.deepEqual({ ...JSON.parse(here.stdout), as_of: 0 }, { ...(await figures(...SPAN)), as_of: 0 });
  assert.equal(here.stderr, "");
  assert.match(abroad.stderr, /counted at UTC\+2, and the report is in UTC/);
});

test("texts fall back through the base language and the exhibit's fallback", async () => {
  const html = await succeed(report("--from", "2026-03-20", "--to", "2026-04-30"));
  assert.match(html, /<html lang="de".*--accent:#b04a12/s);
  for (const expected of ["Die Nordsee", "20. März 2026", "Besuche", "Betrieb", "Nouvelles espèces", "Pilchard"]) assert.ok(textOf(html).includes(expected), expected);
  assert.match(textOf(await succeed(report(...SPAN, "--lang", "de_ch"))), /Besuche \d(’|&#39;)\d{3} .* Laufzeit/s);
  assert.match(textOf(await succeed(report("--from", "2026-03-20", "--lang", "es-MX"))), /The North Sea.*Visitas.*Sardina/s);
});

test("a bad span or language is refused by name, and nothing is written", async () => {
  const cases = [
    [["--from", "2026-04-02", "--to", "2026-04-01"], /from \(2026-04-02\) is later than to \(2026-04-01\)/],
    [["--from", "2999-01-01"], /from \(2999-01-01\) is later than to \(today\)/],
    [["--to", "2026-02-30"], /to: .*2026-02-30/],
    [["--from", "2026"], /from: 2026 could be a year or a tick/],
    [["--from", "soon"], /from: 'soon' is not a time/],
    [["--lang", "it"], /--lang must be en, fr, es, de(-CH)? or de(-CH)?, not 'it'/],
    [["--lang", 'en-"x'], /--lang must be/],
  ];
  for (const [args, message] of cases) {
    const { status, stdout, stderr } = await report(...args);
    assert.deepEqual([status, stdout], [2, ""], stderr);
    assert.match(stderr, message);
  }
  const onTerminal = spawnSync("script", ["-qec", '"$PROGRAM" report', "/dev/null"], { encoding: "utf8", env: environment({ PROGRAM: program("shoal"), SHOAL_URL: server.url }) });
  assert.equal(onTerminal.status, 2);
  assert.match(onTerminal.stdout, /shoal report > report\.html/);
});

test("a released backup gives a report of its species, with visits not recorded", async () => {
  const copy = join(temporaryFolder(), "backup.shoal");
  copyFileSync(join(root, "tests/fixtures/faf4287/backup.shoal"), copy);
  const text = textOf(await succeed(run("shoal", ["report", "--db", copy])));
  const born = sql(copy, "SELECT name FROM species WHERE parent_a ORDER BY peak_population DESC");
  assert.ok(text.includes(`New species ${born.length} Uptime – `) && text.includes(born[0].name), text);
  assert.match(text, /Visits and uptime were not recorded/);
});

test("a real visit is reported, and a typed name only once it is approved", async (t) => {
  const sea = await startServer(t, { fish: 300, settings: { "director.enabled": false } });
  const visitor = await sea.connect();
  visitor.view();
  assert.ok((await visitor.command("feed", { x: "50%", y: "30%" })).ok);
  const { data: made } = await visitor.command("create", { x: "50%", y: "30%", like: "sardine", name: "Class Four" });
  const answer = await until("the visit to be saved", async () => {
    const latest = await sea.get("/api/report");
    return latest.visits.actions === 2 && latest.creatures.count === 1 && latest;
  });
  assert.equal(answer.visits.visits, 1);
  assert.deepEqual(answer.commands, [{ kind: "create", count: 1 }, { kind: "feed", count: 1 }]);
  const before = await succeed(sea.shoal("report"));
  assert.ok(before.includes(made.name));
  assert.doesNotMatch(before + JSON.stringify(answer), /Class Four/);
  assert.ok((await sea.command("approve", { creature: made.creature })).ok);
  assert.match(await succeed(sea.shoal("report")), /Class Four/);
});
