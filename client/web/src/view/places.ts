// The sea's geography, as a visitor meets it: which place a picture shows, and from where a place looks best.
import { clamp, type Point, type Rect } from "../maths.ts";
import { bedAt, PLACES, type Land } from "../stream/scene.ts";
import type { Camera, Place } from "./camera.ts";
import { SCHOOL_SPAN } from "./crowds.ts";

export type PlaceName = (typeof PLACES)[number];

/** Light fades over the sea's height, or over this many units in a smaller sea. */
const LEAST_DARKENING_DEPTH = 5000;
/** Shares of that depth. */
const TWILIGHT_FROM = 0.33;
const DEEP_FROM = 0.68;

/** The side of the picture, in units: a reef is seen for its fish, and a mountain for its shape. */
const SPANS: Partial<Record<PlaceName, number>> = { reef: 760, kelp: 900, slope: 1500, seamount: 1300, vents: 800 };

export const isWater = (name: PlaceName): boolean => PLACES.indexOf(name) <= PLACES.indexOf("deep");

export function waterAt(land: Land, y: number): PlaceName {
  const darkness = y / Math.max(land.height, LEAST_DARKENING_DEPTH);
  return darkness < TWILIGHT_FROM ? "open-water" : darkness < DEEP_FROM ? "twilight" : "deep";
}

export const bedKindAt = (land: Land, x: number): PlaceName | undefined =>
  PLACES[land.bed[Math.round(clamp(x / land.width) * (land.bed.length - 1))]];

/** The bed under the middle of a view, if that is in sight, and otherwise the water. */
export function placeInView(land: Land, view: Rect): PlaceName {
  const x = view.x + view.width / 2;
  const bed = bedAt(land, x) < view.y + view.height ? bedKindAt(land, x) : undefined;
  return bed ?? waterAt(land, view.y + view.height / 2);
}

/** At the camera's height above the bed, the bed crosses the lower part of the picture. */
export const aboveBed = (land: Land, camera: Camera, x: number, zoom: number): Place => ({
  x,
  y: bedAt(land, x) - (0.2 * camera.screen.height) / zoom,
  zoom,
});

export function viewOf(land: Land, camera: Camera, name: PlaceName, { x, y }: Point): Place {
  const zoom = camera.zoomFor(SPANS[name] ?? SCHOOL_SPAN * 1.3);
  return isWater(name) || land.y.length === 0 ? { x, y, zoom } : aboveBed(land, camera, x, zoom);
}
