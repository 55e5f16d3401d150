// Streams recorded by stream_record, and the viewer's own decoder to play them through.
import { decode, decodeMulti } from "@msgpack/msgpack";
import { execFileSync } from "node:child_process";
import { bundle } from "../../client/web/embed/bundle.mjs";
import { program } from "../system/harness.mjs";

const columns = {
  animals: ["id", "x", "y", "vx", "vy", "age", "near", "slot", "length", "tint", "mood"],
  clusters: ["slot", "count", "x", "y", "vx", "vy", "spreadX", "spreadY", "age"],
  food: ["id", "x", "y", "kind", "bites"],
  objects: ["id", "x", "y", "endX", "endY", "radius", "level", "kind"],
  clock: ["tick", "speed", "daylight", "timeOfDay", "timeOfYear"],
  species: ["id", "population", "hue", "gene"],
  land: ["y", "bed"],
  events: ["id", "x", "y", "radius", "endTick"],
};

function rowsOf(bytes, names) {
  const numbers = new Float64Array(Uint8Array.from(bytes).buffer);
  return Array.from({ length: numbers.length / names.length }, (_, index) => {
    const row = {};
    names.forEach((name, column) => (row[name] = numbers[index * names.length + column]));
    return row;
  });
}

/**
 * Each entry has the message as `bytes` and as `frame`, and the C decoder's scene through `rows(list)` and `overview`.
 * Some also have its land and `blooms`, and `glance(list)`: the scene of a sudden look at the whole sea.
 */
export function record(...args) {
  const output = execFileSync(program("stream_record"), args.map(String), { maxBuffer: 2 ** 30, timeout: 600_000 });
  return Array.from(decodeMulti(output), (entry) => ({
    bytes: entry.frame,
    frame: decode(entry.frame),
    overview: entry.overview,
    blooms: { plankton: entry.plankton, krill: entry.krill },
    glance: entry.glance && ((list) => rowsOf(entry.glance[list], columns[list])),
    rows: (list) => rowsOf(entry[list], columns[list]),
  }));
}

const script = (await bundle("src/stream/decoder.ts", { minify: false })).find((file) => file.path === "/viewer.js");
export const { createDecoder } = await import(`data:text/javascript;base64,${script.bytes.toString("base64")}`);
