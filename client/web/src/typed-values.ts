// Numbers and words as people type them. Each reader gives undefined rather than a guess.

/** Lower case, with no accents, quotes or outer spaces. */
export const plain = (typed: string): string =>
  typed
    .normalize("NFKD")
    .replace(/[\p{M}"'“”‘’«»]/gu, "")
    .trim()
    .toLowerCase();

/** A name as the server matches it, whatever parts its words. */
export const lettersOf = (typed: string): string => plain(typed).replace(/[^\p{L}\p{N}]/gu, "");

/** What a number is multiplied by, for each unit that may follow it. */
export type Units = readonly (readonly [spelling: RegExp, factor: number])[];

const NUMBER = /^([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?) *(\D*)$/;
/** A thousand and a half in English, and one and a half in French. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2},\d{3}$/;
const SPACE_BEFORE_THOUSANDS = /(\d) (?=\d{3}(?!\d))/g;

/** Takes a decimal point or comma, and spaces between thousands. */
export function readNumber(typed: string, units: Units = []): number | undefined {
  const [, digits, unit] = NUMBER.exec(plain(typed).replace("−", "-").replace(SPACE_BEFORE_THOUSANDS, "$1")) ?? [];
  if (!digits || AMBIGUOUS.test(digits)) return undefined;
  const factor = unit ? units.find(([spelling]) => spelling.test(unit))?.[1] : 1;
  const value = Number(digits.replace(",", ".")) * (factor ?? NaN);
  return Number.isFinite(value) ? value : undefined;
}

/** An empty value is on, as in `?kiosk`. */
export function readSwitch(typed: string): boolean | undefined {
  if (["", "1", "on", "true", "yes", "oui", "si"].includes(plain(typed))) return true;
  return ["0", "off", "false", "no", "non"].includes(plain(typed)) ? false : undefined;
}

/** The name that a word misses by one slip: a letter added, dropped or changed, or two swapped. */
export function nearName(word: string, names: readonly string[]): string | undefined {
  return names.find((name) => {
    let at = 0;
    while (at < name.length && word[at] === name[at]) at++;
    const [typed, meant] = [word.slice(at), name.slice(at)];
    const swapped = typed.slice(1, 2) + typed.slice(0, 1) + typed.slice(2);
    return [typed.slice(1), swapped].includes(meant) || [typed, typed.slice(1)].includes(meant.slice(1));
  });
}
