// Turns objects and food into sprites: relief for the rocks, and pictures from the scenery sheet for the rest.
import { PICTURES, type Picture } from "../art/scenery.ts";
import { KELP_JOINT } from "../art/sea-life.ts";
import { clamp, contains, hash, ramp, seeded, type Point, type Random } from "../maths.ts";
import { FOODS, OBJECTS, type Food, type Objects, type Scene } from "../stream/scene.ts";
import { Batch, SPRITE_FLOATS } from "./batch.ts";
import type { Effects } from "./effects.ts";
import type { Viewport } from "./viewport.ts";

interface Thing extends Point {
  readonly id: number;
  readonly dx: number;
  readonly dy: number;
  readonly radius: number;
  readonly level: number;
  readonly alpha: number;
}

interface Planting extends Point {
  readonly picture: Picture;
  readonly size: number;
  readonly lean?: number;
  /** How far along its stalk the picture starts. */
  readonly from?: number;
  readonly mirrored?: boolean;
  readonly sway?: number;
  readonly hue?: number;
  readonly haze?: number;
  readonly glow?: number;
  readonly alpha?: number;
}

/** The fields that plant.glsl reads. Kelp and food, which come in thousands, put the same straight into a batch. */
function plant({
  x,
  y,
  picture,
  size,
  lean = 0,
  from = 0,
  mirrored,
  sway = 0,
  hue = 0,
  haze = 0,
  glow = 0,
  alpha = 1,
}: Planting): number[] {
  return [x, y, lean, PICTURES[picture], from, size, mirrored ? -size : size, sway, hue, haze, glow, alpha];
}

// prettier-ignore
const CORALS: Picture[] = [
  'fan', 'otherFan', 'fan', 'staghorn', 'otherStaghorn', 'staghorn', 'sponge', 'otherSponge', 'anemone', 'otherAnemone',
  'brain', 'plates', 'grass',
];
const ROCK_LIFE: Picture[] = ["grass", "grass", "grass", "grass", "otherAnemone", "otherFan", "sponge", "starfish"];
const FRINGE: Picture[] = ["grass", "kelp", "otherKelp"];
const SWAY: Partial<Record<Picture, number>> = {
  kelp: 0.09,
  otherKelp: 0.09,
  fan: 0.05,
  otherFan: 0.05,
  anemone: 0.07,
  otherAnemone: 0.07,
  grass: 0.09,
};
const FOOD_SIZES = { plankton: 9, algae: 10, krill: 10, pellets: 10, carrion: 14, detritus: 8 };
const FOOD_LOOKS = FOODS.map((food) => ({
  picture: PICTURES[food],
  units: FOOD_SIZES[food],
  leastPixels: food === "pellets" ? 11 : 0,
  glow: food === "detritus" ? 0 : 1.2,
}));

const pick = <T>(list: readonly T[], random: Random): T => list[Math.floor(random(0, list.length))];

/** What grows on a rock: a hazy row behind its skyline, some of which hangs below a reef, and a brighter one on its brow. */
function growthOn(rock: Thing, life: Picture[], spacing: number): { behind: Float32Array; before: Float32Array } {
  const random = seeded(rock.id);
  const length = Math.hypot(rock.dx, rock.dy);
  const count = Math.min(90, Math.round((length + rock.radius * 3) / spacing));
  const row = (distant: boolean) => {
    const plantings = Array.from({ length: count }, (): Planting => {
      const along = clamp(random(-0.25, 1.25));
      const hanging = distant && life === CORALS && random() < 0.3;
      const spread = random(-1.25, 1.25);
      const angle = hanging ? Math.PI + spread * 0.5 : spread;
      const reach = distant
        ? rock.radius - 8
        : Math.max(0, rock.radius - 7 - random() ** 3 * Math.min(rock.radius, 130));
      const picture = pick(hanging ? FRINGE : life, random);
      return {
        x: rock.x + rock.dx * along + Math.sin(angle) * reach,
        y: rock.y + rock.dy * along - Math.cos(angle) * reach,
        picture,
        size: Math.min(rock.radius * 1.3 + 14, 28 + random() ** 2 * 62) * (distant ? 1.3 : 1),
        lean: hanging ? Math.PI : angle * 0.45,
        mirrored: random() < 0.5,
        sway: SWAY[picture] ?? 0.008,
        hue: random(-0.35, 0.35),
        haze: distant ? random(0.4, 0.7) : random(0, 0.22),
        glow: picture === "grass" || distant ? 0 : random() ** 2 * 1.3,
      };
    });
    return Float32Array.from(plantings.sort((a, b) => a.y - b.y).flatMap(plant));
  };
  return { behind: row(true), before: row(false) };
}

function addFaded(batch: Batch, plants: Float32Array, alpha: number): void {
  const first = batch.count;
  batch.add(plants);
  for (let sprite = first; alpha < 1 && sprite < batch.count; sprite++)
    batch.data[(sprite + 1) * SPRITE_FLOATS - 1] = alpha;
}

export class ScenerySprites {
  readonly relief = new Batch();
  readonly behind = new Batch();
  readonly before = new Batch();
  readonly food = new Batch();
  /** By row of the objects' table, so that it is bounded. */
  private readonly growths: ({ id: number; x: number } & ReturnType<typeof growthOn>)[] = [];

  constructor(private readonly effects: Effects) {}

  get batches(): Batch[] {
    return [this.relief, this.behind, this.before, this.food];
  }

  prepare(scene: Scene, viewport: Viewport): void {
    this.addObjects(scene.objects, viewport);
    this.addFood(scene.food, viewport);
  }

  private addObjects(objects: Objects, viewport: Viewport): void {
    const { id, x, y, dx, dy, radius, level, alpha, kind } = objects;
    for (let row = 0; row < objects.rows; row++) {
      const reach = Math.max(Math.abs(dx[row]), Math.abs(dy[row])) / 2 + radius[row] * 1.2 + 160;
      if (alpha[row] === 0 || !contains(viewport.view, x[row] + dx[row] / 2, y[row] + dy[row] / 2, reach)) continue;
      const thing = {
        id: id[row],
        x: x[row],
        y: y[row],
        dx: dx[row],
        dy: dy[row],
        radius: radius[row],
        level: level[row],
        alpha: alpha[row],
      };
      this.addObject(OBJECTS[kind[row]], thing, row);
    }
  }

  private addObject(kind: (typeof OBJECTS)[number], thing: Thing, row: number): void {
    const { x, y, radius, alpha } = thing;
    const effect = { x, y, radius, strength: alpha };
    switch (kind) {
      case "rock":
      case "reef":
        return this.addRock(thing, row, kind === "reef");
      case "seaweed":
        return this.addKelp(thing);
      case "refuge":
        return this.effects.add("haven", { ...effect, colour: 0x7dffd8 });
      case "debris":
        return this.addProp(thing, thing.id % 4 ? "driftwood" : "bottle", radius * 2.6, thing.id + x * 0.004);
      case "trap":
        this.effects.add("halo", { ...effect, colour: 0xff9a50, strength: thing.level * 0.4 });
        return this.addProp(thing, "trap", radius * 2.3, 0);
      case "net":
        return this.effects.add("net", {
          ...effect,
          radius: Math.max(radius, 16),
          colour: 0xd8e0c8,
          end: { x: x + thing.dx, y: y + thing.dy },
        });
      case "vortex":
        return this.effects.add("swirl", { ...effect, colour: 0xa8e4ff });
      case "heater":
        this.effects.add("heat", { ...effect, colour: 0xff8a3c });
        return this.addProp(thing, "heater", Math.min(radius, 60), 0);
      case "fear-zone":
        return this.effects.add("dread", { ...effect, colour: 0xff3355 });
      case "vent": {
        const size = clamp(radius, 60, 130);
        this.effects.add("heat", { ...effect, y: y - size * 0.7, radius: size * 3, colour: 0xff7030 });
        return this.before.add(plant({ x, y: y + size * 0.2, picture: "chimney", size, alpha, glow: 0.4 }));
      }
    }
  }

  private addRock(rock: Thing, row: number, living: boolean): void {
    const { x, y, dx, dy, alpha } = rock;
    this.relief.put(x, y, x + dx, y + dy, rock.radius * ramp(0, 1, alpha), Number(living), 0, 0, 0, 0, 0, 0);
    if (this.growths[row]?.id !== rock.id || this.growths[row].x !== x) {
      this.growths[row] = { id: rock.id, x, ...(living ? growthOn(rock, CORALS, 15) : growthOn(rock, ROCK_LIFE, 75)) };
    }
    addFaded(this.behind, this.growths[row].behind, alpha);
    addFaded(this.before, this.growths[row].before, alpha);
  }

  private addKelp({ id, x, y, dx, dy, level, alpha }: Thing): void {
    const luck = hash(id);
    const full = Math.sqrt(dx * dx + dy * dy);
    const size = clamp(full * 0.3, 44, 120) * (0.85 + luck * 0.3);
    const joints = (full * Math.max(level, 0.12)) / (size * KELP_JOINT);
    const distant = id % 5 < 2;
    const batch = distant ? this.behind : this.before;
    const lean = Math.atan2(dx, -dy);
    const hue = luck * 0.7 - 0.2;
    const haze = (distant ? 0.45 : 0.05) + luck * 0.25;
    for (let joint = 0; joint < joints; joint++) {
      const picture = hash(id * 31 + joint) < 0.5 ? PICTURES.kelp : PICTURES.otherKelp;
      const from = joint * size * KELP_JOINT;
      const grown = size * Math.min(1, joints - joint);
      batch.put(x, y + 6, lean, picture, from, grown, luck < 0.5 ? -grown : grown, 0.16, hue, haze, 0, alpha);
    }
  }

  /** A picture centred on an object. */
  private addProp({ x, y, alpha }: Thing, picture: Picture, size: number, lean: number): void {
    this.before.add(
      plant({ x, y, picture, size, lean, from: -size * 0.47, alpha, glow: picture === "heater" ? 1.5 : 0 }),
    );
  }

  private addFood({ rows, id, x, y, alpha, kind, bites }: Food, { view, pixel }: Viewport): void {
    for (let row = 0; row < rows; row++) {
      if (alpha[row] === 0 || !contains(view, x[row], y[row], 20)) continue;
      const { picture, units, leastPixels, glow } = FOOD_LOOKS[kind[row]];
      const size = Math.max(units * Math.min(2.2, 0.8 + bites[row] * 0.12), pixel * leastPixels);
      const lean = (id[row] % 628) + y[row] * 0.02;
      this.food.put(x[row], y[row], lean, picture, -size * 0.47, size, size, 0, 0, 0, glow, alpha[row]);
    }
  }
}
