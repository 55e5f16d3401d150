// The shapes of the server's HTTP answers, as far as the viewer reads them.
import type { Appearance } from "../art/creature/anatomy.ts";
import type { Rarity } from "../species.ts";

export interface Portrayed {
  readonly name: string;
  readonly rarity: Rarity;
  readonly genome: readonly number[];
  readonly hue: number;
  readonly saturation: number;
}

export const appearanceOf = ({ genome, hue, saturation }: Portrayed): Appearance => ({
  genes: genome,
  hue,
  saturation,
});

export interface Species extends Portrayed {
  readonly id: number;
  readonly parent_a: number | null;
  readonly parent_b: number | null;
  readonly trophic_tier: number;
  readonly diet: string;
  readonly defence: string;
  readonly gift: string;
  readonly size: number;
  readonly born_tick: number;
  readonly extinct_tick: number | null;
  readonly extinction_cause: string | null;
  readonly population: number;
  readonly peak_population: number;
  readonly generations: number;
}

export interface SpeciesDetail extends Species {
  readonly traits: Readonly<Record<string, number>>;
  readonly parents: readonly Species[];
  readonly descendant_count: number;
  /** How often it has died out and been brought back. */
  readonly restock_count: number;
  readonly last_restock_tick: number | null;
}

export interface TreeSpecies extends Species {
  /** Its nearest ancestor in the same answer. */
  readonly anchor: number | null;
  readonly skipped: number;
}

export interface Census {
  readonly ticks: number[];
  /** All animals, of species that are left out too. */
  readonly total: number[];
  readonly species: { id: number; name: string; hue: number; saturation: number; population: number[] }[];
}

export interface Setting {
  readonly key: string;
  readonly value: number | boolean | string;
  readonly default: Setting["value"];
  /** A stronger source that a live change hides, until the server starts again. */
  readonly on_restart?: { readonly source: "file" | "environment" | "flag"; readonly text: string };
  readonly type: "number" | "whole" | "switch" | "choice" | "text";
  readonly least: number;
  readonly most: number;
  readonly choices?: readonly string[] | null;
  readonly help: string;
  readonly live: boolean;
}

export interface SeaObject {
  readonly kind: string;
  readonly x: number;
  readonly y: number;
  readonly x2: number;
  readonly y2: number;
  readonly radius: number;
}

export interface Answers {
  species: { total: number; species: Species[] };
  [one: `species/${string}`]: SpeciesDetail;
  tree: { tick: number; first_tick: number; total: number; species: TreeSpecies[] };
  census: Census;
  catalog: {
    events: { name: string; help: string; global: boolean; colour: number | string }[];
    presets: string[];
    objects: string[];
  };
  settings: { settings: Setting[] };
  objects: { objects: SeaObject[] };
}
