// A clip's recording: the frames of the stream, each with where the camera was.
import { decodeMulti } from "@msgpack/msgpack";
import type { Point, Rect } from "../maths.ts";
import { download } from "../net/api.ts";
import { Fields } from "../stream/notices.ts";

export interface Step {
  readonly view: Rect;
  readonly subject: Point;
  readonly tick: number;
  readonly frame: unknown;
}

export interface Recording {
  readonly sea: { readonly width: number; readonly height: number };
  readonly steps: readonly Step[];
}

/** Throws on one that is malformed. */
function readRecording(bytes: ArrayBuffer): Recording {
  const [heading, ...messages] = decodeMulti(bytes);
  const world = new Fields(heading, "clip").map("world");
  const steps: Step[] = [];
  let camera = new Fields({}, "view");
  for (const message of messages) {
    const fields = new Fields(message, "clip");
    const type = fields.text("type");
    if (type === "view") camera = fields;
    if (type !== "frame") continue;
    const [x, y, width, height] = ["x", "y", "width", "height"].map((side) => camera.number(side));
    const subject = { x: camera.number("subject_x"), y: camera.number("subject_y") };
    steps.push({ view: { x, y, width, height }, subject, tick: fields.number("tick"), frame: message });
  }
  if (steps.length === 0) throw new Error("a recording has no frames");
  return { sea: { width: world.number("width"), height: world.number("height") }, steps };
}

export const fetchRecording = async (id: number, signal: AbortSignal): Promise<Recording> =>
  readRecording(await download(`recordings/${id}`, signal));
