// A far tile: a grid of cells, each with a few clusters.

import type { BitReader } from "./bits.ts";
import { cellOf, HEAP, readCell, type Cluster } from "./clusters.ts";
import { FOODS, type TileOutline } from "./scene.ts";
import type { Tables } from "./tables.ts";

const GRID = 8;
/** A cluster further than this share of a cell from where it was heading is another school. */
const SAME_SCHOOL = 0.2;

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
    const { x, y, size } = this.outline;
    const area = { x, y, width: size, height: size };
    for (let cell = 0; cell < GRID * GRID; cell++)
      readCell(bits, cellOf(area, GRID, GRID, cell), (this.key << 6) | cell, this.clusters);
  }

  /** Shows the clusters whose centres no better tile covers, and hides the rest. */
  reveal(isCovered: (x: number, y: number) => boolean): void {
    for (const cluster of this.clusters) {
      if (isCovered(cluster.x, cluster.y)) this.hide(cluster);
      else if (cluster.row < 0) cluster.row = cluster.slot === HEAP ? this.showHeap(cluster) : this.show(cluster);
    }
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
    return this.tables.clusters.take(cluster, this.tick);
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
