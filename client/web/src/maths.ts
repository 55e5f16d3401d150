export const TAU = Math.PI * 2;

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

export const clamp = (value: number, low = 0, high = 1): number => Math.min(high, Math.max(low, value));

export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

export const fract = (value: number): number => value - Math.floor(value);

export const reversed = <Item>(list: readonly Item[]): Item[] => [...list].reverse();

/** 0 up to `from`, 1 from `to` on, and a smooth rise between. `from` may be the larger. */
export function ramp(from: number, to: number, value: number): number {
  const t = clamp((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/** The share of a gap that closes in `seconds`, whatever the frame rate. */
export const easing = (seconds: number, timeConstant: number): number => 1 - Math.exp(-seconds / timeConstant);

/** A number in [0, 1) that depends only on the whole number `key`. */
export function hash(key: number): number {
  let bits = Math.imul(key ^ (key >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Gives numbers between two bounds, by default 0 and 1. */
export type Random = (low?: number, high?: number) => number;

export function seeded(seed: number): Random {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (low = 0, high = 1) => mix(low, high, hash(++state));
}

export const contains = (area: Rect, x: number, y: number, margin = 0): boolean =>
  x >= area.x - margin &&
  x <= area.x + area.width + margin &&
  y >= area.y - margin &&
  y <= area.y + area.height + margin;

/** Smooth noise in [0, 1], with about one rise or fall in each whole step of `at`. */
export function noise(at: number, seed: number): number {
  const step = Math.floor(at) + seed * 7919;
  return mix(hash(step), hash(step + 1), ramp(0, 1, fract(at)));
}
