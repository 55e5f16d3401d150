// Finding places worth looking at.
import { hash, mix, ramp, type Point } from "../maths.ts";
import type { SeaObject } from "../net/answers.ts";
import type { Overview } from "../stream/scene.ts";
import type { Camera, Place } from "./camera.ts";

type Sea = Camera["sea"];

/** The side, in units, of a picture in which schools fill the water and each fish still has a shape. */
export const SCHOOL_SPAN = 680;

export const cellCentre = (overview: Overview, sea: Sea, cell: number): Point => ({
  x: (((cell % overview.columns) + 0.5) * sea.width) / overview.columns,
  y: ((Math.floor(cell / overview.columns) + 0.5) * sea.height) / overview.rows,
});

function densityAt({ columns, rows, density }: Overview, sea: Sea, { x, y }: Point): number {
  return density[Math.floor((y / sea.height) * rows) * columns + Math.floor((x / sea.width) * columns)] ?? 0;
}

/** Views of reefs from just above, the best first: much coral, good light, and plenty of fish but no crush. */
export function reefViews(reefs: readonly SeaObject[], overview: Overview, camera: Camera): Place[] {
  const zoom = camera.zoomFor(SCHOOL_SPAN);
  const crests = reefs.map((reef) => ({
    x: reef.y < reef.y2 ? reef.x : reef.x2,
    y: Math.min(reef.y, reef.y2) - reef.radius,
  }));
  const usual = overview.density.reduce((sum, density) => sum + density, 1) / overview.density.length;
  const liveliness = (place: Point) => {
    const crowd = densityAt(overview, camera.sea, place) / usual;
    return 0.1 + crowd ** 2 * Math.exp(-crowd / 1.3);
  };
  const rated = crests.map((crest) => {
    const near = crests.filter((other) => Math.abs(other.x - crest.x) < 400 && Math.abs(other.y - crest.y) < 250);
    const x = near.reduce((sum, other) => sum + other.x, 0) / near.length;
    const place = { x, y: Math.min(...near.map((other) => other.y)) - SCHOOL_SPAN * 0.1, zoom };
    const brightness = 1.8 - place.y / camera.sea.height;
    return { place, worth: liveliness(place) * Math.min(near.length, 6) * brightness };
  });
  return rated.sort((a, b) => b.worth - a.worth).map(({ place }) => place);
}

export function busiestPlace(overview: Overview, camera: Camera): Place {
  const cell = overview.density.indexOf(Math.max(...overview.density));
  return { ...cellCentre(overview, camera.sea, cell), zoom: camera.zoomFor(SCHOOL_SPAN) };
}

/** A wall reaches another depth in this time. */
const TOUR_LEG_TICKS = 60 * 1200;
/** Units a tick, at its fastest. */
const TOUR_SPEED = 0.12;

/** A slow drift through the sea that depends only on the tick, so that the screens of a wall agree without talking. */
export function wallTour(tick: number, camera: Camera): Place {
  const legs = tick / TOUR_LEG_TICKS;
  const depthOf = (leg: number) => mix(0.1, 1, hash(leg));
  const depth = mix(depthOf(Math.floor(legs)), depthOf(Math.floor(legs) + 1), ramp(0, 1, legs % 1));
  const reach = camera.sea.width * 0.45;
  return {
    x: camera.sea.width / 2 + reach * Math.sin((tick * TOUR_SPEED) / reach),
    y: camera.sea.height * depth,
    zoom: camera.zoomFor(SCHOOL_SPAN * 2),
  };
}
