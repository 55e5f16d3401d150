// A species' picture, as a sheet for the sea or as a portrait for a page.
import type { Rect } from "../../maths.ts";
import { Brush } from "../brush.ts";
import { Anatomy, type Appearance } from "./anatomy.ts";
import { paintFarFins, paintNearFlipper } from "./fins.ts";
import { paintHead, paintLights } from "./head.ts";
import { paintLimbs } from "./limbs.ts";
import { paintCarapace, paintSpines, paintTrunk } from "./skin.ts";

function paintBody(brush: Brush, body: Anatomy): void {
  for (const paint of [paintLimbs, paintFarFins, paintTrunk, paintCarapace, paintSpines, paintHead]) paint(brush, body);
}

/** In the order that creature.glsl reads them. */
const PANELS = [paintBody, paintNearFlipper, paintLights];

/** Finds the extent of a body at a pitch from a small sketch, so that no painter has to report its own. */
function measure(body: Anatomy, pitch: number): Rect {
  const size = 72;
  const scale = 30;
  const brush = new Brush(size, size);
  brush.context.setTransform(scale, 0, 0, scale, size / 2, size / 2);
  brush.context.rotate(pitch);
  for (const paint of PANELS) paint(brush, body);
  const { data } = brush.context.getImageData(0, 0, size, size);
  let [left, top, right, bottom] = [size, size, 0, 0];
  for (let pixel = 0; pixel < size * size; pixel++) {
    if (data[pixel * 4 + 3] < 4) continue;
    const [x, y] = [pixel % size, Math.floor(pixel / size)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  return {
    x: (left - 1 - size / 2) / scale,
    y: (top - 1 - size / 2) / scale,
    width: (right - left + 3) / scale,
    height: (bottom - top + 3) / scale,
  };
}

export class Figure {
  readonly body: Anatomy;
  /** Of each panel, in body lengths, with room for the flipper to swing. */
  readonly bounds: Rect;

  constructor(appearance: Appearance) {
    this.body = new Anatomy(appearance);
    const extent = measure(this.body, 0);
    this.bounds = { ...extent, height: extent.height + this.body.gait.flipper * 0.2 };
  }

  /** The panels one above another, at `detail` pixels to a body length. */
  sheet(detail: number): HTMLCanvasElement {
    const { bounds } = this;
    const width = Math.ceil(bounds.width * detail);
    const height = Math.ceil(bounds.height * detail);
    const brush = new Brush(width, height * PANELS.length);
    PANELS.forEach((paint, panel) => {
      brush.context.setTransform(width / bounds.width, 0, 0, height / bounds.height, 0, height * panel);
      brush.context.translate(-bounds.x, -bounds.y);
      paint(brush, this.body);
    });
    return brush.canvas;
  }
}

/** The creature at rest, filling a canvas of this size in pixels. */
export function portrait(appearance: Appearance, width: number, height: number): HTMLCanvasElement {
  const body = new Anatomy(appearance);
  const { pitch } = body.gait;
  const extent = measure(body, pitch);
  const scale = Math.min(width / extent.width, height / extent.height);
  const brush = new Brush(width, height);
  brush.context.setTransform(scale, 0, 0, scale, width / 2, height / 2);
  brush.context.translate(-extent.x - extent.width / 2, -extent.y - extent.height / 2);
  brush.context.rotate(pitch);
  paintBody(brush, body);
  paintNearFlipper(brush, body);
  brush.context.globalCompositeOperation = "lighter";
  brush.faded(0.7, () => paintLights(brush, body));
  return brush.canvas;
}
