// Puts the coarse sea into the scene's tables, wherever the view has no tile.

import { clamp, type Point, type Rect } from "../maths.ts";
import type { Cluster } from "./clusters.ts";
import type { Band, CoarseSea } from "./coarse.ts";
import { MEMBER_SIZE, ROW, type Roster } from "./roster.ts";
import type { Land } from "./scene.ts";
import { boundsOfObject, LONGEST_GUESS, positionOf, type Tables } from "./tables.ts";
import type { HeldTiles } from "./tiles.ts";

const nearestIn = ({ x, y, width, height }: Rect, point: Point): Point => ({
  x: clamp(point.x, x, x + width),
  y: clamp(point.y, y, y + height),
});

const meet = (a: Rect, b: Rect) =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

/** The far edges belong to the next tile, and no tile comes for what is beyond the sea. */
function partInSea(view: Rect, sea: Land): Rect | undefined {
  const [x, y] = [Math.max(view.x, 0), Math.max(view.y, 0)];
  const width = Math.min(view.x + view.width, sea.width) - 1 - x;
  const height = Math.min(view.y + view.height, sea.height) - 1 - y;
  return width >= 0 && height >= 0 ? { x, y, width, height } : undefined;
}

export class StandIns {
  /** The bands whose clusters may hold rows. */
  private readonly bands = new Map<number, Band>();
  /** The rows held for objects, by id. */
  private objects = new Map<number, number>();

  constructor(
    private readonly coarse: CoarseSea,
    private readonly held: HeldTiles,
    private readonly tables: Tables,
  ) {}

  /** For when the tables have let go of every row. */
  forget(): void {
    for (const { clusters } of this.bands.values()) for (const cluster of clusters) cluster.row = -1;
    this.objects.clear();
  }

  choose(view: Rect, sea: Land, tick: number): void {
    const area = partInSea(view, sea);
    this.chooseClusters(area, tick);
    const before = this.objects;
    this.objects = new Map();
    if (area) for (const strip of this.coarse.strips.values()) this.showObjects(strip, area);
    for (const row of before.values()) this.tables.objects.release(row, 0);
  }

  private chooseClusters(area: Rect | undefined, tick: number): void {
    const table = this.tables.clusters;
    const renewed = new Set<number>();
    for (const [index, band] of this.bands) {
      if (this.coarse.bands.get(index) === band) continue;
      for (const cluster of band.clusters) if (this.hide(cluster)) renewed.add(index);
      this.bands.delete(index);
    }
    for (const [index, band] of this.coarse.bands) {
      this.bands.set(index, band);
      const age = Math.min(tick - band.tick, LONGEST_GUESS);
      for (const cluster of band.clusters) {
        const centre = { x: cluster.x + cluster.vx * age, y: cluster.y + cluster.vy * age };
        if (!area || !this.isNeeded(cluster, centre, area)) this.hide(cluster);
        else if (cluster.row < 0) {
          cluster.row = table.take(cluster, tick - age);
          // One that takes over from an older band fades in as that fades out. Any other fills a hole.
          if (!renewed.has(index)) table.showAtOnce(cluster.row, centre);
        }
      }
    }
  }

  private isNeeded({ spreadX, spreadY }: Cluster, centre: Point, area: Rect): boolean {
    const { x, y } = nearestIn(area, centre);
    const inSight = Math.abs(x - centre.x) <= 2 * spreadX && Math.abs(y - centre.y) <= 2 * spreadY;
    return inSight && !this.held.hasLifeAt(x, y);
  }

  /** Returns whether it was shown. */
  private hide(cluster: Cluster): boolean {
    if (cluster.row < 0) return false;
    this.tables.clusters.release(cluster.row, 0);
    this.tables.clusters.disown(cluster.row);
    cluster.row = -1;
    return true;
  }

  private showObjects(strip: Roster, area: Rect): void {
    const table = this.tables.objects;
    for (let at = 0; at < strip.count * MEMBER_SIZE; at += MEMBER_SIZE) {
      const { x, y } = nearestIn(area, positionOf(strip, at));
      const id = strip.members[at + ROW];
      if (this.held.hasSceneryAt(x, y) || !meet(boundsOfObject(strip, at), area) || this.objects.has(id)) continue;
      const known = table.find(id) >= 0;
      const row = table.hold(id);
      this.objects.set(id, row);
      if (!known) table.takeMember(row, strip, at);
      if (table.alpha[row] < 1) table.showAtOnce(row);
    }
  }
}
