// The programme, holidays and the director's events on a real server, under a wall clock that the test sets.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { fakedClock } from "./faked_clock.mjs";
import { run, simulate, startServer, succeed, temporaryFolder, until } from "./harness.mjs";

async function startInBerlin(t, time, settings) {
  const clock = fakedClock();
  clock.set(time);
  const server = await startServer(t, { fish: 200, env: { ...clock.env, TZ: "Europe/Berlin" }, settings: { "director.enabled": "off", ...settings } });
  return { clock, server };
}

test("entries fire once across both changes of summer time, a crash, a clock set back and a power cut, and replay exactly", async (t) => {
  const { clock, server } = await startInBerlin(t, "2027-03-27T12:00Z", { "store.checkpoint_seconds": 3600 });
  await succeed(server.shoal("programme", "add", "daily 02:30", "feed", "50%", "20%", "--kind", "krill"));
  const firings = async () => (await server.get("/api/events?kind=feed")).events.map(({ at, actor }) => `${at.slice(0, 16)} ${actor}`);
  // A second entry, due with or just after the time that is set, shows when the server has looked at its clock.
  let looks = 0;
  const goTo = async (time, { whileOff } = {}) => {
    const local = new Date(time).toLocaleString("sv", { timeZone: "Europe/Berlin" });
    clock.set("2027-01-01T00:00Z");
    assert.ok((await server.command("programme-add", { when: local, command: `name 1 Look${++looks}` })).ok);
    if (whileOff) await server.stop("SIGKILL");
    clock.set(time);
    if (whileOff) await server.start();
    await until(`the server to see ${time}`, async () => (await server.get("/api/species/1")).name === `Look${looks}`);
  };

  await goTo("2027-03-28T01:00:05Z"); // 02:30 never came
  assert.deepEqual(await firings(), ["2027-03-28T01:00 programme"]);
  await goTo("2027-03-28T01:30:05Z");
  await goTo("2027-10-31T00:30:05Z"); // the first 02:30
  await goTo("2027-10-31T00:30:20Z", { whileOff: true });
  await goTo("2027-10-31T01:30:05Z"); // the second
  await goTo("2027-03-28T01:00:10Z");
  await goTo("2027-11-05T01:32:00Z", { whileOff: true });
  assert.deepEqual(await firings(), ["2027-03-28T01:00 programme", "2027-10-31T00:30 programme"]);
  await goTo("2027-11-06T01:30:30Z", { whileOff: true }); // back within the minute
  assert.equal((await firings()).at(2), "2027-11-06T01:30 programme");
  assert.equal((await firings()).length, 3);

  assert.equal((await server.get("/api/status")).recovery, "exact");
  await server.stop();
  assert.equal(JSON.parse(await succeed(run("shoald", ["verify", "--json", "--data", server.data]))).recovery, "exact");
});

test("the programme is checked as it is typed, listed, announced within opening hours, and forked with its world", async (t) => {
  const { clock, server } = await startInBerlin(t, "2027-12-23T08:00Z", { "hours.open": "tue-sun 09:00-18:00" });
  const client = await server.connect();
  assert.deepEqual(client.welcome.programme, []);
  const add = (...words) => server.shoal("programme", "add", ...words);
  assert.match(await succeed(add("Fri", "11am", "event", "Lightning Storm", "--strength", "2x")), /entry 1, fri 11:00: .* 2027-12-24 at 11:00 CET/);
  assert.equal(JSON.parse(await succeed(add("daily 20:00", "feed 50% 20%", "--json"))).data.command, "feed 50% 20%");
  await succeed(add("tomorrow 12:00", "name", "2", `Class 4B's "fish"`));
  const [storm] = (await client.next("change", ({ programme }) => programme)).programme;
  assert.deepEqual([storm.name, storm.args, storm.next], ["event", { name: "Lightning Storm", strength: 2 }, "2027-12-24T11:00"]);
  assert.ok(Math.abs(storm.in_seconds - 26 * 3600) < 120);
  const listed = (await server.command("programme", {}, { token: null })).data.entries;
  assert.deepEqual(listed.map(({ id }) => id), [2, 1, 3]);
  assert.equal(listed[2].args.text, `Class 4B's "fish"`);

  for (const [words, cause] of [
    [["sat 3:00", "pause"], /morning or evening/],
    [["11:00", "pause"], /has no day/],
    [["2027-12-01 10:00", "pause"], /is past/],
    [["sat 11:00", "event", "storm"], /did you mean 'lightning-storm'/],
    [["sat 11:00", "fed", "1", "1"], /did you mean 'feed'/],
    [["sat 11:00", "feed", "1e6", "1"], /outside the world/],
    [["sat 11:00", "predator", "1", "1", "--species", "shrak"], /Shark/],
    [["sat 11:00", "set", "sim.fish", "500"], /fixed when a world is made/],
    [["sat 11:00", "predator", "1", "1", "--species", "sardine"], /does not hunt/],
    [["sat 11:00", "create", "1", "1", "--gene", "hew=0.3"], /no gene 'hew'/],
    [["sat 11:00", "status"], /not status/],
    [["sat 11:00", "token-add", "thief"], /not token-add/],
  ]) {
    const { status, stderr } = await add(...words);
    assert.equal(status, 1, words.join(" "));
    assert.match(stderr, cause);
  }
  assert.equal((await add("sat 11:00")).status, 2);

  await server.command("set", { key: "hours.holidays", value: "24-26 Dec" });
  assert.equal((await server.connect()).welcome.programme.length, 0, "the storm is on a holiday, and the feeding after closing time");
  clock.set("2027-12-24T10:00:01Z");
  await client.next("clock", ({ resting }) => resting);
  await until("the storm", async () => (await server.get("/api/status")).events.length === 1);

  const { tick } = await server.ticks(1);
  await server.ticks(1);
  await succeed(server.shoal("programme", "remove", "2"));
  await succeed(add("sun 10:00", "cancel", "eclipse"));
  assert.match((await server.shoal("programme", "remove", "2")).stderr, /no entry 2/);
  clock.set("2027-12-26T09:00:01Z");
  await until("the failure to be listed", async () => /cancel eclipse \(failed last time: no eclipse/.test(await succeed(server.shoal("programme"))));

  assert.match(await succeed(server.shoal("programme")), /2027-12-24 11:00 +event[^]*over +missed +name/);

  await succeed(add("sat 11:00", "predator", "1", "1", "--species", "Shark"));
  assert.match(await succeed(server.shoal("name", "Shark", "Bruce")), /Entry 5 of the programme still says Shark, and will fail/);

  const into = join(temporaryFolder(), "fork");
  await succeed(run("shoald", ["fork", "--data", server.data, "--into", into, "--at", tick]));
  const fork = await startServer(t, { data: into, fish: 200 });
  assert.deepEqual((await fork.command("programme")).data.entries.map(({ id }) => id).sort(), [1, 2, 3]);
});

test("schedules are listed, and the director keeps to its events across a restart", async (t) => {
  const server = await startServer(t, { fish: 200, settings: { "director.idle_seconds": 5 } });
  assert.match(await succeed(server.shoal("schedule", "--list")), /No event is scheduled/);
  await succeed(server.shoal("schedule", "whale-fall", "90m", "50%", "100"));
  assert.match(await succeed(server.shoal("schedule", "--list")), /whale-fall +1h 30m .* \d+, 100/);
  assert.match((await server.shoal("set", "director.events", "all except oil spil")).stderr, /did you mean 'oil-spill'/);
  const { tick } = await server.command("set", { key: "director.events", value: "Eclipse, dead calm" });
  await server.stop("SIGKILL");
  await simulate("--data", server.data, "--for", "2m", "--set", "director.idle_seconds=5");
  const fired = JSON.parse(await succeed(run("shoal", ["events", "--db", join(server.data, "shoal.db"), "--json", "--source", "director", "--from", tick + 1])));
  assert.deepEqual([...new Set(fired.map(({ kind }) => kind))].sort(), ["dead-calm", "eclipse"]);
});
