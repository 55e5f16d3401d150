// Species' names as they are shown. A founder's is translated for as long as it keeps the one that it began with.
import { exhibit } from "./exhibit.ts";
import { request } from "./net/api.ts";
import type { Species } from "./net/answers.ts";
import type { Scene } from "./stream/scene.ts";
import { locales } from "./texts.ts";
import { FOUNDER_NAMES } from "./texts/founders.ts";
import { LANGUAGE_CODES } from "./texts/languages.ts";

const USUAL_NAMES = Object.keys(FOUNDER_NAMES);
/** Founders are a world's first species. */
const FOUNDER_IDS = USUAL_NAMES.map((_, slot) => slot + 1);

const ownName = (tag: string, name: string) => Object.entries(exhibit.languages[tag]?.founders ?? {}).find(([own]) => own === name)?.[1];

/** For a name that comes without an id, and is known to be a founder's if any founder has it. */
export function founderName(name: string, isUsual = USUAL_NAMES.includes(name)): string {
  const builtIn = isUsual ? FOUNDER_NAMES[name][LANGUAGE_CODES.indexOf(locales[locales.length - 1])] : name;
  return locales.map((tag) => ownName(tag, name)).find(Boolean) ?? builtIn;
}

export function speciesName({ id, name }: { readonly id: number | null; readonly name: string }): string {
  return id !== null && FOUNDER_IDS.includes(id) ? founderName(name, USUAL_NAMES[id - 1] === name) : name;
}

export function nameInSlot({ species }: Scene, slot: number): string {
  const look = species[slot];
  return look ? speciesName(look) : "";
}

/** The founders whose translated names suit. The server knows only its own names, so it cannot search these. */
export async function foundersTranslatedAs(suits: (shown: string) => boolean, signal: AbortSignal): Promise<Species[]> {
  const translatable = [...USUAL_NAMES, ...locales.flatMap((tag) => Object.keys(exhibit.languages[tag]?.founders ?? {}))];
  const matches = (shown: string, name: string) => shown !== name && suits(shown);
  if (!translatable.some((name) => matches(founderName(name), name))) return [];
  const { species } = await request("species", { ids: FOUNDER_IDS.join(), portraits: 1 }, signal);
  return species.filter((founder) => matches(speciesName(founder), founder.name));
}
