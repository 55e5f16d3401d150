// What grows on a landscape. It is sown once, in rows along the outlines, and each picture takes the part in view.
import { clamp, hash, mix, noise, ramp, seeded, type Rect } from "../maths.ts";
import { SPRITE_FLOATS, type Batch } from "./batch.ts";
import { RIDGES, type Landscape } from "./landscape.ts";
import { growthOf, kelp, plant, specimen, type Stand } from "./planting.ts";
import type { Viewport } from "./viewport.ts";

interface Sowing {
  readonly outline: Float32Array;
  /** Units between roots, where it is most crowded. */
  readonly spacing: number;
  readonly scale: number;
  readonly haze: number;
  /** How far below the outline a root may be. */
  readonly spread?: number;
  readonly range?: number;
}

interface Row {
  readonly batch: Batch;
  /** From left to right. */
  readonly sprites: Float32Array;
  readonly range: number;
  /** Units: about the largest of them. */
  readonly size: number;
}

export interface Stands {
  readonly far: readonly Stand[];
  readonly behind: Stand;
  readonly before: Stand;
}

/** Pixels. plant.glsl has faded out anything smaller. */
const LEAST_PLANT = 2;
const TALLEST_KELP = 1300;

/** The first sprite that is rooted at `x` or beyond. */
function firstFrom(sprites: Float32Array, x: number): number {
  let [low, high] = [0, sprites.length / SPRITE_FLOATS];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sprites[middle * SPRITE_FLOATS] < x) low = middle + 1;
    else high = middle;
  }
  return low * SPRITE_FLOATS;
}

/** The stretch of sea that fills a screen's width at a distance, as `recede` in common.glsl has it. */
export function stretchAt(range: number, view: Rect, whole: Rect): [number, number] {
  const middle = whole.x + whole.width / 2;
  const spread = 1 + range / whole.height;
  return [middle + (view.x - middle) * spread, middle + (view.x + view.width - middle) * spread];
}

export class Flora {
  private readonly rows: Row[] = [];

  constructor(
    readonly landscape: Landscape,
    { far, behind, before }: Stands,
  ) {
    const { ridges, ledges, scale } = landscape;
    ridges.forEach((outline, index) => {
      const { range } = RIDGES[index];
      this.sowKelp(far[index].kelp, { outline, range, spacing: 75 - index * 8, scale: 1, haze: 1 - index * 0.05 });
      this.sow(far[index].plants, { outline, range, spacing: 46 - index * 10, scale: 2.1 - index * 0.3, haze: 1 - index * 0.06 });
    });
    const [bed] = ledges;
    this.sowKelp(behind.kelp, { outline: bed, spacing: 70, scale: 1, haze: 0.55 });
    this.sowKelp(behind.kelp, { outline: bed, spacing: 150, scale: 0.9, haze: 0.25 });
    this.sow(behind.plants, { outline: bed, spacing: 30, scale: 1.5, haze: 0.5 });
    this.sow(behind.plants, { outline: bed, spacing: 26, scale: 1, haze: 0.22 });
    this.sow(before.plants, { outline: bed, spacing: 17, scale: 0.5, haze: 0.06, spread: 40 * scale });
    ledges.slice(1, 6).forEach((outline, index) => {
      const haze = -index * 0.17;
      if (index < 3) this.sowKelp(before.kelp, { outline, spacing: 260, scale: 0.55, haze });
      this.sow(before.plants, { outline, spacing: 22 + index * 9, scale: 1 + index * 0.22, haze: haze - 0.08 });
      this.sow(before.plants, { outline, spacing: 11 + index * 6, scale: 0.65 + index * 0.12, haze, spread: (50 + index * 60) * scale });
    });
  }

  prepare({ view, whole, pixel }: Viewport): void {
    for (const { batch, sprites, range, size } of this.rows) {
      if (size < LEAST_PLANT * pixel) continue;
      const [left, right] = stretchAt(range, view, whole);
      batch.add(sprites.subarray(firstFrom(sprites, left - size * 0.7), firstFrom(sprites, right + size * 0.7)));
    }
  }

  private sow(batch: Batch, { outline, spacing, scale, haze, spread = 0, range = 0 }: Sowing): void {
    const { landscape } = this;
    const seed = this.rows.length;
    const random = seeded(seed);
    const stature = scale * mix(0.6, 1, landscape.scale);
    const sprites: number[] = [];
    let size = 0;
    for (let x = 0; x < landscape.land.width; ) {
      const slope = landscape.slopeOn(outline, x);
      x += (spacing * random(0.3, 1.7)) / Math.min(3, Math.hypot(1, slope));
      const sunk = random() ** 2 * spread;
      const y = landscape.heightOn(outline, x) + 7 + sunk;
      const bed = landscape.bedAt(x + random(-160, 160), y);
      const bare = bed.sand < 1 ? landscape.sandOn(outline, x) * 0.9 : 0;
      const lush = ramp(0.15, 0.75, noise(x / 260, seed >> 1));
      if (random() > bed.crowd * (1 - bare) * mix(0.35, 1.7, lush)) continue;
      // Most stand among their own kind, which makes gardens of what would be a jumble.
      const colony = hash(Math.floor(x / 130 + random(-0.3, 0.3)) + seed * 4099);
      const one = specimen(growthOf(bed, random() < 0.6 ? colony : random()), stature * mix(0.75, 1.15, lush), random);
      const lean = Math.atan(slope) * 0.5 + random(-0.12, 0.12);
      sprites.push(...plant({ ...one, x, y, lean, haze: Math.min(1, haze + random(-0.06, 0.06)), glow: one.glow * (1 - Math.abs(haze) * 0.8) }));
      size = Math.max(size, one.size);
    }
    this.rows.push({ batch, sprites: Float32Array.from(sprites), range, size });
  }

  private sowKelp(batch: Batch, { outline, spacing, scale, haze, range = 0 }: Sowing): void {
    const { landscape } = this;
    const seed = this.rows.length;
    const random = seeded(seed);
    const sprites: number[] = [];
    for (let x = 0; x < landscape.land.width; x += spacing * random(0.2, 1.8)) {
      const y = landscape.heightOn(outline, x) + 10;
      // The forest is lower toward its edges, and has glades.
      const heart = [-300, -150, 0, 150, 300].reduce((sum, aside) => sum + landscape.bedAt(x + aside * landscape.scale, y).kelp / 5, 0);
      const grove = ramp(0.1, 0.6, noise(x / 380, 3));
      if (random() > heart * heart * mix(0.25, 1.1, grove)) continue;
      const size = clamp(y * 0.85, 40, TALLEST_KELP) * scale * heart * random(0.45, 1) * mix(0.7, 1, grove);
      sprites.push(...kelp({ x, y, size, lean: random(-0.05, 0.05), hue: random(-0.15, 0.3), haze }, random()));
    }
    this.rows.push({ batch, sprites: Float32Array.from(sprites), range, size: TALLEST_KELP * 0.6 });
  }
}
