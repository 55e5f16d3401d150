// How species are told apart by colour, wherever they are too small for a portrait.
import { hsl, type Rgb } from "./art/colour.ts";
import type { RARITIES } from "./stream/scene.ts";

export type Rarity = (typeof RARITIES)[number];

export const RARITY_COLOURS: Record<Rarity, number> = {
  common: 0xb0bec5,
  uncommon: 0x66bb6a,
  rare: 0x42a5f5,
  epic: 0xab47bc,
  legendary: 0xffa726,
};

export const toneOf = ({ hue, saturation }: { hue: number; saturation: number }): Rgb =>
  hsl(hue, 0.3 + saturation * 0.7, 0.72);
