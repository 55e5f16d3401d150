// Records a real server's stream, so that a slow software GPU can draw it afterwards in its own time.
import { cpSync } from "node:fs";
import { bundle } from "../../../client/web/embed/bundle.mjs";
import { run, startServer, temporaryFolder, until } from "../../system/harness.mjs";

const decoding = (await bundle("src/stream/decoder.ts")).find(({ path }) => path === "/viewer.js");
const { createDecoder } = await import(`data:text/javascript;base64,${decoding.bytes.toString("base64")}`);

const PATIENCE_MS = 600_000;

/** A server on a copy of the folder `data`, or else on a new default sea that has lived for `age`. */
export async function openSea({ data, seed = 1, age = "3m" }) {
  const copy = temporaryFolder();
  if (data) cpSync(data, copy, { recursive: true });
  else {
    const args = ["simulate", "--data", copy, "--seed", seed, "--for", age, "--set", "director.enabled=off"];
    const { status, stderr } = await run("shoald", args, { timeout: 0 });
    if (status !== 0) throw new Error(stderr);
  }
  return startServer({ after() {} }, { data: copy, fish: 100_000, settings: { "director.enabled": false } });
}

/** Lengthens or shortens the day, so that it is now about `time`: 0.5 is noon and 1 is midnight. */
export async function setTimeOfDay(server, time) {
  const { tick } = await server.get("/api/status");
  const value = Math.min(86400, Math.round(tick / 60 / (time - 0.36)));
  const { ok, error } = await server.command("set", { key: "water.day_seconds", value });
  if (!ok) throw new Error(error.message);
}

/** A viewer of `view` that keeps its frames. Its `scene` is decoded as they come. */
export async function watch(server, view, pixels, budget) {
  const client = await server.connect({ token: server.token });
  const decoder = createDecoder();
  const frames = [];
  client.on("frame", (frame, bytes) => {
    frames.push({ tick: frame.tick, bytes: bytes.toString("base64") });
    decoder.apply(frame, performance.now());
    decoder.advance(performance.now());
  });
  const sea = client.welcome.world;
  const look = (area) => client.view({ ...Object.fromEntries(Object.entries(area).map(([key, value]) => [key, Math.round(value)])), pixels, budget });
  look(view ?? { x: 0, y: 0, width: sea.width, height: sea.height });
  await until("a frame", () => frames.length);
  return {
    sea,
    scene: decoder.scene,
    look,
    /** Waits for so many more ticks. */
    async pass(ticks) {
      const end = frames.at(-1).tick + ticks;
      await until(`${ticks} ticks`, () => frames.at(-1).tick >= end, PATIENCE_MS);
    },
    stop() {
      client.socket.close();
      return { sea: { width: sea.width, height: sea.height }, frames: [...frames] };
    },
  };
}

export const bedAt = (x, land, sea) => land.y[Math.round((x / sea.width) * (land.y.length - 1))];

/** The view of 16 by 9, `width` units wide, round a point, kept within the sea as the viewer's camera is. */
export function viewAround({ x, y }, width, sea) {
  const height = (width * 9) / 16;
  const keep = (start, size, whole, slack) => (size >= whole ? (whole - size) / 2 : Math.min(Math.max(start, -slack), whole - size + slack));
  return { x: keep(x - width / 2, width, sea.width, 0), y: keep(y - height / 2, height, sea.height, height * 0.16), width, height };
}
