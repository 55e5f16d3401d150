// How large the food web's knots can be, and how many stand abreast in each guild, for all of it to be in view.
import type { Web } from "./web.ts";

/** CSS pixels, as in food-web.css. A knot's picture is this share of its width high. */
const KNOT = { most: 132, least: 64, picture: 0.56, name: 22 };
const GUILD = { padding: 10, gap: 8 };
const LEVEL = { label: 56, gap: 12, stagger: 2 };

export interface Fit {
  readonly knot: number;
  /** For each guild. */
  readonly columns: readonly number[];
}

/** Where nothing fits, the smallest knots fill the width, and the web scrolls. */
export function fitWeb({ levels, guilds }: Web, width: number, height: number): Fit {
  const columnsFor = (rows: number) => guilds.map(({ species }) => Math.max(1, Math.ceil(species.length / rows)));
  const tallest = Math.max(1, ...guilds.map(({ species }) => species.length));
  for (let knot = KNOT.most; knot >= KNOT.least; knot -= 2) {
    const row = knot * KNOT.picture + KNOT.name;
    const abreast = Math.max(1, Math.floor((width - 2 * LEVEL.label) / knot) - LEVEL.stagger);
    const hunters = levels.reduce((sum, { species }) => sum + Math.ceil(species.length / abreast) * row + LEVEL.gap, 0);
    // The foods take a row.
    const room = Math.floor((height - hunters - GUILD.padding - LEVEL.gap) / row) - 1;
    for (let rows = 1; rows <= Math.min(room, tallest); rows++) {
      const needed = columnsFor(rows).reduce((sum, columns) => sum + columns * knot + GUILD.padding + GUILD.gap, 0);
      if (needed <= width) return { knot, columns: columnsFor(rows) };
    }
  }
  const abreast = Math.max(1, Math.floor((width - GUILD.padding) / KNOT.least));
  return { knot: KNOT.least, columns: columnsFor(2).map((columns) => Math.min(columns, abreast)) };
}
