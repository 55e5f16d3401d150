// The lineages that share the sea in the time in view: the colour of each, and which species belong to it.
import { fromHex, type Rgb } from "../../art/colour.ts";
import type { Answers, Lineage, TreeSpecies } from "../../net/answers.ts";

/** Their species' own colours would not do: relatives are alike, and change. */
const PALETTE = [0x5cc8e8, 0xf2b25c, 0xe583b4, 0x86d68a, 0xa594f5, 0xf08a6c, 0xdfe07a, 0x4fb5a5].map(fromHex);
export const MOST_LINEAGES = PALETTE.length;
export const UNLISTED: Rgb = [0.36, 0.45, 0.53];

export class Lineages {
  answer: Answers["lineages"] = { ticks: [], total: [], lineages: [] };
  /** By the id of its first species. One keeps its colour for as long as it is listed. */
  private colours = new Map<number, Rgb>();
  /** The id of each species' lineage. */
  private members = new Map<number, number>();

  /** `anchored` says that the tree holds every lineage's first species, so that no anchor leads past one. */
  replace(answer: Answers["lineages"], tree: readonly TreeSpecies[], anchored: boolean): void {
    const { lineages } = answer;
    const free = PALETTE.filter((colour) => !lineages.some(({ id }) => this.colours.get(id) === colour));
    this.answer = answer;
    this.colours = new Map(lineages.map(({ id }) => [id, this.colours.get(id) ?? free.shift() ?? UNLISTED]));
    this.members = new Map(lineages.flatMap(({ id, living }) => [id, ...living].map((member) => [member, id])));
    // A parent's id is less than its child's.
    for (const { id, parent_a: parent, anchor } of [...tree].sort((a, b) => a.id - b.id)) {
      const lineage = this.members.get(id) ?? this.members.get((anchored ? anchor : parent) ?? 0);
      if (lineage) this.members.set(id, lineage);
    }
  }

  colourOf(species: number): Rgb {
    return this.colours.get(this.members.get(species) ?? 0) ?? UNLISTED;
  }

  /** Of all animals at a sample, by default the last. */
  shareOf({ population }: Lineage, sample = population.length - 1): number {
    return population[sample] / this.answer.total[sample] || 0;
  }
}
