// The fields that plant.glsl and kelp.glsl read, and the batches that hold them.
import type { Bed, Growth } from "../art/beds.ts";
import { PICTURES, type Picture } from "../art/scenery.ts";
import type { Point, Random } from "../maths.ts";
import { Batch } from "./batch.ts";

/** All that grows at one distance from the eye. */
export class Stand {
  readonly kelp = new Batch();
  readonly plants = new Batch();
}

interface Rooted extends Point {
  readonly size: number;
  readonly lean?: number;
  readonly hue?: number;
  /** How much of its colour the water takes. Below 0, how deep in shadow it stands. */
  readonly haze?: number;
  readonly alpha?: number;
}

export interface Planting extends Rooted {
  readonly picture: Picture;
  /** How far along its stalk the picture starts. */
  readonly from?: number;
  readonly mirrored?: boolean;
  readonly sway?: number;
  readonly glow?: number;
}

export function plant(planting: Planting): number[] {
  const { x, y, picture, size, lean = 0, from = 0, mirrored, sway = 0, hue = 0, haze = 0, glow = 0, alpha = 1 } = planting;
  return [x, y, lean, PICTURES[picture], from, size, mirrored ? -size : size, sway, hue, haze, glow, alpha];
}

/** A stalk `size` long. `luck`, in [0, 1), sets it apart from its neighbours. */
export function kelp({ x, y, size, lean = 0, hue = 0, haze = 0, alpha = 1 }: Rooted, luck: number): number[] {
  const width = Math.min(44 + size * 0.075, 125, size * 0.8) * (0.85 + luck * 0.3);
  return [x, y, lean, size, width, luck, 0, 0, hue, haze, 0, alpha];
}

// prettier-ignore
const SWAY: Partial<Record<Picture, number>> = {
  weed: 0.1, redWeed: 0.1, grass: 0.09, whip: 0.08, anemone: 0.07, otherAnemone: 0.07, seaLily: 0.07, seaPen: 0.06,
  otherSeaPen: 0.06, fan: 0.05, otherFan: 0.05, paleFan: 0.05, softCoral: 0.04, otherSoftCoral: 0.04, tubeWorms: 0.03,
};

/** The growth that lies `share` of the way through a bed's weights. */
export function growthOf({ growths }: Bed, share: number): Growth {
  let left = share * growths.reduce((sum, [, weight]) => sum + weight, 0);
  return growths.find(([, weight]) => (left -= weight) < 0) ?? growths[0];
}

/** One of its kind, at up to `scale` times its full size. */
export function specimen([picture, , size, glow = 0]: Growth, scale: number, random: Random) {
  return {
    picture,
    size: size * scale * (0.4 + random() ** 2 * 0.6),
    mirrored: random() < 0.5,
    sway: SWAY[picture] ?? 0.004,
    hue: random(-0.3, 0.3),
    glow: glow * (0.15 + random() ** 2),
  };
}
