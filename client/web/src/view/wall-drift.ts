// A slow drift through the sea that depends only on the tick, so that the screens of a wall agree without talking.
import { hash, mix, ramp } from "../maths.ts";
import { bedAt, type Land } from "../stream/scene.ts";
import type { Camera, Place } from "./camera.ts";
import { SCHOOL_SPAN } from "./crowds.ts";

/** Units a tick, at its fastest. */
const SPEED = 0.12;
/** Where there is no land, a wall reaches another depth in this time. */
const LEG_TICKS = 60 * 1200;
const BED_STEPS = 64;
/** How much sooner it is done with the deepest bed than with the shallowest. */
const DEEP_HASTE = 3;

/** To and fro between 0 and 1, along a way of this length. */
const swing = (tick: number, length: number) => 0.5 - 0.5 * Math.cos((2 * tick * SPEED) / length);

/** The x that is reached at a tick. A cliff takes as long as its length, and the sunlit parts take longest. */
function alongBed(land: Land, tick: number): number {
  const step = land.width / BED_STEPS;
  const efforts = Array.from({ length: BED_STEPS }, (_, index) => {
    const [from, to] = [bedAt(land, index * step), bedAt(land, (index + 1) * step)];
    return Math.hypot(step, to - from) / mix(1, DEEP_HASTE, from / land.height);
  });
  const whole = efforts.reduce((sum, effort) => sum + effort);
  let left = whole * swing(tick, whole);
  let index = 0;
  while (index < BED_STEPS - 1 && left > efforts[index]) left -= efforts[index++];
  return (index + left / efforts[index]) * step;
}

export function wallDrift(tick: number, land: Land, camera: Camera): Place {
  const zoom = camera.zoomFor(SCHOOL_SPAN * 2);
  if (land.y.length === 0) {
    const legs = tick / LEG_TICKS;
    const depthOf = (leg: number) => mix(0.1, 1, hash(leg));
    const depth = mix(depthOf(Math.floor(legs)), depthOf(Math.floor(legs) + 1), ramp(0, 1, legs % 1));
    return { x: land.width * mix(0.05, 0.95, swing(tick, land.width * 0.9)), y: land.height * depth, zoom };
  }
  const x = alongBed(land, tick);
  const bed = [-200, -100, 0, 100, 200].reduce((sum, aside) => sum + bedAt(land, x + aside) / 5, 0);
  return { x, y: bed - (0.27 * camera.whole.height * camera.zoom) / zoom, zoom };
}
