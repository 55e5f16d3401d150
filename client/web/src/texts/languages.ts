// To add a language, add it here and add its text to each row of each table in this folder.

export const LANGUAGES = { en: "English", fr: "Français", es: "Español" };

/** A row holds a text in each language, in the order above. No two tables may share a key. */
export type TextTable = Record<string, [string, string, string]>;
