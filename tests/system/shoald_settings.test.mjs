import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { run, startServer, temporaryFolder, until } from "./harness.mjs";

async function settingOf(server, key) {
  const [{ value, source }] = (await server.command("get", { key })).data.settings;
  return [value, source];
}

test("flags beat variables, the file, live changes and defaults, in that order", async (t) => {
  const data = temporaryFolder();
  const key = "sim.detail";
  const startedWith = async (options) => {
    const server = await startServer(t, { data, fish: 200, ...options });
    const found = await settingOf(server, key);
    assert.equal((await server.ticks(1)).detail, found[0] === "tiered" ? "tiered" : "full");
    await server.stop();
    return found;
  };
  assert.deepEqual(await startedWith({ settings: { [key]: "tiered" } }), ["tiered", "flag"]);
  assert.deepEqual(await startedWith({}), ["auto", "default"], "a flag is not saved");

  const server = await startServer(t, { data, fish: 200 });
  await server.command("set", { key, value: "tiered" });
  await server.stop("SIGKILL");
  assert.deepEqual(await startedWith({}), ["tiered", "live"]);

  writeFileSync(join(data, "shoal.ini"), "[sim]\ndetail = full\n");
  assert.deepEqual(await startedWith({}), ["full", "file"]);
  const env = { SHOAL_SIM_DETAIL: "tiered" };
  assert.deepEqual(await startedWith({ env }), ["tiered", "environment"]);
  assert.deepEqual(await startedWith({ env, settings: { [key]: "full" } }), ["full", "flag"]);
});

test("a live change says when a restart will undo it, and `default` forgets one", async (t) => {
  const server = await startServer(t, { fish: 200, settings: { "visitors.budget": 5 }, env: { SHOAL_VISITORS_REFIL: "2" } });
  assert.match(server.log, /SHOAL_VISITORS_REFIL is not a setting \(did you mean SHOAL_VISITORS_REFILL\?\)/);
  assert.match((await server.command("set", { key: "visitors.budget", value: 9 })).text, /until shoald restarts.*flag/);
  assert.equal((await server.connect()).welcome.budget.size, 9);
  await server.command("set", { key: "visitors.refill", value: 4 });
  await server.command("set", { key: "visitors.refill", value: "default" });
  await server.stop();
  await server.start();
  assert.deepEqual(await settingOf(server, "visitors.refill"), [1, "default"]);
});

test("config prints a file that gives the same settings again", async () => {
  const file = join(temporaryFolder(), "printed.ini");
  const { stdout } = await run("shoald", ["config", "--fish", 1234, "--set", "hours.open=mon 09:00-17:00"]);
  assert.match(stdout, /^fish = 1234$/m);
  assert.match(stdout, /^;detail = auto$/m);
  writeFileSync(file, stdout);
  assert.equal((await run("shoald", ["config", "--config", file])).stdout, stdout);
});

test("outside opening hours, in local time, the world rests", async (t) => {
  const utcHour = new Date().getUTCHours();
  const around = (hour) => `${(hour + 23) % 24}:00-${(hour + 2) % 24}:00`;
  const settings = { "hours.open": around(utcHour), "hours.night_speed": 0 };
  const server = await startServer(t, { fish: 200, settings, env: { TZ: "<+12>-12" } });
  const viewer = await server.connect();
  assert.equal((await viewer.next("clock")).resting, true);
  await until("a second of uptime", async () => (await server.get("/api/status")).uptime_seconds >= 1);
  assert.equal((await server.get("/api/status")).tick, 0);
  assert.equal((await server.request("/healthz")).status, 200);

  await server.command("set", { key: "hours.open", value: around(utcHour + 12) });
  assert.equal((await viewer.next("clock")).resting, false);
  await server.ticks(5);
});

test("opening hours in a file keep what follows a semicolon, and print back", async () => {
  const file = join(temporaryFolder(), "shoal.ini");
  for (const hours of ["tue-fri 09:00-18:00; sat-sun 10:00-20:00", "always", "Mo,We,Fr 10am-5pm"]) {
    writeFileSync(file, `[hours]\nopen = ${hours} ; ask Ann\n`);
    const { stdout } = await run("shoald", ["config", "--config", file]);
    assert.ok(stdout.includes(`\nopen = "${hours}"\n`), hours);
    writeFileSync(file, stdout);
    assert.equal((await run("shoald", ["config", "--config", file])).stdout, stdout);
  }
});

test("an unknown time zone is refused with opening hours, and one that may be misread is warned of", async () => {
  const config = (TZ, ...args) => run("shoald", ["config", ...args], { env: { TZ } });
  for (const [zone, cause, status] of [["Asia/Tokio", /did you mean 'Asia\/Tokyo'/, 2], ["UTC+2", /behind UTC/, 0]]) {
    const [withHours, without] = [await config(zone, "--set", "hours.open=09:00-18:00"), await config(zone)];
    assert.deepEqual([withHours.status, without.status], [status, 0]);
    for (const { stderr } of [withHours, without]) assert.match(stderr, cause);
  }
  for (const zone of ["Asia/Tokyo", '"Europe/Paris"', ":Etc/GMT+2", "CET-1CEST", "UTC", ""])
    assert.equal((await config(zone, "--set", "hours.open=09:00-18:00")).stderr, "", zone);
});
