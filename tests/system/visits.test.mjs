// Anonymous counts of visits, and the server's time in service.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { fakedClock } from "./faked_clock.mjs";
import { startServer, until } from "./harness.mjs";

test("visits, their time and their actions are counted by the local hour, with nothing about who came", async (t) => {
  const clock = fakedClock();
  clock.set("2027-03-01T18:00:00Z");
  const began = performance.now();
  const server = await startServer(t, { fish: 200, env: { ...clock.env, TZ: "Asia/Kolkata" } });
  const sql = (query) => JSON.parse(execFileSync("sqlite3", ["-json", "-readonly", join(server.data, "shoal.db"), query], { encoding: "utf8" }) || "[]");
  const FEED = ["feed", { x: 100, y: 100 }];
  const say = (client, state, idle) => client.command("visit", { state, idle });

  const wall = await server.connect();
  await say(wall, "end");
  const desk = await server.connect({ token: server.token });
  await desk.command(...FEED);
  const passer = await server.connect();
  passer.socket.close();
  const watcher = await server.connect();
  await server.command(...FEED, { token: null }); // a button
  await until("the watcher to count", () => sql("SELECT 1 FROM visits WHERE visits").length > 0);
  watcher.socket.close();
  await watcher.closed;
  await server.ticks(70);

  clock.set("2027-03-01T18:45:00Z"); // past midnight there
  await server.ticks(70);
  const kiosk = await server.connect();
  await say(kiosk, "begin");
  await kiosk.command(...FEED);
  await kiosk.command("scare", { x: 100, y: 100 });
  await server.ticks(120);
  await say(kiosk, "end", 3600);
  const returning = await server.connect();
  await say(returning, "continue");
  await returning.command(...FEED);
  returning.socket.close();
  assert.match((await say(kiosk, "over")).error.message, /begin, continue or end/);
  await server.stop();

  const [first, second, ...others] = sql("SELECT * FROM visits ORDER BY day");
  assert.deepEqual([first, second, others], [
    { day: "2027-03-01", hour: 23, visits: 1, seconds: first.seconds, actions: 1 },
    { day: "2027-03-02", hour: 0, visits: 1, seconds: second.seconds, actions: 2 },
    [],
  ]);
  const [{ up }] = sql("SELECT sum(seconds) AS up FROM uptime");
  assert.ok(first.seconds >= 2 && second.seconds < 2, `${first.seconds} and ${second.seconds} s`);
  assert.ok(up >= 6 && up <= (performance.now() - began) / 1000 + 1, `${up} s`);
});
