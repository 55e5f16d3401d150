// The recipes of docs/past.md, run as they are written but on a smaller scale.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { environment, isSanitized, program, simulate, startServer, temporaryFolder } from "./harness.mjs";
import { shellBlocks } from "./manual.mjs";

const blocksOf = (title) => shellBlocks("past.md", title).map((script) => script.replace("--fish 20000", "--fish 200").replace("--for 1h", "--for 30s"));

// They test the page: the C that they run is also run by the tests of forks, backups and `simulate`.
test("recipes", { skip: isSanitized() && "no C runs that other tests leave out" }, async (t) => {
  const cwd = temporaryFolder();
  const data = join(cwd, "sea");
  const server = await startServer(t, { data, fish: 400, settings: { "director.enabled": false } });
  const env = environment({ PATH: `${dirname(program("shoal"))}:${process.env.PATH}`, SHOAL_URL: server.url, SHOAL_DATA: data, SHOAL_THREADS: "1" });
  const shell = (script) => promisify(execFile)("bash", ["-ec", script], { cwd, env });
  const sql = (folder, query) => execFileSync("sqlite3", ["-readonly", join(cwd, folder, "shoal.db"), query], { encoding: "utf8" }).trim();

  await t.test("go back to before a mistake", async () => {
    const [find, swap] = blocksOf("Go back to before a mistake");
    await server.ticks(20);
    const { token } = server;
    await server.command("feed", { x: 100, y: 100 });
    await server.ticks(2);
    await server.command("event", { name: "oil-spill" });
    assert.match((await shell(find)).stdout, /oil-spill.*\nForked sea into mended/);
    await server.stop();
    await shell(swap);
    await server.start();
    assert.equal(server.token, token);
    assert.deepEqual((await server.get("/api/events?source=operator")).events.map(({ kind }) => kind), ["feed"]);
    assert.deepEqual((await server.get("/api/status")).events, []);
  });

  await t.test("move to another machine and size", async () => {
    const [backUp, move] = blocksOf("Move to another machine and size");
    await shell(backUp);
    assert.match((await shell(move)).stdout, /smaller is sound/);
    const moved = await simulate("--data", join(cwd, "smaller"), "--ticks", 60);
    assert.deepEqual([moved.fish, moved.species_total], [200, Number(sql("copy", "SELECT count(*) FROM species"))]);
  });

  await t.test("five controls beside five treatments", async () => {
    for (const script of blocksOf("Five controls beside five treatments")) await shell(script);
    const rows = readFileSync(join(cwd, "trait.csv"), "utf8").trim().split(/\r?\n/).map((line) => line.split(","));
    assert.equal(rows.length, 10 * 3);
    assert.equal(new Set(rows.map(([, , mean]) => mean)).size > 10, true);
    assert.ok(rows.every(([, minute, mean]) => minute > 0 && minute <= 0.5 && mean > 12 && mean < 24));
    assert.equal(sql("warm-3", "SELECT value FROM settings WHERE key = 'water.warming'"), "4");
    assert.equal(sql("control-3", "SELECT seed FROM world"), "3");
    assert.ok(statSync(join(cwd, "trait.png")).size > 5000);
  });
});
