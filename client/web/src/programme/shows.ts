// The shows that the server has announced, and how far off they are now.
import type { Point, Rect } from "../maths.ts";
import type { ProgrammeEntry } from "../net/messages.ts";
import { readNumber } from "../typed-values.ts";

export interface Show {
  readonly entry: ProgrammeEntry;
  /** Negative once it has begun. */
  readonly seconds: number;
}

/** A show is said to be on for this long. */
const SHOW_SECONDS = 25;
/** One that leaves the list this near its time has fired, and was not removed. */
const SLACK_SECONDS = 2;

/** Undefined if the sea is to choose. */
export function placeOfShow({ entry: { args } }: Show, sea: Pick<Rect, "width" | "height">): Point | undefined {
  const along = (typed: string | number | undefined, whole: number) => readNumber(String(typed), [[/^%$/, whole / 100]]);
  const [x, y] = [along(args?.x, sea.width), along(args?.y, sea.height)];
  return x === undefined || y === undefined ? undefined : { x, y };
}

export class Shows {
  private listed: { entry: ProgrammeEntry; dueAt: number }[] = [];

  /** The soonest first, after any that has just begun. */
  get coming(): Show[] {
    const now = performance.now();
    return this.listed.map(({ entry, dueAt }) => ({ entry, seconds: (dueAt - now) / 1000 })).filter(({ seconds }) => seconds > -SHOW_SECONDS);
  }

  /** `now` is when the list came. */
  take(entries: readonly ProgrammeEntry[], now: number): void {
    const isListed = ({ id, next }: ProgrammeEntry) => entries.some((other) => other.id === id && other.next === next);
    const hasFailed = ({ id }: ProgrammeEntry) => entries.some((other) => other.id === id && other.refusal);
    const begun = this.listed
      .filter(({ entry, dueAt }) => dueAt < now + SLACK_SECONDS * 1000 && dueAt > now - SHOW_SECONDS * 1000 && !isListed(entry) && !hasFailed(entry))
      .map(({ entry, dueAt }) => ({ entry, dueAt: Math.min(dueAt, now) }));
    this.listed = [...begun, ...entries.map((entry) => ({ entry, dueAt: now + (entry.in_seconds ?? 0) * 1000 }))];
  }
}
