// A thin layer over the 2D canvas, so that the painters read as shapes and colours.
import { mix, TAU, type Random } from "../maths.ts";
import { css, type Rgb } from "./colour.ts";

export type Vec = readonly [number, number];
export type Paint = string | CanvasGradient;
/** An offset, a colour and an optional opacity. */
export type Stop = readonly [number, Rgb, number?];
/** Paints one picture of the scenery sheet. */
export type Painter = (brush: Brush, random: Random) => void;

export const between = (a: Vec, b: Vec, share: number): Vec => [mix(a[0], b[0], share), mix(a[1], b[1], share)];

export const toward = (from: Vec, angle: number, length: number): Vec => [
  from[0] + Math.cos(angle) * length,
  from[1] + Math.sin(angle) * length,
];

/** The values of `at` at `steps` + 1 even points from 0 to 1. */
export const sample = <T>(steps: number, at: (t: number) => T): T[] =>
  Array.from({ length: steps + 1 }, (_, index) => at(index / steps));

/** Points along a quadratic curve. */
export const arc = (from: Vec, control: Vec, to: Vec, steps = 12): Vec[] =>
  sample(steps, (t) => between(between(from, control, t), between(control, to, t), t));

/** A line that starts at `from` and heads along `angleAt(t)`. */
export function wander(from: Vec, length: number, angleAt: (t: number) => number, steps = 24): Vec[] {
  let point = from;
  return sample(steps, (t) => (t === 0 ? point : (point = toward(point, angleAt(t), length / steps))));
}

export function line(points: readonly Vec[]): Path2D {
  const path = new Path2D();
  for (const [x, y] of points) path.lineTo(x, y);
  return path;
}

export function polygon(points: readonly Vec[]): Path2D {
  const path = line(points);
  path.closePath();
  return path;
}

export function oval([x, y]: Vec, radiusX: number, radiusY = radiusX, angle = 0): Path2D {
  const path = new Path2D();
  path.ellipse(x, y, Math.max(0, radiusX), Math.max(0, radiusY), angle, 0, TAU);
  return path;
}

/** The outline of a limb or leaf around `spine`. */
export function ribbon(spine: readonly Vec[], halfWidthAt: (t: number) => number): Path2D {
  const last = spine.length - 1;
  const edge = (side: number) =>
    spine.map((point, index) => {
      const before = spine[Math.max(0, index - 1)];
      const after = spine[Math.min(last, index + 1)];
      const heading = Math.atan2(after[1] - before[1], after[0] - before[0]);
      return toward(point, heading + (side * Math.PI) / 2, halfWidthAt(index / last));
    });
  return polygon([...edge(1), ...edge(-1).reverse()]);
}

export class Brush {
  readonly canvas = document.createElement("canvas");
  readonly context: CanvasRenderingContext2D;

  constructor(width: number, height: number) {
    this.canvas.width = width;
    this.canvas.height = height;
    // A canvas in ordinary memory survives the loss of the GPU, and these are painted only once.
    const context = this.canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("The browser gave no 2D canvas");
    this.context = context;
    context.lineCap = context.lineJoin = "round";
  }

  fill(path: Path2D, paint: Paint): void {
    this.context.fillStyle = paint;
    this.context.fill(path);
  }

  stroke(path: Path2D, paint: Paint, width: number): void {
    if (width <= 0) return;
    this.context.strokeStyle = paint;
    this.context.lineWidth = width;
    this.context.stroke(path);
  }

  linear(from: Vec, to: Vec, ...stops: Stop[]): CanvasGradient {
    return withStops(this.context.createLinearGradient(...from, ...to), stops);
  }

  radial(centre: Vec, radius: number, ...stops: Stop[]): CanvasGradient {
    return withStops(this.context.createRadialGradient(...centre, 0, ...centre, Math.max(radius, 1e-4)), stops);
  }

  /** A soft spot of light or shade. */
  haze(centre: Vec, radius: number, colour: Rgb, alpha: number): void {
    const paint = this.radial(centre, radius, [0, colour, alpha], [0.4, colour, alpha * 0.4], [1, colour, 0]);
    this.fill(oval(centre, radius), paint);
  }

  /** Undoes afterwards whatever `paint` does to the transform, the clip and the opacity. */
  apart(paint: (context: CanvasRenderingContext2D) => void): void {
    this.context.save();
    paint(this.context);
    this.context.restore();
  }

  within(path: Path2D, paint: () => void): void {
    this.apart((context) => {
      context.clip(path);
      paint();
    });
  }

  /** Like `within`, but on a layer of its own, because many coats through one clip leave a ragged edge. */
  masked(path: Path2D, paint: (layer: Brush) => void): void {
    const layer = new Brush(this.canvas.width, this.canvas.height);
    layer.context.setTransform(this.context.getTransform());
    paint(layer);
    layer.context.globalCompositeOperation = "destination-in";
    layer.fill(path, "black");
    this.apart((context) => {
      context.resetTransform();
      context.drawImage(layer.canvas, 0, 0);
    });
  }

  /** Pixels to a unit of the present transform. */
  get scale(): number {
    const { a, b } = this.context.getTransform();
    return Math.hypot(a, b);
  }

  faded(alpha: number, paint: () => void): void {
    if (alpha < 0.01) return;
    this.apart((context) => {
      context.globalAlpha *= Math.min(1, alpha);
      paint();
    });
  }
}

function withStops(gradient: CanvasGradient, stops: Stop[]): CanvasGradient {
  for (const [offset, colour, alpha] of stops) gradient.addColorStop(offset, css(colour, alpha));
  return gradient;
}
