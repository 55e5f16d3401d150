// The shapes of the server's HTTP answers, as far as the viewer reads them.
import type { Appearance } from "../art/creature/anatomy.ts";
import type { Rarity } from "../species.ts";

interface Portrait {
  readonly genome: readonly number[];
  readonly hue: number;
  readonly saturation: number;
}

export interface Portrayed extends Portrait {
  readonly name: string;
  readonly rarity: Rarity;
}

export const appearanceOf = ({ genome, hue, saturation }: Portrait): Appearance => ({
  genes: genome,
  hue,
  saturation,
});

export interface Species extends Portrayed {
  readonly id: number;
  readonly parent_a: number | null;
  readonly parent_b: number | null;
  readonly origin: "founder" | "hybrid" | "split" | "visitor";
  readonly trophic_tier: number;
  readonly diet: string;
  readonly defence: string;
  readonly gift: string;
  readonly size: number;
  readonly born_tick: number;
  readonly extinct_tick: number | null;
  readonly extinction_cause: string | null;
  /** The hunter that ended it, or the prey that failed it. */
  readonly extinction_species_id: number | null;
  readonly extinction_food: string | null;
  readonly population: number;
  readonly peak_population: number;
  readonly generations: number;
}

type Traits = Readonly<Record<string, number>>;
type Series = readonly (number | null)[];

export type Meals = { readonly share: number } & (
  | { readonly food: string }
  | (Pick<Species, "id" | "name" | "hue" | "saturation"> & { readonly alive: boolean })
);

export interface SpeciesDetail extends Species {
  /** The world's, as last saved. */
  readonly tick: number;
  readonly traits: Traits;
  readonly first: Portrait & Pick<Species, "diet" | "trophic_tier"> & { readonly traits: Traits };
  /** From its first to its present. */
  readonly looks: readonly (Portrait & { readonly tick: number })[];
  readonly history: {
    readonly ticks: readonly number[];
    readonly parasite_burden: Series;
    readonly traits: Partial<Record<string, { readonly mean: Series; readonly spread: Series }>>;
  };
  readonly parasite_burden: number | null;
  readonly eats: readonly Meals[];
  readonly eaten_by: readonly Meals[];
  readonly extinction_species: Species | null;
  readonly parents: readonly Species[];
  readonly descendant_count: number;
  readonly living_descendant_count: number;
  /** How often it has died out and been brought back. */
  readonly restock_count: number;
  readonly last_restock_tick: number | null;
}

export interface TreeSpecies extends Species {
  /** Its nearest ancestor in the same answer. */
  readonly anchor: number | null;
  readonly skipped: number;
  /** The id of its lineage, if that is listed. */
  readonly lineage: number | null;
}

/** A species and its descendants through first parents, less those of the other lineages in the same answer. */
export interface Lineage extends Pick<Species, "id" | "name"> {
  readonly founder: number;
  readonly founder_name: string;
  /** Its largest species. */
  readonly leader: Pick<Species, "id" | "name">;
  readonly population: readonly number[];
}

export interface LineageCensus {
  readonly ticks: readonly number[];
  readonly total: readonly number[];
  readonly lineages: readonly Lineage[];
}

export interface WebSpecies extends Species {
  readonly population_then: number;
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
  /** Those that `director.events` allows. */
  readonly events?: readonly string[];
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

export interface Clip {
  readonly id: number;
  readonly tick: number;
  readonly at: string;
  readonly kind: "birth" | "extinction" | "attack" | "event";
  readonly species_id: number | null;
  readonly species: string | null;
  readonly event: string | null;
  readonly merit: number;
}

interface ExhibitLanguage {
  readonly name: string | null;
  readonly title: string | null;
  readonly texts: Readonly<Partial<Record<string, string>>>;
  /** By the server's names. */
  readonly founders: Readonly<Record<string, string>>;
}

export interface Exhibit {
  readonly title: string | null;
  /** A path from the server's root. */
  readonly logo: string | null;
  /** As #rrggbb. */
  readonly accent: string | null;
  readonly language: string | null;
  readonly fallback: string;
  readonly languages: Readonly<Partial<Record<string, ExhibitLanguage>>>;
}

export interface Answers {
  exhibit: Exhibit;
  clips: { clips: Clip[] };
  [one: `clips/${number}`]: { clip: Clip };
  species: { total: number; species: Species[] };
  [one: `species/${string}`]: SpeciesDetail;
  tree: { tick: number; first_tick: number; total: number; species: TreeSpecies[]; lineages: LineageCensus };
  census: Census;
  foodweb: {
    species: WebSpecies[];
    links: { species_id: number; food: string | null; prey_id: number | null; share: number }[];
  };
  events: { events: { kind: string; species_id: number | null; species: string | null }[] };
  catalog: {
    events: { name: string; help: string; global: boolean; colour: number | string }[];
    presets: string[];
    objects: string[];
    foods: string[];
    predators: string[];
  };
  settings: { settings: Setting[] };
  objects: { objects: SeaObject[] };
}
