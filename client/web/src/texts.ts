// Looks texts up in the exhibit and the tables, in the visitor's language.
import { exhibit } from "./exhibit.ts";
import { baseOf, fallbackChain, withBases } from "./offered-languages.ts";
import { ADDRESS_TEXTS } from "./texts/address.ts";
import { CARD_TEXTS } from "./texts/card.ts";
import { CLIP_TEXTS } from "./texts/clips.ts";
import { EXPLANATION_TEXTS } from "./texts/explanations.ts";
import { FAILURE_TEXTS } from "./texts/failures.ts";
import { FATE_TEXTS } from "./texts/fates.ts";
import { FOOD_WEB_TEXTS } from "./texts/food-web.ts";
import { HELP_TEXTS } from "./texts/help.ts";
import { KIOSK_TEXTS } from "./texts/kiosk.ts";
import { LAB_TEXTS } from "./texts/lab.ts";
import { LANGUAGE_CODES } from "./texts/languages.ts";
import { OPERATOR_TEXTS } from "./texts/operator.ts";
import { PAGE_TEXTS } from "./texts/page.ts";
import { PLACE_TEXTS } from "./texts/places.ts";
import { PROGRAMME_TEXTS } from "./texts/programme.ts";
import { REPORT_TEXTS } from "./texts/report.ts";
import { SERVER_NAMES } from "./texts/server-names.ts";
import { SETTING_TEXTS } from "./texts/settings.ts";
import { SPECIES_PANEL_TEXTS } from "./texts/species-panel.ts";
import { STORY_TEXTS } from "./texts/story.ts";
import { STUDIO_TEXTS } from "./texts/studio.ts";
import { TOKEN_TEXTS } from "./texts/tokens.ts";
import { TOOL_TEXTS } from "./texts/tools.ts";
import { TRAIT_TEXTS } from "./texts/traits.ts";
import { TREE_TEXTS } from "./texts/tree.ts";

export const TEXTS = {
  ...ADDRESS_TEXTS,
  ...CARD_TEXTS,
  ...CLIP_TEXTS,
  ...EXPLANATION_TEXTS,
  ...FAILURE_TEXTS,
  ...FATE_TEXTS,
  ...FOOD_WEB_TEXTS,
  ...HELP_TEXTS,
  ...KIOSK_TEXTS,
  ...LAB_TEXTS,
  ...OPERATOR_TEXTS,
  ...PAGE_TEXTS,
  ...PLACE_TEXTS,
  ...PROGRAMME_TEXTS,
  ...REPORT_TEXTS,
  ...SERVER_NAMES,
  ...SETTING_TEXTS,
  ...SPECIES_PANEL_TEXTS,
  ...STORY_TEXTS,
  ...STUDIO_TEXTS,
  ...TOKEN_TEXTS,
  ...TOOL_TEXTS,
  ...TRAIT_TEXTS,
  ...TREE_TEXTS,
};

export type TextKey = keyof typeof TEXTS;

const KEYS = new Set(Object.keys(TEXTS));

export let language = "en";
/** The language and those that it falls back to, for texts and for Intl. The last is built in. */
export let locales = [language];
let numbers = new Intl.NumberFormat(locales);
let percentages = new Intl.NumberFormat(locales, { style: "percent" });

export function chooseLanguage(tag: string): void {
  language = tag;
  locales = fallbackChain(tag);
  numbers = new Intl.NumberFormat(locales, { maximumFractionDigits: 2 });
  percentages = new Intl.NumberFormat(locales, { style: "percent" });
}

/** What the server words itself is in English, and is shown only then. */
export const inEnglish = (): boolean => baseOf(language) === "en";

export const PLAIN_TITLE = "Shoal";

/** The exhibit's own comes before that of any language fallen back to. */
export const exhibitTitle = (): string => withBases(language).map((tag) => exhibit.languages[tag]?.title).find(Boolean) ?? exhibit.title ?? PLAIN_TITLE;

export const figure = (value: number): string => numbers.format(value);

export const percent = (share: number): string => percentages.format(share);

/** With every digit that matters, and no separator of thousands or mark of direction, so that it can be typed back. */
export const exactFigure = (value: number): string =>
  new Intl.NumberFormat(locales, { maximumSignificantDigits: 7, useGrouping: false, numberingSystem: "latn" })
    .format(value)
    .replace(/\p{Cf}/gu, "");

/** `{0}` and `{1}` stand for the values. */
export function text(key: TextKey, ...values: (string | number)[]): string {
  const own = locales.map((tag) => exhibit.languages[tag]?.texts[key]).find(Boolean);
  return (own ?? TEXTS[key][LANGUAGE_CODES.indexOf(locales[locales.length - 1])]).replace(/\{(\d)\}/g, (_, index: string) => {
    const value = values[Number(index)];
    return typeof value === "number" ? figure(value) : value;
  });
}

/** Translates one of the server's names, such as a diet or an event. One that the tables lack is shown as it is. */
export const word = (name: string, otherwise = name): string => (KEYS.has(name) ? text(name as TextKey) : otherwise);

const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

/** The world's age at a tick, as "2 h 30 min", down to units of `stepTicks`. */
export function age(tick: number, stepTicks: number): string {
  let seconds = Math.round(tick / 60);
  const parts: string[] = [];
  for (const [unit, size] of UNITS) {
    const count = Math.floor(seconds / size);
    seconds -= count * size;
    if (count > 0)
      parts.push(new Intl.NumberFormat(locales, { style: "unit", unit, unitDisplay: "narrow" }).format(count));
    if (size * 60 <= stepTicks) break;
  }
  return parts.join(" ") || "0";
}
