// Puts into words what ended a species.
import type { Species } from "../net/answers.ts";
import { request } from "../net/api.ts";
import { speciesName } from "../species-names.ts";
import { text, word } from "../texts.ts";

/** The hunter, the food or the parasites, as a phrase. Other causes have none. `culprit` names the hunter or the prey. */
export function storyOfEnd({ extinction_cause: cause, extinction_food: food }: Species, culprit?: string): string | undefined {
  if (cause === "parasites") return text("wornDown");
  if (cause === "predation") return culprit ? text("huntedOutBy", culprit) : text("huntedOut");
  if (cause !== "starvation") return undefined;
  return culprit ? text("starvedOfPrey", culprit) : word(`starved of ${food}`, text("starved"));
}

/** The fate of each of these that is extinct, by id. It asks for the names of hunters and prey that are not among them. */
export async function fatesOf(species: readonly Species[], signal: AbortSignal): Promise<Map<number, string>> {
  const names = new Map<number | null, string>(species.map((one) => [one.id, speciesName(one)]));
  const ids = [...new Set(species.map((one) => one.extinction_species_id))].filter((id) => id && !names.has(id));
  const others = ids.length > 0 ? (await request("species", { ids: ids.join(), limit: ids.length }, signal)).species : [];
  for (const other of others) names.set(other.id, speciesName(other));
  return new Map(
    species
      .filter(({ extinct_tick }) => extinct_tick !== null)
      .map((one) => [one.id, storyOfEnd(one, names.get(one.extinction_species_id)) ?? word(one.extinction_cause ?? "")]),
  );
}
