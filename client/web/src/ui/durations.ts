// Spans of the world's time, exact enough to tell the two ends of a short life apart.
import { age, text } from "../texts.ts";

export const SECOND = 60;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** So many ticks in their two largest units, such as "8h 12m". */
export function duration(ticks: number): string {
  return age(Math.max(SECOND, ticks), ticks < 2 * MINUTE ? SECOND : ticks < DAY ? MINUTE : HOUR);
}

export const timeAgo = (ticks: number): string => text("timeAgo", duration(ticks));
