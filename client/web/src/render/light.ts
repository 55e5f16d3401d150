// The colours of the water through the day and the year.
import { blend, fromHex, type Rgb } from "../art/colour.ts";
import { ramp } from "../maths.ts";
import type { Scene } from "../stream/scene.ts";

/** Sunlight, then the water at the surface, where half the light is left, and in the twilight. */
type Palette = readonly Rgb[];

const palette = (...colours: number[]): Palette => colours.map(fromHex);

const SEASONS = [
  palette(0xfdfff0, 0x06a4bc, 0x0268a8, 0x031e50),
  palette(0xfffbea, 0x08a2d0, 0x0364b8, 0x041c58),
  palette(0xfff4de, 0x089cb0, 0x0360a0, 0x051c48),
  palette(0xeaf5ff, 0x2094d0, 0x0a58ac, 0x061a4e),
];
const TWILIGHT = palette(0xffd6bc, 0x4664b8, 0x143c8e, 0x08123c);
const NIGHT = palette(0x8cb4ec, 0x10447e, 0x092758, 0x030d2a);

/** Units, as in protocol/places.h. */
const LEAST_DARKENING_DEPTH = 5000;

const mixed = (from: Palette, to: Palette, share: number): Palette =>
  from.map((colour, index) => blend(colour, to[index], share));

/**
 * How deep one unit counts, where 1 is the abyss. A small sea is too shallow to have one, and a sea with no land has
 * kelp and coral down to its floor.
 */
export const plumbOf = (height: number, landless: boolean): number =>
  landless ? 0.45 / height : 1 / Math.max(height, LEAST_DARKENING_DEPTH);

export function lighting({ daylight, timeOfYear, events, tick }: Scene) {
  const season = (timeOfYear * 4 + 3.5) % 4;
  const day = mixed(SEASONS[Math.floor(season)], SEASONS[Math.ceil(season) % 4], season % 1);
  const [sunlight, shallows, midwater, abyss] = mixed(
    mixed(NIGHT, TWILIGHT, ramp(0, 0.22, daylight)),
    day,
    ramp(0.15, 0.5, daylight),
  );
  const glowing = events.some((event) => event.look === "glow" && event.global && tick < event.endTick);
  const glimmer = Math.max(ramp(0.45, 0.05, daylight), glowing ? 0.6 : 0);
  return { sunlight, shallows, midwater, abyss, glimmer };
}
