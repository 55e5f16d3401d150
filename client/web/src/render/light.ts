// The colours of the water through the day and the year.
import { blend, fromHex, type Rgb } from "../art/colour.ts";
import { ramp } from "../maths.ts";
import type { Scene } from "../stream/scene.ts";

/** Sunlight, then the water at the surface, half way down and at the floor. */
type Palette = readonly Rgb[];

const palette = (...colours: number[]): Palette => colours.map(fromHex);

const SEASONS = [
  palette(0xfdfff0, 0x1090a4, 0x07608f, 0x041c40),
  palette(0xfffbea, 0x1290bc, 0x075ca0, 0x051a48),
  palette(0xfff4de, 0x0f8aa0, 0x06588c, 0x061938),
  palette(0xeaf5ff, 0x2c84b8, 0x12528f, 0x07173c),
];
const TWILIGHT = palette(0xffd6bc, 0x4664b8, 0x143c8e, 0x08123c);
const NIGHT = palette(0x8cb4ec, 0x10447e, 0x092758, 0x030d2a);

const mixed = (from: Palette, to: Palette, share: number): Palette =>
  from.map((colour, index) => blend(colour, to[index], share));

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
