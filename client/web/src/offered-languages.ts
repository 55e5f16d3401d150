// The languages on offer, which are the built-in ones and the exhibit's, and how a tag or a name finds one.
import { exhibit } from "./exhibit.ts";
import { LANGUAGE_CODES, LANGUAGES } from "./texts/languages.ts";
import { plain } from "./typed-values.ts";

const RIGHT_TO_LEFT_SCRIPTS = ["Arab", "Hebr", "Thaa", "Nkoo", "Syrc", "Adlm", "Rohg"];

export const offeredLanguages = (): string[] => [...new Set([...LANGUAGE_CODES, ...Object.keys(exhibit.languages)])];

export const baseOf = (tag: string): string => tag.split("-")[0];

/** A tag and those that it narrows, such as `de-AT` and `de`. */
export const withBases = (tag: string): string[] => tag.split("-").map((_, cut, parts) => parts.slice(0, parts.length - cut).join("-"));

/** Where to look for a text, in order. It ends at the first built-in language, which has them all. */
export function fallbackChain(tag: string): string[] {
  const chain = [...new Set([...withBases(tag), ...withBases(exhibit.fallback), "en"])];
  return chain.slice(0, chain.findIndex((each) => LANGUAGE_CODES.includes(each)) + 1);
}

const nameIn = (speaker: string, tag: string) => new Intl.DisplayNames([speaker], { type: "language" }).of(tag) ?? tag;

/** As its speakers call it. */
export const languageName = (tag: string): string =>
  exhibit.languages[tag]?.name ?? Object.values(LANGUAGES)[LANGUAGE_CODES.indexOf(tag)] ?? nameIn(tag, tag);

export const isRightToLeft = (tag: string): boolean => RIGHT_TO_LEFT_SCRIPTS.includes(new Intl.Locale(tag).maximize().script ?? "");

/** Gives `fr` for `fra`, and leaves alone what is no tag. */
function canonical(typed: string): string {
  try {
    return new Intl.Locale(typed).baseName;
  } catch {
    return typed;
  }
}

/** Takes a tag such as `fr-CA` or `fr_FR.UTF-8`, or a name. Gives the nearest on offer. */
export function readLanguage(typed: string): string | undefined {
  const offered = offeredLanguages();
  const sought = plain(typed);
  const tag = canonical(sought.split(".")[0].replaceAll("_", "-"));
  const names = (each: string) => [languageName(each), ...LANGUAGE_CODES.map((speaker) => nameIn(speaker, each))].map(plain);
  return (
    withBases(tag).flatMap((wider) => offered.filter((each) => canonical(each) === wider))[0] ??
    offered.find((each) => baseOf(each) === baseOf(tag)) ??
    offered.find((each) => names(each).includes(sought))
  );
}
