// Turns objects and food into sprites: relief for the rocks, and pictures from the scenery sheet for the rest.
import { BEDS, type Bed } from "../art/beds.ts";
import { PICTURES, type Picture } from "../art/scenery.ts";
import { clamp, contains, hash, ramp } from "../maths.ts";
import { FOODS, OBJECTS, type Food, type Land, type Objects, type Scene } from "../stream/scene.ts";
import { Batch, SPRITE_FLOATS } from "./batch.ts";
import type { Effects } from "./effects.ts";
import { Flora } from "./flora.ts";
import { caveBoulders, growthOn, thicket, ventField, type Cover, type Thing } from "./cover.ts";
import { Landscape, RIDGES } from "./landscape.ts";
import { kelp, plant, Stand } from "./planting.ts";
import type { Viewport } from "./viewport.ts";

const VENT = OBJECTS.indexOf("vent");
const FOOD_SIZES = { plankton: 9, algae: 10, krill: 10, pellets: 10, carrion: 14, detritus: 8 };
const FOOD_LOOKS = FOODS.map((food) => ({
  picture: PICTURES[food],
  units: FOOD_SIZES[food],
  leastPixels: food === "pellets" ? 11 : 0,
  glow: food === "detritus" || food === "algae" ? 0 : 1.2,
}));

function addFaded(batch: Batch, plants: Float32Array, alpha: number): void {
  const first = batch.count;
  batch.add(plants);
  for (let sprite = first; alpha < 1 && sprite < batch.count; sprite++)
    batch.data[(sprite + 1) * SPRITE_FLOATS - 1] = alpha;
}

export class ScenerySprites {
  readonly relief = new Batch();
  readonly far = RIDGES.map(() => new Stand());
  readonly behind = new Stand();
  readonly before = new Stand();
  readonly food = new Batch();
  private flora?: Flora;
  /** By row of the objects' table, so that it is bounded. */
  private covers: { id: number; x: number; cover: Cover }[] = [];

  constructor(private readonly effects: Effects) {}

  get batches(): Batch[] {
    const stands = [...this.far, this.behind, this.before];
    return [this.relief, ...stands.flatMap(({ kelp, plants }) => [kelp, plants]), this.food];
  }

  /** None in a sea with no land. */
  get landscape(): Landscape | undefined {
    return this.flora?.landscape;
  }

  prepare(scene: Scene, viewport: Viewport): void {
    this.survey(scene.land?.y.length ? scene.land : undefined);
    this.flora?.prepare(viewport);
    this.addObjects(scene.objects, viewport);
    this.addFood(scene.food, viewport);
  }

  private survey(land?: Land): void {
    if (land === this.landscape?.land) return;
    this.flora = land && new Flora(new Landscape(land), this);
    this.covers = [];
  }

  private addObjects(objects: Objects, viewport: Viewport): void {
    const { id, x, y, dx, dy, radius, level, alpha, kind } = objects;
    for (let row = 0; row < objects.rows; row++) {
      const reach = Math.max(Math.abs(dx[row]), Math.abs(dy[row])) / 2 + radius[row] * 1.6 + (kind[row] === VENT ? 1100 : 260);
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
        return this.addRefuge(thing, row);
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
      case "vent":
        return this.addVent(thing, row);
    }
  }

  /** The bed that a thing rests on, if it does. */
  private bedUnder({ x, y, dy, radius }: Thing): Bed | undefined {
    const { landscape } = this;
    const grounded = landscape && Math.max(y, y + dy) + radius * 1.1 >= landscape.heightOn(landscape.ledges[0], x);
    return grounded ? landscape.bedAt(x, y) : undefined;
  }

  private addCover({ id, x, alpha }: Thing, row: number, grow: () => Cover): void {
    if (this.covers[row]?.id !== id || this.covers[row].x !== x) this.covers[row] = { id, x, cover: grow() };
    const { behind, before } = this.covers[row].cover;
    addFaded(this.behind.plants, behind, alpha);
    addFaded(this.before.plants, before, alpha);
  }

  private addRock(rock: Thing, row: number, living: boolean): void {
    const { x, y, dx, dy, alpha } = rock;
    this.relief.put(x, y, x + dx, y + dy, rock.radius * ramp(0, 1, alpha), Number(living), 0, 0, 0, 0, 0, 0);
    this.addCover(rock, row, () => growthOn(rock, living ? BEDS.reef : (this.bedUnder(rock) ?? BEDS.kelp), this.landscape));
  }

  /** A cave where there is rock to hollow, and a thicket in the forest or adrift. */
  private addRefuge(refuge: Thing, row: number): void {
    const { x, y, radius, alpha } = refuge;
    const bed = this.bedUnder(refuge);
    if (!bed || bed.kelp > 0) return this.addCover(refuge, row, () => thicket(refuge, bed && this.landscape));
    for (const boulder of caveBoulders(refuge)) {
      const living = Number(bed === BEDS.reef);
      this.relief.put(boulder.x, boulder.y, boulder.x, boulder.y + boulder.dy, boulder.radius * alpha, living, 0, 0, 0, 0, 0, 0);
    }
    this.effects.add("cave", { x, y: y + radius * 0.2, radius: radius * 0.95, colour: 0x5affd0, strength: alpha });
    this.addCover(refuge, row, () => growthOn({ ...refuge, radius: radius * 1.08 }, bed, this.landscape, 0.2));
  }

  private addVent(vent: Thing, row: number): void {
    const { x, radius, alpha } = vent;
    const { landscape } = this;
    const grounded = landscape && this.bedUnder(vent);
    const size = clamp(radius, 60, 130) * (grounded ? 1.5 + hash(vent.id) : 1);
    const foot = grounded ? landscape.heightOn(landscape.ledges[0], x) + 14 : vent.y + size * 0.2;
    const mouth = foot - size * 0.9;
    const plume = size * 1.7;
    this.effects.add("smoke", { x, y: mouth - plume, radius: plume, colour: 0xff8a38, strength: alpha });
    this.effects.add("halo", { x, y: mouth + size * 0.4, radius: size * 2.4, colour: 0xff5a1c, strength: alpha * 0.2 });
    this.effects.add("halo", { x, y: mouth, radius: size * 0.4, colour: 0xffa040, strength: alpha * 0.5 });
    this.addCover(vent, row, () => ventField({ ...vent, y: foot, radius: size }, grounded && landscape));
  }

  private addKelp({ id, x, y, dx, dy, level, alpha }: Thing): void {
    const luck = hash(id);
    const distant = id % 5 < 2;
    const size = Math.sqrt(dx * dx + dy * dy) * Math.max(level, 0.12) + 20;
    const haze = (distant ? 0.3 : 0) + luck * 0.2;
    const stalk = { x, y: y + 10, size, lean: Math.atan2(dx, -dy), hue: hash(id + 1) * 0.5 - 0.15, haze, alpha };
    (distant ? this.behind : this.before).kelp.add(kelp(stalk, luck));
  }

  /** A picture centred on an object. */
  private addProp({ x, y, alpha }: Thing, picture: Picture, size: number, lean: number): void {
    this.before.plants.add(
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
