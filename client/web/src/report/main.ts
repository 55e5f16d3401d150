// The one script of `shoal report`: it puts the page's own portraits in place of the plain sketches.
import "./report.css";
import type { Appearance } from "../art/creature/anatomy.ts";
import { portrait } from "../art/creature/figure.ts";

/** In pixels, and enough for paper. */
const [CARD_WIDTH, THUMBNAIL_WIDTH] = [400, 160];
const ASPECT = 1.6;

// All at once, so that the report is whole before anything can print it.
for (const frame of document.querySelectorAll<HTMLElement>("[data-appearance]")) {
  const width = frame.closest(".lineages") ? THUMBNAIL_WIDTH : CARD_WIDTH;
  frame.replaceChildren(portrait(JSON.parse(frame.dataset.appearance ?? "") as Appearance, width, width / ASPECT));
}
