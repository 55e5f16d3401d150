// What grows on and round an object. Its id seeds it, so every screen has the same.
import { BEDS, type Bed, type Growth } from "../art/beds.ts";
import { clamp, hash, seeded, TAU, type Point } from "../maths.ts";
import type { Landscape } from "./landscape.ts";
import { growthOf, plant, specimen, type Planting } from "./planting.ts";

/** A row of the objects' table. */
export interface Thing extends Point {
  readonly id: number;
  readonly dx: number;
  readonly dy: number;
  readonly radius: number;
  readonly level: number;
  readonly alpha: number;
}

/** Sprites for plant.glsl, behind the rocks and before them. */
export interface Cover {
  readonly behind: Float32Array;
  readonly before: Float32Array;
}

const WEED: Growth = ["weed", 1, 100];
const WORMS: Growth = ["tubeWorms", 1, 100, 0.9];

function cover(count: number, plantingAt: (distant: boolean) => Planting | undefined): Cover {
  const row = (distant: boolean) => {
    const plantings = Array.from({ length: count }).flatMap(() => plantingAt(distant) ?? []);
    return Float32Array.from(plantings.sort((a, b) => a.y - b.y).flatMap(plant));
  };
  return { behind: row(true), before: row(false) };
}

const groundAt = (landscape: Landscape | undefined, x: number) => landscape?.heightOn(landscape.ledges[0], x) ?? Infinity;

/** A hazy row behind a rock's skyline, and a brighter one on its brow and over so much of its `face`. */
export function growthOn(rock: Thing, bed: Bed, landscape?: Landscape, face = 1): Cover {
  const random = seeded(rock.id);
  const length = Math.hypot(rock.dx, rock.dy);
  const count = Math.min(90, Math.round(((length + rock.radius * 3) / 15) * bed.crowd ** 2.5));
  const adrift = bed === BEDS.reef && Math.max(rock.y, rock.y + rock.dy) + rock.radius < groundAt(landscape, rock.x);
  return cover(count, (distant) => {
    const along = clamp(random(-0.25, 1.25));
    const hanging = distant && adrift && random() < 0.3;
    const spread = random(-1.35, 1.35);
    const angle = hanging ? Math.PI + spread * 0.5 : spread;
    const reach = rock.radius - 8 - (distant ? 0 : random() ** 3 * Math.min(rock.radius - 8, 130) * face);
    const x = rock.x + rock.dx * along + Math.sin(angle) * reach;
    const y = rock.y + rock.dy * along - Math.cos(angle) * reach;
    const scale = Math.min(0.8, rock.radius / 90 + 0.15) * (distant ? 1.25 : 1);
    const one = specimen(hanging ? WEED : growthOf(bed, random()), scale, random);
    const haze = distant ? random(0.3, 0.55) : random(0, 0.18);
    const lean = hanging ? Math.PI : angle * 0.45;
    return y < groundAt(landscape, x) + 10 ? { ...one, x, y, lean, haze, glow: distant ? 0 : one.glow } : undefined;
  });
}

/** Weed that fills a circle: a bush on the bed, or with no landscape a raft that spreads from its middle. */
export function thicket({ id, x, y, radius }: Thing, landscape?: Landscape): Cover {
  const random = seeded(id);
  return cover(Math.round(clamp(radius / 6, 8, 22)), (distant) => {
    const across = random(-1, 1);
    const one = specimen(WEED, 1, random);
    const tone = { haze: distant ? random(0.3, 0.55) : random(-0.3, 0.1), hue: random(-0.45, 0.1) };
    const size = radius * random(0.6, 1) * (distant ? 1.15 : 0.8);
    if (!landscape) {
      const turn = random(0, TAU);
      return { ...one, ...tone, x: x + across * radius * 0.4, y: y + random(-0.1, 0.1) * radius, size, lean: turn, sway: 0.05 };
    }
    const root = x + across * radius * 0.8;
    return { ...one, ...tone, x: root, y: groundAt(landscape, root) + 12, size: size * (1.7 - across * across * 0.7), lean: across * 0.4 };
  });
}

/** An arch of upright capsules round a refuge, with a wall at its back. */
export function caveBoulders({ id, x, y, radius }: Thing): Pick<Thing, "x" | "y" | "dy" | "radius">[] {
  const arch = [-1.75, 1.75, -1.15, 1.15, -0.55, 0.55, 0].map((angle, index) => ({
    x: x + Math.sin(angle) * radius * (0.8 + Math.abs(angle) * 0.16),
    y: y - Math.cos(angle) * radius * 0.72,
    dy: index < 2 ? radius * 1.6 : 0,
    radius: radius * (0.36 + hash(id * 8 + index) * 0.16),
  }));
  return [{ x, y, dy: radius * 1.2, radius: radius * 0.85 }, ...arch];
}

/** A chimney `radius` tall that stands at the vent, with tube worms round its foot. */
export function ventField({ id, x, y, radius }: Thing, landscape?: Landscape): Cover {
  const random = seeded(id);
  const worms = cover(landscape ? 9 : 0, (distant) => {
    const root = x + (random(-1, 1) + random(-1, 1)) * radius * 0.55;
    const one = specimen(WORMS, radius / 220, random);
    return { ...one, x: root, y: groundAt(landscape, root) + random(8, distant ? 9 : 40), haze: distant ? 0.3 : 0 };
  });
  const chimney = plant({ x, y, picture: "chimney", size: radius, mirrored: id % 2 === 0, glow: 0.7 });
  return { behind: worms.behind, before: Float32Array.from([...chimney, ...worms.before]) };
}
