// How each species in the tree stands. The living are as the stream has them, as on cards: the history is as old as
// its last census.
import type { Appearance } from "../../art/creature/anatomy.ts";
import { appearanceOf, type Clip, type Species } from "../../net/answers.ts";
import { text } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";

export class Standings {
  /** What ended each extinct species, by id. */
  fates = new Map<number, string>();
  /** The births and ends that have been recorded, by species. */
  clips = new Map<number | null, Clip[]>();

  constructor(private readonly viewer: Viewer) {}

  populationOf({ id, population }: Species): number {
    const { scene } = this.viewer;
    const look = scene.species.find((known) => known?.id === id);
    return look ? scene.populations[look.slot] : population;
  }

  appearanceOf(species: Species): Appearance {
    return this.viewer.lookOf(species.id) ?? appearanceOf(species);
  }

  describe(species: Species): string {
    if (species.extinct_tick === null) return text("treeAlive", this.populationOf(species));
    return [text("treeExtinct"), this.fates.get(species.id)].filter(Boolean).join(" · ");
  }
}
