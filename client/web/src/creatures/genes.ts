// A creature's genes by name, as the commands `design`, `create` and `creature` take and give them.
import type { Appearance } from "../art/creature/anatomy.ts";
import { GENES } from "../stream/genes.ts";

export type GeneMap = Readonly<Record<string, number>>;

const DRAWN = GENES.map((name) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`));

export const appearanceOfGenes = (genes: GeneMap): Appearance => ({
  genes: DRAWN.map((name) => genes[name]),
  hue: genes.hue,
  saturation: genes.saturation,
});

/** From the drawn genes in the stream's order. */
export const namedGenes = (drawn: ArrayLike<number>): GeneMap => Object.fromEntries(DRAWN.map((name, at) => [name, drawn[at]]));

export const genesOfAppearance = ({ genes, hue, saturation }: Appearance): GeneMap => ({ ...namedGenes(genes), hue, saturation });

/** The root mean square of the differences in the drawn genes. */
export const geneDistance = (a: GeneMap, b: GeneMap): number =>
  Math.sqrt(DRAWN.reduce((sum, name) => sum + (a[name] - b[name]) ** 2, 0) / DRAWN.length);
