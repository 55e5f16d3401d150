// The value of `director.events`, as the set of events that it allows.
import { lettersOf, plain } from "../../typed-values.ts";

/** The server has accepted the value, so it either lists events or takes some from all. */
export function readEventSet(value: string, all: readonly string[]): string[] {
  const takesAway = /^[\s,]*($|[*!-]|(all|except|but|without|not?)\b)/.test(plain(value));
  return all.filter((name) => lettersOf(value).includes(lettersOf(name)) !== takesAway);
}

/** The shorter of the two ways to say it, which always fits the 255 characters of a value. */
export function writeEventSet(allowed: readonly string[], all: readonly string[]): string {
  const barred = all.filter((name) => !allowed.includes(name));
  if (barred.length === 0) return "all";
  const [listing, excepting] = [allowed.join() || "none", `all except ${barred.join()}`];
  return listing.length < excepting.length ? listing : excepting;
}
