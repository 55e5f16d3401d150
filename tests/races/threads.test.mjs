// Every thread of shoald at work under ThreadSanitizer, whose first report ends the program and so fails the test.
import assert from "node:assert/strict";
import { test } from "node:test";
import { run, simulate, until } from "../system/harness.mjs";
import { startFleet } from "../system/nats.mjs";

process.env.TSAN_OPTIONS = "halt_on_error=1";
const THREADS = 4;
const FISH = 5000; // several blocks of rows for the threads to share

test("the program has ThreadSanitizer in it", async () => {
  const { stderr } = await run("shoald", ["--version"], { env: { TSAN_OPTIONS: "help=1" } });
  assert.match(stderr, /ThreadSanitizer/);
});

for (const detail of ["full", "tiered"]) {
  test(`threads step a world in ${detail} detail as one does`, async () => {
    // Enough hunters that their decisions, threats and bodies each make several jobs.
    const world = ["--fish", 20_000, "--ticks", 40, "--set", `sim.detail=${detail}`];
    const [alone, shared] = await Promise.all([simulate(...world), simulate(...world, "--threads", THREADS)]);
    assert.deepEqual([shared.threads, shared.detail, shared.hash], [THREADS, detail, alone.hash]);
  });
}

test("a server ticks, streams, saves, answers history and feeds a gateway at once, and resumes", async (t) => {
  const settings = { "store.checkpoint_seconds": 0.3, "sim.detail": "full" };
  const { server, gateways } = await startFleet(t, { gateways: 1, fish: FISH, settings, args: ["--threads", THREADS] });
  const doors = [server, ...gateways];
  const viewers = await Promise.all(doors.map((door) => door.connect()));
  for (const viewer of viewers) viewer.view({ debug: true });

  const questions = ["species", "species/1", "tree", "census", "events", "digest", "export?format=newick", "backup", "status"];
  const here = { x: 600, y: 400 };
  for (const detail of ["full", "tiered"]) {
    const commands = [
      ["set", { key: "sim.detail", value: detail }],
      ["feed", here],
      ["predator", here],
      ["event", { name: "shockwave", ...here }],
      ["place", { kind: "net", ...here }],
      ["name", { species: 1, text: `Seen in ${detail}` }],
    ];
    const results = commands.map(([name, args], index) => doors[index % doors.length].command(name, args, { key: `${detail} ${name}` }));
    await Promise.all([...results, ...questions.map((path) => server.get(`/api/${path}`)), gateways[0].get("/api/tree")]);
    for (const result of await Promise.all(results)) assert.ok(result.ok, result.error?.message);
    const [frames, checkpoints] = [viewers.map((viewer) => viewer.frames), await server.metric("shoal_checkpoints_total")];
    await server.ticks(70);
    await until("frames", () => viewers.every((viewer, index) => viewer.frames > frames[index]));
    await until("a checkpoint", async () => (await server.metric("shoal_checkpoints_total")) > checkpoints);
  }
  await server.stop();
  await (await server.start()).ticks(10);
});
