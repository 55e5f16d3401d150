// Clips: what is recorded, how it is served, and playing it in a terminal. Also `cancel`.
import { decodeMulti } from "@msgpack/msgpack";
import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PlainDecoder as ReleasedDecoder } from "../released/faf4287/plain_decoder.mjs";
import { isSanitized, run, simulate, startServer, temporaryFolder, until } from "./harness.mjs";
import { startFleet } from "./nats.mjs";
import { openWatch } from "./tmux.mjs";

const WORLD = ["--fish", 700, "--seed", 7, "--for", "25m", "--set", "evolution.speciation_seconds=10", "--set", "evolution.parasites=8"];
const OPENING_FRAMES = 30;

const recordingAt = async (server, id) => Buffer.from(await (await fetch(`${server.url}/api/recordings/${id}`)).arrayBuffer());

/** The first release's decoder takes every frame. Gives each one's tick, and for the opening ones what is in the recorded view. */
function play(recording) {
  const [heading, ...messages] = decodeMulti(recording);
  assert.deepEqual([heading.type, heading.stream], ["clip", "shoal.v1"]);
  const decoder = new ReleasedDecoder();
  let played = 0;
  return messages.flatMap((frame, index) => {
    if (frame.type !== "frame") return [];
    const { x, y, width, height } = messages[index - 1];
    decoder.apply(frame);
    if (++played > OPENING_FRAMES) return { tick: frame.tick };
    const inView = decoder.things("animals").filter((animal) => animal.x > x && animal.x < x + width && animal.y > y && animal.y < y + height);
    return { tick: frame.tick, species: inView.map(({ slot }) => decoder.species.get(slot)?.id), events: decoder.latest.events?.map(({ name }) => name) };
  });
}

test("clips", async (t) => {
  const data = temporaryFolder();
  // The bare world runs no C that the recorded one leaves out, so sanitizers need not see it.
  const [recorded, bare] = await Promise.all([simulate("--data", data, ...WORLD), !isSanitized() && simulate(...WORLD)]);
  if (bare) assert.equal(recorded.hash, bare.hash, "recording changes nothing");
  // Paused, or the recorder could be busy with something better when the event below is fired.
  const settings = { "director.enabled": false, "clock.paused": true };
  const { server, gateways: [gateway] } = await startFleet(t, { gateways: 1, data, fish: 700, settings });
  const { clips } = await server.get("/api/clips?limit=1000");

  await t.test("each kind shows its subject", async () => {
    assert.deepEqual([...new Set(clips.map(({ kind }) => kind))].sort(), ["attack", "birth", "event", "extinction"]);
    for (const clip of clips) {
      const frames = play(await recordingAt(server, clip.id));
      assert.ok(frames.length >= 100 && frames.every(({ tick }, index) => tick === frames[0].tick + 3 * index));
      const shows = ({ species, events }) => (clip.event ? events?.includes(clip.event) : species.includes(clip.species_id));
      assert.ok(frames.slice(0, OPENING_FRAMES).some(shows), JSON.stringify(clip));
      if (clip.kind !== "birth" && clip.kind !== "extinction") continue;
      const species = await server.get(`/api/species/${clip.species_id}`);
      if (clip.kind === "birth") assert.ok(species.born_tick === clip.tick && ["rare", "epic", "legendary"].includes(species.rarity));
      else assert.ok(species.restock_count > 0 || species.extinct_tick === clip.tick);
    }
    assert.ok(clips.reduce((sum, { seconds }) => sum + seconds, 0) < 72 + 0.1 * 25 * 60 + 12);
  });

  await t.test("they are listed alike by the server, a gateway and the file", async () => {
    const listed = JSON.parse((await run("shoal", ["clips", "--json", "--db", join(data, "shoal.db")])).stdout);
    assert.deepEqual(listed.slice(0, clips.length), clips);
    const birth = clips.find(({ kind }) => kind === "birth");
    assert.match((await gateway.shoal("clips", "--species", birth.species, "--kind", "birth")).stdout, new RegExp(`^ *${birth.id} .* birth +the first of ${birth.species}$`, "m"));
    const later = JSON.parse((await gateway.shoal("clips", "--json", "--since", birth.tick + 1)).stdout);
    assert.deepEqual(later.filter(({ id }) => id <= clips.length), clips.filter(({ tick }) => tick > birth.tick));
    const { clips: best } = await gateway.get("/api/clips?order=best&limit=3&since=1h");
    assert.equal(best[0].merit, Math.max(...(await server.get("/api/clips?limit=1000")).clips.map(({ merit }) => merit)));
    const file = join(data, "archive", `clip-${String(birth.id).padStart(8, "0")}.msgpack`);
    assert.deepEqual(await recordingAt(gateway, birth.id), readFileSync(file));
    assert.equal((await gateway.get("/api/moments")).span.from_tick, 0);

    truncateSync(file, 1000);
    const statuses = [`recordings/${birth.id}`, "recordings/99999", "recordings/..%2Fshoal.db", "clips/99999", "clips/x", "clips?kind=dance", "clips?ids=1;2"];
    for (const [index, path] of statuses.entries()) assert.equal((await gateway.request(`/api/${path}`)).status, index < 5 ? 404 : 400, path);
  });

  await t.test("the terminal plays one as the past, and comes back", async (t) => {
    const attack = clips.find(({ kind }) => kind === "attack");
    const terminal = await openWatch(t, gateway, { columns: 110 });
    await terminal.enter(`:watch --clip ${attack.id}`);
    await terminal.shows(new RegExp(`animals.*THE PAST[^]*Replay: a shoal of ${attack.species} under attack +recorded 20`));
    await terminal.press("f");
    await terminal.shows(/● (visitor|operator)/);
    assert.deepEqual((await server.get("/api/events?kind=feed")).events, [], "a key only ends the clip");
    await terminal.press("r");
    await terminal.shows(/THE PAST[^]*next of 9 more/);
    await terminal.press("r");
    await terminal.shows(/next of 8 more|lost or damaged/);
    await terminal.press("Escape");
    await terminal.shows(/● (visitor|operator)/);
    await terminal.enter(":watch --clip 99999");
    await terminal.shows(/there is no clip 99999/);
  });

  await t.test("an event is recorded as it is fired, and can be cancelled by id or name", async () => {
    const underWay = async () => (await server.get("/api/status")).events.map(({ name }) => name);
    for (const event of await underWay()) await server.command("cancel", { event });
    const { tick, data: { id } } = await server.command("event", { name: "tsunami", strength: 3 });
    await server.command("speed", { factor: 20 });
    await server.command("resume");
    await until("its clip", async () => (await server.get(`/api/clips?kind=event&since=${tick}`)).clips.some(({ event }) => event === "tsunami"));
    await server.command("pause");
    await server.command("cancel", { event: id });
    const fire = async (name) => (await server.command("event", { name })).data.id;
    const ids = [await fire("oil-spill"), await fire("oil-spill"), await fire("eclipse")];

    assert.equal((await server.command("cancel", { event: "eclipse" }, { token: null })).status, 403);
    assert.equal((await gateway.shoal("cancel", ids[2])).stdout, `Cancelled event ${ids[2]}.\n`);
    const refusal = await gateway.shoal("cancel", "eclipse");
    assert.match(refusal.stderr, new RegExp(`no eclipse is under way; those under way are oil-spill ${ids[0]}, oil-spill ${ids[1]}`));
    assert.match((await gateway.shoal("cancel", "oil spil")).stderr, /did you mean 'oil-spill'/);
    assert.equal((await gateway.shoal("cancel", "Oil Spill")).stdout, "Cancelled 2 oil-spill events.\n");
    assert.deepEqual(await underWay(), []);
    assert.ok((await server.get("/api/events?kind=cancel")).events.some(({ detail }) => detail === `eclipse ${ids[2]}`));
    await server.stop("SIGKILL");
    assert.deepEqual([(await (await server.start()).get("/api/status")).recovery, await underWay()], ["exact", []]);
  });
});

test("a large sea is surveyed over a few ticks before it is filmed", async (t) => {
  // Fired at a set tick, and not at one of the very first, when a take's first frame is due sooner.
  const settings = { "director.enabled": false, "sim.detail": "tiered", "clock.speed": 20, "clock.paused": true, "sim.first_tick": 600 };
  const server = await startServer(t, { fish: 14_000, settings }); // a little over what is surveyed at once
  await server.command("event", { name: "shockwave" });
  await server.command("resume");
  const clip = await until("its clip", async () => (await server.get("/api/clips?kind=event")).clips[0]);
  const frames = play(await recordingAt(server, clip.id));
  assert.ok(frames[0].tick > clip.tick + 3 && frames[0].tick < clip.tick + 15, `from ${frames[0].tick}, for ${clip.tick}`);
  assert.ok(frames.slice(0, OPENING_FRAMES).some(({ events }) => events?.includes("shockwave")));
});
