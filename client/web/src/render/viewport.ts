import type { Point, Rect } from "../maths.ts";

/** What one picture shows, and how. */
export interface Viewport {
  /** The part of the sea on this screen. */
  readonly view: Rect;
  /** The part on all the screens of a wall; elsewhere the same. */
  readonly whole: Rect;
  readonly sea: { readonly width: number; readonly height: number };
  /** Units to a CSS pixel. */
  readonly pixel: number;
  /** Since the last picture. */
  readonly seconds: number;
  readonly reducedMotion: boolean;
}

/** A spot of light for the interface: a ring round a chosen fish, or a ripple where a finger touched. */
export interface Accent extends Point {
  readonly look: "mark" | "ring";
  readonly radius: number;
  readonly colour: number;
  readonly progress: number;
}

const CYCLE_TICKS = 36000;

/** The shaders' clock. It wraps in double precision here, so it is as fine after a year as on the first day. */
export const cycleAt = (tick: number): number => (tick % CYCLE_TICKS) / CYCLE_TICKS;
