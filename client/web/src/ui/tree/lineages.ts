// The lineages that share the sea in the time in view, and the colour of each.
import { fromHex, type Rgb } from "../../art/colour.ts";
import type { Lineage, LineageCensus } from "../../net/answers.ts";

/** Their species' own colours would not do: relatives are alike, and change. */
const PALETTE = [0x5cc8e8, 0xf2b25c, 0xe583b4, 0x86d68a, 0xa594f5, 0xf08a6c, 0xdfe07a, 0x4fb5a5].map(fromHex);
export const MOST_LINEAGES = PALETTE.length;
export const UNLISTED: Rgb = [0.36, 0.45, 0.53];

export class Lineages {
  answer: LineageCensus = { ticks: [], total: [], lineages: [] };
  /** By the id of its first species. One keeps its colour for as long as it is listed. */
  private colours = new Map<number, Rgb>();

  replace(answer: LineageCensus): void {
    const { lineages } = answer;
    const free = PALETTE.filter((colour) => !lineages.some(({ id }) => this.colours.get(id) === colour));
    this.answer = answer;
    this.colours = new Map(lineages.map(({ id }) => [id, this.colours.get(id) ?? free.shift() ?? UNLISTED]));
  }

  colourOf(lineage: number | null): Rgb {
    return this.colours.get(lineage ?? 0) ?? UNLISTED;
  }

  /** Of all animals at a sample, by default the last. */
  shareOf({ population }: Lineage, sample = population.length - 1): number {
    return population[sample] / this.answer.total[sample] || 0;
  }
}
