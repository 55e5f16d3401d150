// A far tile: a grid of cells, each with a few clusters.

import { MalformedFrame, type BitReader } from "./bits.ts";
import { FOODS, SPECIES_SLOTS, type TileOutline } from "./scene.ts";
import type { Tables } from "./tables.ts";

const GRID = 8;
const CLUSTERS_PER_CELL = 8;
/** In place of a slot. */
const HEAP = SPECIES_SLOTS;
/** A cluster further than this share of a cell from where it was heading is another school. */
const SAME_SCHOOL = 0.2;

interface Cluster {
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

export class FarTile {
  private clusters: Cluster[] = [];
  private tick = 0;
  private readonly key: number;
  private readonly outline: TileOutline;
  private readonly tables: Tables;

  constructor(key: number, outline: TileOutline, tables: Tables) {
    this.key = key;
    this.outline = outline;
    this.tables = tables;
  }

  clear(): void {
    for (const cluster of this.clusters) this.hide(cluster);
    this.clusters = [];
  }

  /** The new clusters stay hidden until `reveal`. */
  read(bits: BitReader, tick: number): void {
    this.clear();
    this.tick = tick;
    for (let cell = 0; cell < GRID * GRID; cell++) {
      const count = bits.gamma();
      if (count > CLUSTERS_PER_CELL) throw new MalformedFrame("tile");
      for (let i = 0; i < count; i++) this.clusters.push(this.readCluster(bits, cell));
    }
  }

  /** Shows the clusters whose centres no better tile covers, and hides the rest. */
  reveal(isCovered: (x: number, y: number) => boolean): void {
    for (const cluster of this.clusters) {
      if (isCovered(cluster.x, cluster.y)) this.hide(cluster);
      else if (cluster.row < 0) cluster.row = cluster.slot === HEAP ? this.showHeap(cluster) : this.show(cluster);
    }
  }

  private readCluster(bits: BitReader, cell: number): Cluster {
    const size = this.outline.size / GRID;
    const slot = bits.read(7);
    if (slot > HEAP) throw new MalformedFrame("tile");
    const count = bits.rice(2) + 1;
    return {
      id: ((this.key << 12) | (cell << 6) | slot % SPECIES_SLOTS) >>> 0,
      slot,
      count,
      x: this.outline.x + size * ((cell % GRID) + (bits.read(5) + 0.5) / 32),
      y: this.outline.y + size * (Math.floor(cell / GRID) + (bits.read(5) + 0.5) / 32),
      vx: bits.read(5) / 4 - 4,
      vy: bits.read(5) / 4 - 4,
      spreadX: count > 1 ? (size * (bits.read(3) + 0.5)) / 16 : 0,
      spreadY: count > 1 ? (size * (bits.read(3) + 0.5)) / 16 : 0,
      row: -1,
    };
  }

  private hide(cluster: Cluster): void {
    if (cluster.row >= 0) this.tables[cluster.slot === HEAP ? "food" : "clusters"].release(cluster.row, 0);
    cluster.row = -1;
  }

  // Easing one school into another would have it swim backward, so the old one fades on its way instead.
  private disownIfAnotherSchool(cluster: Cluster): void {
    const table = this.tables.clusters;
    const row = table.find(cluster.id);
    if (row < 0) return;
    const elapsed = this.tick - table.sightedAt[row];
    const missX = table.sightedX[row] + table.sightedVx[row] * elapsed - cluster.x;
    const missY = table.sightedY[row] + table.sightedVy[row] * elapsed - cluster.y;
    if (Math.hypot(missX, missY) > (SAME_SCHOOL * this.outline.size) / GRID) table.disown(row);
  }

  private show(cluster: Cluster): number {
    this.disownIfAnotherSchool(cluster);
    const table = this.tables.clusters;
    const row = table.hold(cluster.id);
    table.slot[row] = cluster.slot;
    table.sightedAt[row] = this.tick;
    table.sightedX[row] = cluster.x;
    table.sightedY[row] = cluster.y;
    table.sightedVx[row] = cluster.vx;
    table.sightedVy[row] = cluster.vy;
    table.sightedSpreadX[row] = cluster.spreadX;
    table.sightedSpreadY[row] = cluster.spreadY;
    table.sightedCount[row] = cluster.count;
    return row;
  }

  // The id is inverted to keep clear of those of single pieces, which count up from 0.
  private showHeap(heap: Cluster): number {
    const table = this.tables.food;
    const row = table.hold(~heap.id);
    table.kind[row] = FOODS.indexOf("pellets");
    table.bites[row] = Math.min(heap.count, 255);
    table.sightedX[row] = heap.x;
    table.sightedY[row] = heap.y;
    return row;
  }
}
