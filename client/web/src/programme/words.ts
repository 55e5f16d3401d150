// Entries of the programme in words. Their times are on the server's clock, whatever the browser's zone.
import type { ProgrammeEntry } from "../net/messages.ts";
import { baseOf } from "../offered-languages.ts";
import { founderName } from "../species-names.ts";
import { locales, text, word } from "../texts.ts";
import { SERVER_NAMES } from "../texts/server-names.ts";
import { lettersOf } from "../typed-values.ts";

export const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] as const;

const DAY_MS = 86400000;
const A_MONDAY = Date.UTC(2024, 0, 1);
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/** A show is counted down to from this many seconds before. */
const COUNTDOWN_SECONDS = 600;

/** A local time is held as if it were in UTC, which no zone then shifts. */
const momentOf = (local: string) => Date.parse(`${local}Z`);

/** The browser's own variety of the language comes first, since that decides between 15:00 and 3:00 PM. */
function format(moment: number, parts: Intl.DateTimeFormatOptions): string {
  const regional = navigator.languages.filter((tag) => baseOf(tag) === locales[0]);
  return new Intl.DateTimeFormat([...regional, ...locales], { ...parts, timeZone: "UTC" }).format(moment);
}

const timeOfDay = (moment: number) => format(moment, { hour: "numeric", minute: "2-digit", second: moment % 60000 ? "2-digit" : undefined });

/** From 0 for Monday. */
export const weekdayName = (day: number, weekday: "short" | "long" = "short"): string => format(A_MONDAY + day * DAY_MS, { weekday });

/** As the server prints them: `daily`, `mon-wed,sat`, `2027-05-01` or `every 24 Dec`. */
function daysInWords(days: string): string {
  const [, day, month] = /^every (\d+) (\w+)$/.exec(days.toLowerCase()) ?? [];
  if (MONTHS.includes(month)) return text("everyYear", format(Date.UTC(2024, MONTHS.indexOf(month), Number(day)), { day: "numeric", month: "long" }));
  if (/^\d{4}-\d\d-\d\d$/.test(days)) return format(momentOf(`${days}T00:00`), { dateStyle: "medium" });
  if (days === "daily") return text("everyDay");
  return WEEKDAYS.reduce((words, name, index) => words.replace(name.toUpperCase(), weekdayName(index)), days.toUpperCase().replaceAll("-", "–").replaceAll(",", ", "));
}

export function whenInWords({ when }: ProgrammeEntry): string {
  const [, days, times] = /^(.+) (\d\d:\d\d[\d:,]*)$/.exec(when) ?? [];
  return days ? `${daysInWords(days)} · ${times.split(",").map((time) => timeOfDay(momentOf(`2024-01-01T${time}`))).join(", ")}` : when;
}

export const nextInWords = (next: string): string =>
  `${format(momentOf(next), { weekday: "short", day: "numeric", month: "short" })}, ${timeOfDay(momentOf(next))}`;

/** An entry holds an event's or a food's name as it was typed. */
const wordAsTyped = (typed: string) => word(Object.keys(SERVER_NAMES).find((name) => lettersOf(name) === lettersOf(typed)) ?? typed);

/** Undefined for a command that is no show. */
export function showName({ name, args }: ProgrammeEntry): string | undefined {
  if (name === "feed") return text("showFeeding");
  if (name === "predator") return text("showHunters");
  if (name !== "event") return undefined;
  const event = wordAsTyped(String(args?.name));
  return event.slice(0, 1).toLocaleUpperCase(locales) + event.slice(1);
}

/** The food or the hunters, where the entry names them. */
export function showDetail({ name, args }: ProgrammeEntry): string {
  if (name === "feed" && args?.kind) return wordAsTyped(args.kind);
  return name === "predator" && typeof args?.species === "string" ? founderName(args.species) : "";
}

/** For a show that is so many seconds away. */
export function announcement(entry: ProgrammeEntry, seconds: number): string {
  const name = showName(entry) ?? "";
  if (seconds <= 0 || !entry.next) return text("showNow", name);
  const left = Math.ceil(seconds);
  if (left < COUNTDOWN_SECONDS) return text("showIn", name, format(left * 1000, { minute: "2-digit", second: "2-digit" }).replace(/^0/, ""));
  const moment = momentOf(entry.next);
  const days = Math.floor(moment / DAY_MS) - Math.floor((moment - seconds * 1000) / DAY_MS);
  if (days < 2) return text(days === 0 ? "showAt" : "showTomorrow", name, timeOfDay(moment));
  // A week from now has today's name.
  const date = days >= 7 && ({ day: "numeric", month: "long" } as const);
  return text("showOn", name, format(moment, { weekday: "long", ...date }), timeOfDay(moment));
}
