// To add a language, add it here and add its text to each row of each table in this folder.
import { plain } from "../typed-values.ts";

export const LANGUAGES = { en: "English", fr: "Français", es: "Español" };
export type Language = keyof typeof LANGUAGES;
export const LANGUAGE_CODES = Object.keys(LANGUAGES) as Language[];

/** A row holds a text in each language, in the order above. No two tables may share a key. */
export type TextTable = Record<string, [string, string, string]>;

const OTHER_NAMES: Record<Language, string[]> = {
  en: ["eng", "anglais", "ingles"],
  fr: ["fra", "fre", "french", "frances"],
  es: ["spa", "spanish", "espagnol"],
};

/** Takes a tag such as `fr-CA` or `fr_FR.UTF-8`, or a name. */
export function readLanguage(typed: string): Language | undefined {
  const [name] = plain(typed).split(/[-_.]/);
  return LANGUAGE_CODES.find((code) => [code, plain(LANGUAGES[code]), ...OTHER_NAMES[code]].includes(name));
}
