// What the viewer knows of the sea. Positions are in units, velocities in units a tick.

import type { Rect } from "../maths.ts";

export const MOODS = ["calm", "feeding", "courting", "afraid", "patrol", "chase", "frenzy", "rest"] as const;
export const FOODS = ["plankton", "algae", "krill", "pellets", "carrion", "detritus"] as const;
export const OBJECTS = [
  "rock",
  "reef",
  "refuge",
  "seaweed",
  "debris",
  "trap",
  "net",
  "vortex",
  "heater",
  "fear-zone",
  "vent",
] as const;
export const PLACES = [
  "open-water",
  "twilight",
  "deep",
  "reef",
  "kelp",
  "slope",
  "seamount",
  "plain",
  "vents",
] as const;
export const RARITIES = ["common", "uncommon", "rare", "epic", "legendary"] as const;
export const SPECIES_SLOTS = 64;

/**
 * Things of one kind, a column for each field, already smoothed for the moment last given to `advance`.
 * A thing keeps its row while it is in sight, whatever tile carries it. Walk the rows below `rows` and skip
 * those whose `alpha` is 0. A column is replaced when the table grows, so fetch it again for each picture.
 */
export interface Table {
  readonly rows: number;
  /** How many rows the stream holds now; those that are only fading out are not counted. */
  readonly held: number;
  readonly id: Uint32Array;
  readonly x: Float32Array;
  readonly y: Float32Array;
  /** Rises from 0 when a thing comes into sight, and falls to 0 when it is gone. */
  readonly alpha: Float32Array;
  /** The row of the thing with this id, or -1. Takes an animal's whole id or its low 32 bits. */
  find(id: number): number;
}

export interface Animals extends Table {
  readonly vx: Float32Array;
  readonly vy: Float32Array;
  /** Indexes `Scene.species`. */
  readonly slot: Uint8Array;
  readonly length: Uint8Array;
  /** Its own shift of hue: 128 is none, 0 and 255 are about 4% of the wheel. */
  readonly tint: Uint8Array;
  /** Indexes `MOODS`. */
  readonly mood: Uint8Array;
}

/**
 * The animals of one species in one cell of a far tile. `id` is steady for that cell and species, so it can seed the
 * specks that stand for them. Clusters fade out where single animals arrive.
 */
export interface Clusters extends Table {
  readonly vx: Float32Array;
  readonly vy: Float32Array;
  /** Standard deviations of the members' positions. */
  readonly spreadX: Float32Array;
  readonly spreadY: Float32Array;
  /** Eased, so not whole. */
  readonly count: Float32Array;
  readonly slot: Uint8Array;
}

/** From afar only pellets are sent, as heaps. */
export interface Food extends Table {
  /** Indexes `FOODS`. */
  readonly kind: Uint8Array;
  readonly bites: Uint8Array;
}

/** Capsules from (x, y) to (x + dx, y + dy). Seaweed is rooted at (x, y), and is that long when `level` is 1. */
export interface Objects extends Table {
  readonly dx: Float32Array;
  readonly dy: Float32Array;
  readonly radius: Float32Array;
  /** In [0, 1]: how grown seaweed is, how full a trap or net is, how strong anything else is. */
  readonly level: Float32Array;
  /** Indexes `OBJECTS`. */
  readonly kind: Uint8Array;
}

/** The mean of its living members. Another with the same id replaces it when they have changed. */
export interface SpeciesLook {
  readonly slot: number;
  readonly id: number;
  readonly name: string;
  /** None, one or two species ids. */
  readonly parents: readonly number[];
  /** In [0, 1], in the order of `GENES`. */
  readonly genes: Float32Array;
  /** The body's colour, each in [0, 1]. */
  readonly hue: number;
  readonly saturation: number;
  /** An adult's, in units. */
  readonly length: number;
  /** Indexes `RARITIES`. */
  readonly rarity: number;
  /** 1 to 5; 3 and up hunt. */
  readonly trophicTier: number;
  readonly bornTick: number;
  /** When it last came from the open ocean, or 0. */
  readonly arrivedTick: number;
  readonly byVisitor: boolean;
  /** The birthplace. */
  readonly x: number;
  readonly y: number;
}

export interface SeaEvent {
  readonly id: number;
  readonly name: string;
  /** ring, wave, cloud, sparks, bolts, tint, darkness, glow, swirl, snow, bubbles or quake. */
  readonly look: string;
  /** 0xRRGGBB */
  readonly colour: number;
  readonly global: boolean;
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly strength: number;
  readonly startTick: number;
  readonly endTick: number;
}

/** The whole sea in equal cells, row by row. */
export interface Overview {
  readonly columns: number;
  readonly rows: number;
  /** 255 * sqrt(animals / the fullest cell's), and 0 only where there are none. */
  readonly density: Uint8Array;
  /** Of each cell's commonest species. */
  readonly slot: Uint8Array;
  /** 1 where a chase or a frenzy is under way. */
  readonly hunt: Uint8Array;
  /** For each slot, the cell with most of its members, or -1. */
  readonly haunts: readonly number[];
}

export interface Landmark {
  /** Indexes `PLACES`. */
  readonly place: number;
  /** A point in its water. */
  readonly x: number;
  readonly y: number;
}

/** The sea bed is a line through evenly spaced points, from the left wall to the right. */
export interface Land {
  /** Of the sea. */
  readonly width: number;
  readonly height: number;
  /** Empty where the floor is the sea's lower edge. */
  readonly y: Float32Array;
  /** For each point; indexes `PLACES`. */
  readonly bed: Uint8Array;
  readonly landmarks: readonly Landmark[];
}

export function bedAt({ width, height, y }: Land, x: number): number {
  if (y.length === 0) return height;
  const along = Math.min(Math.max(x / width, 0), 1) * (y.length - 1);
  const before = Math.min(Math.floor(along), y.length - 2);
  return y[before] + (y[before + 1] - y[before]) * (along - before);
}

/** The whole sea in equal cells, row by row, sampled at their centres: 0 is none, and 255 a thick bloom. */
export interface Blooms {
  readonly columns: number;
  readonly rows: number;
  readonly plankton: Uint8Array;
  readonly krill: Uint8Array;
}

/** A shoal that is worth a look. */
export interface Sight {
  /** Steady while it is the same shoal. */
  readonly id: number;
  readonly kind: "shoal" | "attack";
  readonly slot: number;
  readonly count: number;
  /** Of the attack, or else of the shoal's heart, at `tick`. */
  readonly x: number;
  readonly y: number;
  readonly vx: number;
  readonly vy: number;
  readonly tick: number;
  /** Of the whole shoal. */
  readonly radius: number;
  /** The id of the longest attacker there, or 0. */
  readonly hunter: number;
  readonly hunterSlot: number;
}

export interface Debug {
  /** The area sampled, at the centres of `columns` by `rows` equal cells. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  readonly rows: number;
  /** Samples row by row: `flow_x`, `flow_y`, `celsius`, `tier`, and each layer of the potential field by its name. */
  readonly water: Readonly<Record<string, Float32Array>>;
  /** `points` is x, y, x, y, ... starting at the animal. */
  readonly paths: readonly { readonly animal: number; readonly points: readonly number[] }[];
  /** Milliseconds by phase, for the latest tick. */
  readonly phases: Readonly<Record<string, number>>;
}

export interface TileOutline {
  readonly layer: "near" | "middle" | "far" | "scenery";
  readonly x: number;
  readonly y: number;
  readonly size: number;
}

/** The tables and the list of species change in place. All else is replaced when it changes, never altered. */
export interface Scene {
  /** Of the newest frame. */
  readonly seq: number;
  readonly frameTick: number;
  /** Of this connection's first frame, and Infinity before it. A species born later is news, whenever its look comes. */
  readonly joinedTick: number;
  /** The moment shown: fractional, smooth, and a little behind `frameTick`. Too large for a shader's float. */
  readonly tick: number;
  /** 1 at 60 ticks a second, 0 when paused. */
  readonly speed: number;
  /** 0 at night, 1 at noon. */
  readonly daylight: number;
  /** In [0, 1), from midnight and from the start of spring. */
  readonly timeOfDay: number;
  readonly timeOfYear: number;

  readonly animals: Animals;
  readonly clusters: Clusters;
  readonly food: Food;
  readonly objects: Objects;

  /** By slot. A slot keeps its look after an extinction, until it is reused. */
  readonly species: readonly (SpeciesLook | undefined)[];
  /** Looks come over several frames. This turns true once this connection has brought those of all the living. */
  readonly speciesComplete: boolean;
  /** By slot, for the whole sea, renewed every second. */
  readonly populations: readonly number[];
  /** All that are under way, wherever they are. */
  readonly events: readonly SeaEvent[];
  readonly overview: Overview | undefined;
  /** It comes in the first frame. */
  readonly land: Land | undefined;
  /** Renewed a ninth at a time. */
  readonly blooms: Blooms | undefined;
  /** The best first. */
  readonly sights: readonly Sight[] | undefined;
  /** Renewed every second while the `view` message has `debug: true`. */
  readonly debug: Debug | undefined;
}

export interface Decoder {
  readonly scene: Scene;
  /**
   * Takes every message of type "frame", unpacked, in order; acknowledge `scene.seq` afterwards. Throws on a
   * malformed one: connect again. `now` is in milliseconds, on the clock given to `advance`.
   */
  apply(frame: unknown, now: number): void;
  /** Moves the scene to the moment `now`. Call it once for each picture. */
  advance(now: number): void;
  /**
   * Wherever this view has no tile, the coarse sea stands in among the scene's clusters and objects. Call it for each
   * picture, after `advance`.
   */
  lookAt(view: Rect): void;
  /** Call it for each new connection. What is shown fades, unless the new frames bring it back. */
  reset(): void;
  /** The tiles held, for the debug overlay. */
  tiles(): TileOutline[];
}
