// How each kind of sea bed looks, and what grows on it.
import { fromHex, type Rgb } from "./colour.ts";
import type { Picture } from "./scenery.ts";

/** A picture, how often it is picked, its largest size in units, and how brightly it shines in the dark. */
export type Growth = readonly [picture: Picture, weight: number, size: number, glow?: number];

export interface Bed {
  readonly rock: Rgb;
  /** The colour of what coats the rock, and how much of it is coated. */
  readonly crust: Rgb;
  readonly crusted: number;
  /** How much of its level ground is sand or ooze. */
  readonly sand: number;
  /** How crowded it is, with growths and with tall kelp, in [0, 1]. */
  readonly crowd: number;
  readonly kelp: number;
  readonly growths: readonly Growth[];
}

// prettier-ignore
export const BEDS = {
  reef: {
    rock: fromHex(0x8a7f94), crust: fromHex(0xf0688a), crusted: 0.9, sand: 0.42, crowd: 1, kelp: 0,
    growths: [
      ["fan", 3, 130, 0.8], ["otherFan", 3, 120, 0.8], ["staghorn", 4, 110, 0.6], ["otherStaghorn", 3, 100, 1.2],
      ["table", 3, 150, 0.3], ["softCoral", 3, 90, 1.2], ["otherSoftCoral", 2, 80, 1.2], ["brain", 2, 110, 0.5],
      ["plates", 2, 110, 1], ["sponge", 1.5, 80], ["otherSponge", 1.5, 80], ["anemone", 2, 60, 1.4],
      ["otherAnemone", 1.5, 60, 1.6], ["whip", 1, 130, 0.6], ["grass", 1, 60],
    ],
  },
  kelp: {
    rock: fromHex(0x6f7c7c), crust: fromHex(0x7c9a44), crusted: 0.75, sand: 0.36, crowd: 0.6, kelp: 1,
    growths: [
      ["grass", 8, 95], ["weed", 6, 120], ["redWeed", 4, 70, 0.3], ["urchin", 2, 30], ["starfish", 0.8, 34],
      ["otherAnemone", 1.2, 44, 1.6], ["cobbles", 2, 60],
    ],
  },
  slope: {
    rock: fromHex(0x74808f), crust: fromHex(0xb9776a), crusted: 0.35, sand: 0.3, crowd: 0.42, kelp: 0,
    growths: [
      ["fan", 3, 150, 0.5], ["otherFan", 3, 140, 0.5], ["sponge", 2, 95, 0.2], ["otherSponge", 2, 95, 0.4],
      ["barrel", 2, 95, 0.1], ["whip", 3, 160, 0.9], ["seaLily", 1.5, 90, 0.9], ["cobbles", 2, 60],
    ],
  },
  seamount: {
    rock: fromHex(0x676d86), crust: fromHex(0xc98a58), crusted: 0.3, sand: 0.15, crowd: 0.42, kelp: 0,
    growths: [
      ["paleFan", 4, 150, 1], ["otherFan", 2, 130, 0.6], ["glassSponge", 2.5, 110, 0.9], ["seaLily", 2.5, 100, 0.9],
      ["whip", 2, 160, 0.9], ["softCoral", 1.5, 70, 1], ["cobbles", 1, 60],
    ],
  },
  plain: {
    rock: fromHex(0x66708a), crust: fromHex(0x8892a4), crusted: 0.2, sand: 1, crowd: 0.26, kelp: 0,
    growths: [
      ["seaPen", 5, 105, 1.5], ["otherSeaPen", 4, 90, 1.5], ["glassSponge", 1.5, 90, 0.8], ["seaLily", 1, 100, 0.7],
      ["starfish", 0.6, 26, 0.3], ["cobbles", 2, 46],
    ],
  },
  vents: {
    rock: fromHex(0x54505c), crust: fromHex(0xe8a648), crusted: 0.5, sand: 0.1, crowd: 0.7, kelp: 0,
    growths: [["tubeWorms", 7, 90, 0.75], ["mussels", 3, 56, 0.3], ["spire", 1.2, 190, 0.2], ["cobbles", 1.5, 60]],
  },
} satisfies Record<string, Bed>;

/** Where a stream names a kind of bed that this page does not know, it is drawn as slope. */
export const bedNamed = (name: string | undefined): Bed => (BEDS as Partial<Record<string, Bed>>)[name ?? ""] ?? BEDS.slope;
