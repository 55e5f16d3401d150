// What the commands about visitors' creatures answer, as far as the pages read it.
import type { Point } from "../maths.ts";
import type { PLACES } from "../stream/scene.ts";
import type { Diet } from "./choices.ts";
import type { GeneMap } from "./genes.ts";

type PlaceName = (typeof PLACES)[number];

export const RATINGS = ["food", "speed", "safety", "breeding"] as const;
export type Ratings = Readonly<Record<(typeof RATINGS)[number], number>>;

export interface Design extends Point {
  readonly like: number;
  readonly genes: GeneMap;
  readonly food: Diet;
  readonly ratings: Ratings;
  readonly place: PlaceName;
  readonly names: readonly string[];
  readonly queue: { readonly waiting: number; readonly wait_seconds: number };
}

/** The answer to `create`. */
export interface Ticket extends Point {
  readonly creature: number;
  /** Its species, or null while it waits in the queue. */
  readonly id: number | null;
  readonly name: string;
  readonly name_waits: boolean;
  readonly position: number;
  readonly wait_seconds: number;
}

export interface Creature extends Ticket {
  readonly genes: GeneMap;
}

export interface Whereabouts {
  readonly population: number;
  /** The middle of its densest group, if any lives. */
  readonly x: number | null;
  readonly y: number | null;
  readonly places: readonly { readonly place: PlaceName; readonly count: number }[];
}

export interface WaitingName {
  readonly creature: number;
  readonly typed: string;
  readonly shown_as: string;
}
