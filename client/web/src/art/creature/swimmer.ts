// A creature that swims on a 2D canvas: its sheet, bent in strips much as creature.glsl bends it.
import { ramp, TAU } from "../../maths.ts";
import { Brush } from "../brush.ts";
import type { Appearance } from "./anatomy.ts";
import { Figure } from "./figure.ts";

const STRIP_PIXELS = 3;
/** In body lengths, above and below the sheet, for the tail to swing in. */
const HEADROOM = 0.12;

export class Swimmer {
  private readonly figure: Figure;
  private readonly sheet: HTMLCanvasElement;
  /** Pixels to a body length. */
  private readonly detail: number;
  private readonly posed: Brush;
  private readonly bent: Brush;

  /** At rest it fits a box of this size in pixels. */
  constructor(appearance: Appearance, width: number, height: number) {
    this.figure = new Figure(appearance);
    const { bounds, body } = this.figure;
    const [cos, sin] = [Math.cos(body.gait.pitch), Math.abs(Math.sin(body.gait.pitch))];
    // A body is nearer an ellipse than its box, whose corners would make a tilted one needlessly small.
    const across = Math.hypot(bounds.width * cos, bounds.height * sin);
    const down = Math.hypot(bounds.width * sin, bounds.height * cos);
    this.detail = Math.max(8, Math.min(width / across, height / down));
    this.sheet = this.figure.sheet(this.detail);
    this.posed = new Brush(this.sheet.width, this.sheet.height / 3);
    this.bent = new Brush(this.sheet.width, this.sheet.height / 3 + Math.ceil(2 * HEADROOM * this.detail));
  }

  /** Draws it about the origin, after so many beats of its tail. */
  draw(pen: CanvasRenderingContext2D, beats: number): void {
    const { gait } = this.figure.body;
    const { canvas } = this.bent;
    const stroke = beats * TAU;
    this.pose(stroke);
    this.bend(stroke);
    pen.save();
    pen.rotate(gait.pitch);
    pen.scale(1 + gait.pulse * 0.35 * Math.cos(stroke) - gait.sweep * 0.012 * Math.sin(stroke - 2.5) ** 2, 1);
    pen.drawImage(canvas, -canvas.width / 2, -canvas.height / 2);
    pen.restore();
  }

  /** Lays the sheet's three panels on one another, with the flipper swung. */
  private pose(stroke: number): void {
    const { bounds, body } = this.figure;
    const { context, canvas } = this.posed;
    const { width, height } = canvas;
    const lay = (panel: number) => context.drawImage(this.sheet, 0, height * panel, width, height, 0, 0, width, height);
    const [x, y] = [(body.shoulder[0] - bounds.x) * this.detail, (body.shoulder[1] - bounds.y) * this.detail];
    context.clearRect(0, 0, width, height);
    lay(0);
    this.posed.apart(() => {
      context.translate(x, y);
      context.rotate(body.gait.flipper * Math.sin(stroke + 1));
      context.translate(-x, -y);
      lay(1);
    });
    this.posed.faded(0.75, () => {
      context.globalCompositeOperation = "lighter";
      lay(2);
    });
  }

  private bend(stroke: number): void {
    const { bounds, body } = this.figure;
    const { undulation, pulse } = body.gait;
    const { context, canvas } = this.bent;
    const { height } = this.posed.canvas;
    const spine = -bounds.y * this.detail;
    context.clearRect(0, 0, canvas.width, canvas.height);
    for (let left = 0; left < canvas.width; left += STRIP_PIXELS) {
      const along = bounds.x + left / this.detail;
      const aft = Math.max(0, 0.3 - along);
      const wave = undulation * (aft * aft - 0.06) * Math.sin(stroke - aft * 3.6);
      const swell = 1 + pulse * Math.sin(stroke - aft * 2.5) * ramp(0.5, -0.1, along);
      const top = (HEADROOM + wave) * this.detail + spine * (1 - swell);
      context.drawImage(this.posed.canvas, left, 0, STRIP_PIXELS, height, left, top, STRIP_PIXELS, height * swell);
    }
  }
}
