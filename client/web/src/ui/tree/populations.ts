// The numbers of the living come from the stream, as on cards: the history's are as old as its last census.
import type { Species } from "../../net/answers.ts";
import type { Scene } from "../../stream/scene.ts";
import { text } from "../../texts.ts";

export class Populations {
  constructor(private readonly scene: Scene) {}

  of({ id, population }: Species): number {
    const look = this.scene.species.find((known) => known?.id === id);
    return look ? this.scene.populations[look.slot] : population;
  }

  describe(species: Species): string {
    return species.extinct_tick === null ? text("treeAlive", this.of(species)) : text("treeExtinct");
  }
}
