// How each language writes dates and numbers, from Node's own tables. `shoal` cannot rely on the system's locales.

/** Those that differ from their base language. Shoal's own English is British. */
const VARIANTS = ["de-AT", "de-CH", "en-CA", "en-US", "es-MX", "es-US", "fr-CA", "fr-CH", "pt-PT", "zh-Hant", "zh-TW"];
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

// Not by formatToParts, which ends Node 20 on the dates of some languages.
const patternOf = (sample) => sample.replace("2024", "{1}").replace("15", "{0}");

function formatsOf(tag) {
  const locale = new Intl.Locale(tag === "en" ? "en-GB" : tag, { calendar: "gregory", numberingSystem: "latn" });
  const patterns = (options, count, dateAt) => {
    const format = new Intl.DateTimeFormat(locale, { timeZone: "UTC", ...options });
    return Array.from({ length: count }, (_, index) => patternOf(format.format(dateAt(index))));
  };
  // A pattern for each month, since many languages bend its name to the rest of the date.
  const byMonth = (options) => patterns(options, 12, (month) => Date.UTC(2024, month, 15));
  const fromMonday = (weekday) => patterns({ weekday }, 7, (day) => Date.UTC(2024, 0, 1 + day));
  const separator = (type) => new Intl.NumberFormat(locale).formatToParts(1234567.5).find((part) => part.type === type)?.value ?? "";
  return {
    date: byMonth({ day: "numeric", month: "long", year: "numeric" }),
    short_date: byMonth({ day: "numeric", month: "short" }),
    month: byMonth({ month: "short", year: "numeric" }),
    weekday: fromMonday("long"),
    short_weekday: fromMonday("short"),
    group: separator("group"),
    decimal: separator("decimal"),
    percent: patternOf(new Intl.NumberFormat(locale, { style: "percent" }).format(0.15)),
    direction: (locale.getTextInfo?.() ?? locale.textInfo).direction,
  };
}

/** By tag, for every language that has a code of two letters. `{0}` is the day or the number, and `{1}` the year. */
export function languageFormats() {
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  return Object.fromEntries(Intl.DateTimeFormat.supportedLocalesOf([...codes, ...VARIANTS]).map((tag) => [tag, formatsOf(tag)]));
}
