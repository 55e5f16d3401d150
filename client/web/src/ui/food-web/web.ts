// The food web as it is laid out: hunters in rows by their level, over a guild of the others for each food.
import type { Answers, WebSpecies } from "../../net/answers.ts";
import { FOODS } from "../../stream/scene.ts";

/** A species' id, or a food's name. */
export type Key = number | string;

export interface Link {
  readonly eater: number;
  readonly eaten: Key;
  /** Of the eater's meals. */
  readonly share: number;
}

export interface Web {
  /** From the top down. */
  readonly levels: readonly { readonly tier: number; readonly species: readonly WebSpecies[] }[];
  /** Those that eat more of a food than of anything else. */
  readonly guilds: readonly { readonly food: string; readonly species: readonly WebSpecies[] }[];
  /** Largest share first. */
  readonly links: readonly Link[];
}

const LEAST_SHARE = 0.02;
/** A food that is nobody's staple is shown only if it is this much of someone's meals. */
const NOTABLE_SHARE = 0.2;
/** For a species that has been eaten, and has not yet eaten. */
const USUAL_FOODS: Partial<Record<string, string>> = { grazer: "algae", scavenger: "detritus" };

export function arrangeWeb(answer: Answers["foodweb"]): Web {
  const living = answer.species.filter(({ population_then }) => population_then > 0).sort((a, b) => a.id - b.id);
  const lives = (key: Key) => typeof key === "string" || living.some(({ id }) => id === key);
  const links = answer.links
    .map(({ species_id: eater, food, prey_id: prey, share }) => ({ eater, eaten: food ?? prey ?? 0, share }))
    .filter(({ eater, eaten, share }) => share >= LEAST_SHARE && lives(eater) && lives(eaten))
    .sort((a, b) => b.share - a.share);
  const mealsOf = ({ id }: WebSpecies) => links.filter(({ eater }) => eater === id);
  const staple = (one: WebSpecies) =>
    mealsOf(one).find(({ eaten }) => typeof eaten === "string")?.eaten ?? USUAL_FOODS[one.diet] ?? "plankton";

  // A guild fills from the bottom up, so those that hunters live on stand nearest to them.
  const demand = ({ id }: WebSpecies) => Math.max(0, ...links.filter(({ eaten }) => eaten === id).map(({ share }) => share));
  const foragers = living.filter(({ diet }) => diet !== "hunter").sort((a, b) => demand(a) - demand(b));
  const guilds = FOODS.map((food) => ({ food, species: foragers.filter((one) => staple(one) === food) })).filter(
    ({ food, species }) => species.length > 0 || links.some(({ eaten, share }) => eaten === food && share >= NOTABLE_SHARE),
  );

  // A hunter stands over the middle of what it eats, so that few links cross. Places run from 0 to 1.
  const places = new Map<Key, number>();
  const settle = (row: readonly WebSpecies[]) => row.forEach(({ id }, at) => places.set(id, (at + 0.5) / row.length));
  const middle = (one: WebSpecies) =>
    mealsOf(one).reduce((sum, { eaten, share }) => sum + share * ((places.get(eaten) ?? 0.5) - 0.5), 0);
  settle(guilds.flatMap(({ species }) => species));
  const hunters = living.filter(({ diet }) => diet === "hunter");
  const levels = [...new Set(hunters.map(({ trophic_tier }) => trophic_tier))].sort().map((tier) => {
    const species = hunters.filter(({ trophic_tier }) => trophic_tier === tier).sort((a, b) => middle(a) - middle(b));
    settle(species);
    return { tier, species };
  });
  return { levels: levels.reverse(), guilds, links };
}
