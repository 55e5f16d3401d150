// The clusters of one cell, as far tiles and the coarse sea both send them.

import type { Rect } from "../maths.ts";
import { MalformedFrame, type BitReader } from "./bits.ts";
import { SPECIES_SLOTS } from "./scene.ts";

const CLUSTERS_PER_CELL = 8;
/** In place of a slot. */
export const HEAP = SPECIES_SLOTS;

export interface Cluster {
  readonly id: number;
  readonly slot: number;
  readonly count: number;
  readonly x: number;
  readonly y: number;
  readonly vx: number;
  readonly vy: number;
  readonly spreadX: number;
  readonly spreadY: number;
  /** In its table, or -1 while it is hidden. */
  row: number;
}

/** The low 26 bits of `cellId` tell this cell from all others. */
export function readCell(bits: BitReader, cell: Rect, cellId: number, into: Cluster[]): void {
  const clusters = bits.gamma();
  if (clusters > CLUSTERS_PER_CELL) throw new MalformedFrame("tile");
  for (let i = 0; i < clusters; i++) {
    const slot = bits.read(7);
    if (slot > HEAP) throw new MalformedFrame("tile");
    const count = bits.rice(2) + 1;
    into.push({
      id: ((cellId << 6) | slot % SPECIES_SLOTS) >>> 0,
      slot,
      count,
      x: cell.x + (cell.width * (bits.read(5) + 0.5)) / 32,
      y: cell.y + (cell.height * (bits.read(5) + 0.5)) / 32,
      vx: bits.read(5) / 4 - 4,
      vy: bits.read(5) / 4 - 4,
      spreadX: count > 1 ? (cell.width * (bits.read(3) + 0.5)) / 16 : 0,
      spreadY: count > 1 ? (cell.height * (bits.read(3) + 0.5)) / 16 : 0,
      row: -1,
    });
  }
}

/** One of an area's equal cells, which count row by row. */
export function cellOf(area: Rect, columns: number, rows: number, index: number): Rect {
  const [width, height] = [area.width / columns, area.height / rows];
  return { x: area.x + (index % columns) * width, y: area.y + Math.floor(index / columns) * height, width, height };
}
