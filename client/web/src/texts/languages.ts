// The built-in languages. To add one, add it here and add its text to each row of each table in this folder.

export const LANGUAGES = { en: "English", fr: "Français", es: "Español" };
export const LANGUAGE_CODES = Object.keys(LANGUAGES);

/** A row holds a text in each language, in the order above. No two tables may share a key, and none holds `=` or `:`. */
export type TextTable = Record<string, [string, string, string]>;
