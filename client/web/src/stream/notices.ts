// The parts of a frame that are plain msgpack, checked and turned into the scene's types.

import { BitReader, MalformedFrame, toSigned } from "./bits.ts";
import { GENES } from "./genes.ts";
import {
  PLACES,
  RARITIES,
  SPECIES_SLOTS,
  type Debug,
  type Land,
  type Overview,
  type SeaEvent,
  type Sight,
  type SpeciesLook,
} from "./scene.ts";

export const OVERVIEW_COLUMNS = 48;
export const OVERVIEW_ROWS = 27;
const HUNT_FLAG = 0x80;
const MOST_LAND_POINTS = 513;

function checkedNumber(value: unknown, what: string): number {
  if (typeof value !== "number" || !Number.isFinite(value)) throw new MalformedFrame(`'${what}'`);
  return value;
}

/** A msgpack map whose values are checked as they are asked for. */
export class Fields {
  private readonly values: Readonly<Record<string, unknown>>;

  constructor(value: unknown, what: string) {
    if (typeof value !== "object" || value === null) throw new MalformedFrame(`'${what}'`);
    this.values = value as Record<string, unknown>;
  }

  has(key: string): boolean {
    return this.values[key] !== undefined;
  }

  flag(key: string): boolean {
    return this.values[key] === true;
  }

  number(key: string): number {
    return checkedNumber(this.values[key], key);
  }

  index(key: string, count: number): number {
    const value = this.number(key);
    if (!Number.isInteger(value) || value < 0 || value >= count) throw new MalformedFrame(`'${key}'`);
    return value;
  }

  text(key: string): string {
    const value = this.values[key];
    if (typeof value !== "string") throw new MalformedFrame(`'${key}'`);
    return value;
  }

  bytes(key: string, size?: number): Uint8Array {
    const value = this.values[key];
    if (!(value instanceof Uint8Array) || value.length !== (size ?? value.length)) throw new MalformedFrame(`'${key}'`);
    return value;
  }

  /** An absent list is an empty one. */
  list(key: string): readonly unknown[] {
    const value = this.values[key] ?? [];
    if (!Array.isArray(value)) throw new MalformedFrame(`'${key}'`);
    return value;
  }

  numbers(key: string): number[] {
    return this.list(key).map((value) => checkedNumber(value, key));
  }

  map(key: string): Fields {
    return new Fields(this.values[key], key);
  }

  maps(key: string): Fields[] {
    return this.list(key).map((value) => new Fields(value, key));
  }

  each<Value>(read: (key: string) => Value): Record<string, Value> {
    return Object.fromEntries(Object.keys(this.values).map((key) => [key, read(key)]));
  }
}

export function readSpecies(look: Fields): SpeciesLook {
  return {
    slot: look.index("slot", SPECIES_SLOTS),
    id: look.number("id"),
    name: look.text("name"),
    parents: [look.number("parent_a"), look.number("parent_b")].filter((id) => id !== 0),
    genes: Float32Array.from(look.bytes("genes", GENES.length), (gene) => gene / 255),
    hue: look.number("hue") / 255,
    saturation: look.number("saturation") / 255,
    length: look.number("length"),
    rarity: look.index("rarity", RARITIES.length),
    trophicTier: look.number("tier"),
    bornTick: look.number("born"),
    arrivedTick: look.has("arrived") ? look.number("arrived") : 0,
    byVisitor: look.has("by_visitor") && look.number("by_visitor") !== 0,
    x: look.number("x"),
    y: look.number("y"),
  };
}

export function readEvent(event: Fields): SeaEvent {
  return {
    id: event.number("id"),
    name: event.text("name"),
    look: event.text("look"),
    colour: event.number("colour"),
    global: event.flag("global"),
    x: event.number("x"),
    y: event.number("y"),
    radius: event.number("radius"),
    strength: event.number("strength"),
    startTick: event.number("start"),
    endTick: event.number("end"),
  };
}

export function readOverview(overview: Fields): Overview {
  const cells = OVERVIEW_COLUMNS * OVERVIEW_ROWS;
  const species = overview.bytes("species", cells);
  const haunts = overview.bytes("haunts", 2 * SPECIES_SLOTS);
  return {
    columns: OVERVIEW_COLUMNS,
    rows: OVERVIEW_ROWS,
    density: Uint8Array.from(overview.bytes("density", cells)),
    slot: species.map((code) => code % SPECIES_SLOTS),
    hunt: species.map((code) => (code & HUNT_FLAG ? 1 : 0)),
    haunts: Array.from({ length: SPECIES_SLOTS }, (_, slot) =>
      haunts[2 * slot] < OVERVIEW_COLUMNS ? haunts[2 * slot + 1] * OVERVIEW_COLUMNS + haunts[2 * slot] : -1,
    ),
  };
}

export function readLand(land: Fields): Land {
  const [width, height] = [land.number("width"), land.number("height")];
  const bits = new BitReader();
  bits.open(land.bytes("line"));
  const points = bits.gamma();
  if (points === 1 || points > MOST_LAND_POINTS || width < 1 || height < 1) throw new MalformedFrame("'land'");
  const [y, bed] = [new Float32Array(points), new Uint8Array(points)];
  for (let i = 0; i < points; i++) {
    y[i] = (y[i - 1] ?? 0) + toSigned(bits.rice(4));
    bed[i] = bits.read(1) ? bits.read(5) : (bed[i - 1] ?? 0);
  }
  if (bits.left < 0 || bed.some((place) => place >= PLACES.length)) throw new MalformedFrame("'land'");
  const landmarks = land
    .maps("landmarks")
    .map((mark) => ({ place: mark.index("place", PLACES.length), x: mark.number("x"), y: mark.number("y") }));
  return { width, height, y, bed, landmarks };
}

export function readSight(sight: Fields): Sight {
  return {
    id: sight.number("id"),
    kind: sight.number("kind") === 1 ? "attack" : "shoal",
    slot: sight.index("slot", SPECIES_SLOTS),
    count: sight.number("count"),
    x: sight.number("x"),
    y: sight.number("y"),
    vx: sight.number("vx"),
    vy: sight.number("vy"),
    tick: sight.number("tick"),
    radius: sight.number("radius"),
    hunter: sight.number("hunter"),
    hunterSlot: sight.index("hunter_slot", SPECIES_SLOTS),
  };
}

function readChannel(channel: Fields, samples: number): Float32Array {
  const least = channel.number("least");
  const range = channel.number("most") - least;
  return Float32Array.from(channel.bytes("samples", samples), (sample) => least + (range * sample) / 255);
}

export function readDebug(debug: Fields): Debug {
  const [grid, water, phases] = [debug.map("grid"), debug.map("water"), debug.map("phases")];
  const [columns, rows] = [grid.number("columns"), grid.number("rows")];
  return {
    x: grid.number("x"),
    y: grid.number("y"),
    width: grid.number("width"),
    height: grid.number("height"),
    columns,
    rows,
    water: water.each((name) => readChannel(water.map(name), columns * rows)),
    paths: debug.maps("routes").map((path) => ({ animal: path.number("animal"), points: path.numbers("points") })),
    phases: phases.each((name) => phases.number(name)),
  };
}
