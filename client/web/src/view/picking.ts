// Finding the animal or the object at a point.
import type { Point } from "../maths.ts";
import { OBJECTS, type Scene } from "../stream/scene.ts";

/** The row of the animal nearest a point among those that `suits` accepts, or -1. */
export function nearestAnimal(
  { animals }: Scene,
  { x, y }: Point,
  suits: (row: number, distance: number) => boolean,
): number {
  let [best, least] = [-1, Infinity];
  for (let row = 0; row < animals.rows; row++) {
    const distance = Math.hypot(animals.x[row] - x, animals.y[row] - y);
    if (animals.alpha[row] > 0.5 && distance < least && suits(row, distance)) [best, least] = [row, distance];
  }
  return best;
}

/** The row of the smallest object under a point, or -1. */
export function objectAt({ objects }: Scene, point: Point, slack: number): number {
  const { rows, x, y, dx, dy, radius, alpha, kind } = objects;
  let best = -1;
  for (let row = 0; row < rows; row++) {
    const [across, down] = [point.x - x[row], point.y - y[row]];
    const along = Math.min(1, Math.max(0, (across * dx[row] + down * dy[row]) / (dx[row] ** 2 + dy[row] ** 2 || 1)));
    const reach = radius[row] + slack * (OBJECTS[kind[row]] === "seaweed" ? 2 : 1);
    const touched = alpha[row] > 0.5 && Math.hypot(across - dx[row] * along, down - dy[row] * along) < reach;
    if (touched && (best < 0 || radius[row] < radius[best])) best = row;
  }
  return best;
}
