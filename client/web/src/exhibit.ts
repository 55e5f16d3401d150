// What a curator has put in place of Shoal's own name, colour and words.
import type { Exhibit } from "./net/answers.ts";

/** Until the server has told of one, there is none. */
export let exhibit: Exhibit = { title: null, logo: null, accent: null, language: null, fallback: "en", languages: {} };
/** Grows whenever the exhibit changes. */
export let edition = 0;

/** Returns whether it differs from the one before. */
export function adoptExhibit(latest: Exhibit): boolean {
  if (JSON.stringify(latest) === JSON.stringify(exhibit)) return false;
  exhibit = latest;
  edition++;
  return true;
}
