import { clamp, fract, mix } from "../maths.ts";

/** Red, green and blue, each in [0, 1]. */
export type Rgb = readonly [number, number, number];

export const WHITE: Rgb = [1, 1, 1];
export const INK: Rgb = [0.02, 0.04, 0.09];

export function hsl(hue: number, saturation: number, lightness: number): Rgb {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  const channel = (offset: number) => {
    const sector = fract(hue + offset / 12) * 12;
    return lightness - reach * clamp(Math.min(sector - 3, 9 - sector), -1, 1);
  };
  return [channel(0), channel(8), channel(4)];
}

const INDIGO = 0.7;

/** As `hsl`, but for indigo and its neighbours: the eye finds them far darker, and they would sink into the sea. */
export function pigment(hue: number, saturation: number, lightness: number): Rgb {
  const lift = saturation * Math.exp(-(((fract(hue - INDIGO + 0.5) - 0.5) / 0.09) ** 2));
  return hsl(hue, saturation * (1 - lift * 0.22), lightness * (1 + lift * 0.55 * (1 - lightness)));
}

export const fromHex = (rgb: number): Rgb => [(rgb >> 16) / 255, ((rgb >> 8) & 255) / 255, (rgb & 255) / 255];

export const blend = (from: Rgb, to: Rgb, share: number): Rgb => [
  mix(from[0], to[0], share),
  mix(from[1], to[1], share),
  mix(from[2], to[2], share),
];

export const lighter = (colour: Rgb, share: number): Rgb => blend(colour, WHITE, share);

export const darker = (colour: Rgb, share: number): Rgb => blend(colour, INK, share);

export const css = (colour: Rgb, alpha = 1): string =>
  `rgba(${colour.map((channel) => Math.round(channel * 255)).join(",")},${clamp(alpha).toFixed(3)})`;

/** As WCAG defines it. */
function luminance(colour: Rgb): number {
  const [red, green, blue] = colour.map((channel) => (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

const LEGIBLE_CONTRAST = 4.5;

/** The colour, made just light enough to read on a dark ground. It brightens first and pales last, to keep its hue. */
export function legibleOn(ground: Rgb, colour: Rgb): Rgb {
  const brightest = Math.max(...colour);
  const vivid: Rgb = brightest > 0 ? [colour[0] / brightest, colour[1] / brightest, colour[2] / brightest] : WHITE;
  for (let step = 0; step < 100; step++) {
    const tried = lighter(blend(colour, vivid, clamp(step / 50)), clamp(step / 50 - 1));
    if (luminance(tried) + 0.05 >= LEGIBLE_CONTRAST * (luminance(ground) + 0.05)) return tried;
  }
  return WHITE;
}
