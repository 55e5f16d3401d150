// Where the animals are: across the whole sea from the overview, and within the picture from the scene.
import { contains, type Point, type Rect } from "../maths.ts";
import type { Overview, Scene } from "../stream/scene.ts";

type Sea = Pick<Rect, "width" | "height">;

/** The side, in units, of a picture in which schools fill the water and each fish still has a shape. */
export const SCHOOL_SPAN = 680;

export const cellCentre = (overview: Overview, sea: Sea, cell: number): Point => ({
  x: (((cell % overview.columns) + 0.5) * sea.width) / overview.columns,
  y: ((Math.floor(cell / overview.columns) + 0.5) * sea.height) / overview.rows,
});

export function densityAt({ columns, rows, density }: Overview, sea: Sea, { x, y }: Point): number {
  return density[Math.floor((y / sea.height) * rows) * columns + Math.floor((x / sea.width) * columns)] ?? 0;
}

/** The middle of the fullest cell among those that suit, unless they are all empty. */
export function busiestPoint(overview: Overview, sea: Sea, suits?: (point: Point) => boolean): Point | undefined {
  let best: Point | undefined;
  let fullest = 0;
  overview.density.forEach((density, cell) => {
    const point = cellCentre(overview, sea, cell);
    if (density > fullest && (suits?.(point) ?? true)) [best, fullest] = [point, density];
  });
  return best;
}

export interface Crowd extends Point {
  count: number;
  vx: number;
  vy: number;
}

/** The number of the animals in an area, single or in clusters, with their mean position and velocity. */
export function crowdIn({ animals, clusters }: Scene, area: Rect, slot?: number): Crowd {
  const sum = { count: 0, x: 0, y: 0, vx: 0, vy: 0 };
  for (const table of [animals, clusters]) {
    const { rows, x, y, vx, vy, alpha } = table;
    for (let row = 0; row < rows; row++) {
      if (alpha[row] === 0 || (slot ?? table.slot[row]) !== table.slot[row]) continue;
      if (!contains(area, x[row], y[row])) continue;
      const count = alpha[row] * (table === clusters ? clusters.count[row] : 1);
      sum.count += count;
      sum.x += count * x[row];
      sum.y += count * y[row];
      sum.vx += count * vx[row];
      sum.vy += count * vy[row];
    }
  }
  const divisor = sum.count || 1;
  return { count: sum.count, x: sum.x / divisor, y: sum.y / divisor, vx: sum.vx / divisor, vy: sum.vy / divisor };
}
