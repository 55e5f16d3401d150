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
const OBJECTS = { table: "objects", coasts: false, fieldBits: [5, 6, 15, 15, 15] } as const;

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
  scenery: [{ ...OBJECTS, step: 1, positionBits: 17, bias: 16384 }],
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

function checkedKey(key: unknown): number {
  if (typeof key !== "number" || key !== (key & 0x3fffff)) throw new MalformedFrame("tile key");
  return key;
}

export class HeldTiles {
  private readonly tiles = new Map<number, Tile>();
  private readonly bits = new BitReader();
  private readonly tables: Tables;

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

  /** Applies a frame's `tiles` and then its `drop`. */
  apply(pieces: readonly unknown[], drops: readonly unknown[], tick: number): void {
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
    const tick = frameTick - ((frameTick - lowTick) & TICK_MASK);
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
    if (this.tiles.has(keyAt("near", 0, x, y)) || this.tiles.has(keyAt("middle", 0, x, y))) return true;
    for (let lower = 0; lower < level; lower++) {
      if (this.tiles.has(keyAt("far", lower, x, y))) return true;
    }
    return false;
  }
}
