// What a clip is of, and when it was.
import type { Clip } from "../../net/answers.ts";
import { speciesName } from "../../species-names.ts";
import { locales, text, word } from "../../texts.ts";

const KINDS = { birth: "clipBirth", extinction: "clipExtinction", attack: "clipAttack", event: "clipEvent" } as const;

export const clipTheme = ({ kind }: Clip): string => text(KINDS[kind]);

export const clipSubject = ({ species_id: id, species: name, event }: Clip): string =>
  name === null ? word(event ?? "") : speciesName({ id, name });

/** With the day only if it was not today, and the year only if it was another. */
export function clipTime({ at }: Clip): string {
  const [then, now] = [new Date(at), new Date()];
  const day = then.toDateString() !== now.toDateString() && ({ weekday: "short", day: "numeric", month: "short" } as const);
  const year = then.getFullYear() !== now.getFullYear() && ({ year: "numeric" } as const);
  return new Intl.DateTimeFormat(locales, { hour: "numeric", minute: "2-digit", ...day, ...year }).format(then);
}
