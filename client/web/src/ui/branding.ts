// Puts the exhibit's title, logo and colour on a page.
import { css, fromHex, legibleOn } from "../art/colour.ts";
import { adoptExhibit, exhibit } from "../exhibit.ts";
import type { Exhibit } from "../net/answers.ts";
import { request } from "../net/api.ts";
import { exhibitTitle, PLAIN_TITLE } from "../texts.ts";
import { element, type Child } from "./dom.ts";

/** The lightest of the panels that the accent is written on. */
const PANEL = fromHex(0x1d4062);
/** After this long, a page starts without its exhibit. */
const PATIENCE_MS = 4000;
/** A title of more letters is set smaller. */
const LONG_TITLE = 24;

/** Returns whether anything has changed. */
export function showExhibit(latest: Exhibit): boolean {
  const accent = latest.accent && legibleOn(PANEL, fromHex(parseInt(latest.accent.slice(1), 16)));
  document.documentElement.style.setProperty("--accent", accent && css(accent));
  return adoptExhibit(latest);
}

/** Resolves to whether the server has answered. */
export async function loadExhibit(): Promise<boolean> {
  const attempt = new AbortController();
  const overdue = setTimeout(() => attempt.abort(), PATIENCE_MS);
  try {
    showExhibit(await request("exhibit", {}, attempt.signal));
    return true;
  } catch {
    return false;
  } finally {
    clearTimeout(overdue);
  }
}

export const isBranded = (): boolean => exhibit.logo !== null || exhibitTitle() !== PLAIN_TITLE;

/** In an <img>, a picture can run no script. Its path is made relative, for a sea under a prefix. */
export function logo(): Child {
  if (!exhibit.logo) return false;
  const picture = element("img", { className: "logo", alt: "", src: `.${exhibit.logo}`, draggable: false });
  picture.onerror = () => picture.remove();
  return picture;
}

export const title = (tag: "h1" | "span"): HTMLElement =>
  element(tag, { className: exhibitTitle().length > LONG_TITLE ? "long" : "" }, exhibitTitle());
