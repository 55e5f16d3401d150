// The tiles that the decoder holds, by key.

import { BitReader, MalformedFrame } from "./bits.ts";
import { FarTile } from "./far.ts";
import { Roster, type RosterFormat } from "./roster.ts";
import type { TileOutline } from "./scene.ts";
import type { Tables } from "./tables.ts";

const LAYERS = ["near", "middle", "far", "scenery"] as const;
const BASE_SIZE = 512;
const TICK_MASK = 0xffff;

const ANIMALS = { table: "animals", coasts: true, fieldBits: [6, 8, 4, 3] } as const;
const FOOD = { table: "food", coasts: false, fieldBits: [3, 8] } as const;
export const SCENERY_FORMAT: RosterFormat = {
  table: "objects",
  coasts: false,
  fieldBits: [5, 6, 15, 15, 15],
  step: 1,
  positionBits: 17,
  bias: 16384,
};

const FORMATS: Record<TileOutline["layer"], readonly RosterFormat[]> = {
  near: [
    { ...ANIMALS, step: 0.5, positionBits: 10 },
    { ...FOOD, step: 1, positionBits: 9 },
  ],
  middle: [
    { ...ANIMALS, step: 2, positionBits: 8 },
    { ...FOOD, step: 4, positionBits: 7 },
  ],
  far: [],
  scenery: [SCENERY_FORMAT],
};

interface Tile {
  readonly outline: TileOutline;
  readonly rosters: readonly Roster[];
  readonly far: FarTile | undefined;
  lowTick: number;
}

function levelOf(key: number): number {
  return (key >> 16) & 15;
}

function outlineOf(key: number): TileOutline {
  const size = BASE_SIZE << levelOf(key);
  return { layer: LAYERS[key >> 20], x: (key & 255) * size, y: ((key >> 8) & 255) * size, size };
}

function keyAt(layer: TileOutline["layer"], level: number, x: number, y: number): number {
  const size = BASE_SIZE << level;
  return (LAYERS.indexOf(layer) << 20) | (level << 16) | (Math.min(y / size, 255) << 8) | Math.min(x / size, 255);
}

/** The latest tick, up to the frame's, that has these low bits. */
export function tickOf(lowTick: number, frameTick: number): number {
  return frameTick - ((frameTick - lowTick) & TICK_MASK);
}

function checkedKey(key: unknown): number {
  if (typeof key !== "number" || key !== (key & 0x3fffff)) throw new MalformedFrame("tile key");
  return key;
}

export class HeldTiles {
  private readonly tiles = new Map<number, Tile>();
  private readonly bits = new BitReader();
  private readonly tables: Tables;
  /** One more than the highest level held so far. */
  private levels = 1;

  constructor(tables: Tables) {
    this.tables = tables;
  }

  outlines(): TileOutline[] {
    return Array.from(this.tiles.values(), (tile) => tile.outline);
  }

  /** Does not touch the tables, since a tile may have been left half read. */
  forget(): void {
    this.tiles.clear();
  }

  /** Applies a frame's `tiles` and then its `drop`. Returns whether any tile came or went. */
  apply(pieces: readonly unknown[], drops: readonly unknown[], tick: number): boolean {
    const heldBefore = this.tiles.size;
    const renewed: number[] = [];
    for (let i = 0; i < pieces.length; i += 2) {
      const key = checkedKey(pieces[i]);
      if (this.readPiece(key, pieces[i + 1], tick).far) renewed.push(key);
    }
    const coverChanged = this.tiles.size !== heldBefore || drops.length > 0;
    for (const key of drops) this.drop(checkedKey(key));
    for (const key of coverChanged ? this.tiles.keys() : renewed)
      this.tiles.get(key)?.far?.reveal((x, y) => this.isShownBetter(levelOf(key), x, y));
    return coverChanged;
  }

  hasLifeAt(x: number, y: number): boolean {
    return this.isShownBetter(this.levels, x, y);
  }

  hasSceneryAt(x: number, y: number): boolean {
    return this.holds("scenery", this.levels, x, y);
  }

  private add(key: number): Tile {
    const outline = outlineOf(key);
    const tile = {
      outline,
      rosters: FORMATS[outline.layer].map((format) => new Roster(format, this.tables[format.table], outline.x, outline.y)),
      far: outline.layer === "far" ? new FarTile(key, outline, this.tables) : undefined,
      lowTick: 0,
    };
    this.tiles.set(key, tile);
    this.levels = Math.max(this.levels, levelOf(key) + 1);
    return tile;
  }

  private drop(key: number): void {
    const tile = this.tiles.get(key);
    for (const roster of tile?.rosters ?? []) roster.clear();
    tile?.far?.clear();
    this.tiles.delete(key);
  }

  private readPiece(key: number, piece: unknown, frameTick: number): Tile {
    if (!(piece instanceof Uint8Array)) throw new MalformedFrame("tile");
    const { bits } = this;
    bits.open(piece);
    const keyframe = bits.read(1) === 1;
    const tile = this.tiles.get(key) ?? (keyframe ? this.add(key) : undefined);
    if (!tile || (tile.far && !keyframe)) throw new MalformedFrame("tile");

    const lowTick = bits.read(16);
    const tick = tickOf(lowTick, frameTick);
    for (const roster of tile.rosters) {
      if (keyframe) roster.readKeyframe(bits, tick);
      else roster.readDelta(bits, tick, (lowTick - tile.lowTick) & TICK_MASK);
    }
    tile.far?.read(bits, tick);
    tile.lowTick = lowTick;
    if (bits.left < 0) throw new MalformedFrame("tile");
    return tile;
  }

  /** True where single animals are held, or a far tile of a lower level. */
  private isShownBetter(level: number, x: number, y: number): boolean {
    return this.holds("near", 1, x, y) || this.holds("middle", 1, x, y) || this.holds("far", level, x, y);
  }

  private holds(layer: TileOutline["layer"], levels: number, x: number, y: number): boolean {
    for (let level = 0; level < levels; level++) {
      if (this.tiles.has(keyAt(layer, level, x, y))) return true;
    }
    return false;
  }
}
