// All the sprites of one picture. It knows nothing of GL, and outlasts a lost context.
import { contains } from "../maths.ts";
import { RARITY_COLOURS } from "../species.ts";
import { MOODS, RARITIES, SPECIES_SLOTS, type Scene } from "../stream/scene.ts";
import type { Batch } from "./batch.ts";
import { Effects } from "./effects.ts";
import { AnimalSprites, SPECK_PIXELS } from "./animal-sprites.ts";
import { ScenerySprites } from "./scenery-sprites.ts";
import type { Accent, Viewport } from "./viewport.ts";

const FRENZY = MOODS.indexOf("frenzy");
const EPIC = RARITIES.indexOf("epic");

export class Composition {
  readonly animals: AnimalSprites;
  readonly effects = new Effects();
  readonly scenery = new ScenerySprites(this.effects);
  readonly batches: readonly Batch[];
  private readonly rarities = new Uint8Array(SPECIES_SLOTS);

  constructor(onWall = false) {
    this.animals = new AnimalSprites(onWall);
    this.batches = [...this.animals.batches, this.animals.boxes, ...this.scenery.batches, ...Object.values(this.effects.batches)];
  }

  prepare(scene: Scene, viewport: Viewport, accents: readonly Accent[]): void {
    for (const batch of this.batches) batch.count = 0;
    this.animals.prepare(scene, viewport);
    this.scenery.prepare(scene, viewport);
    this.addHalos(scene, viewport);
    for (const event of scene.events) this.effects.addEvent(event, scene.tick, viewport);
    for (const accent of accents) this.effects.add(accent.look, accent);
  }

  /** A frenzied hunter burns red, and the rarest species carry a light of their rarity's colour. */
  private addHalos({ animals, species }: Scene, { view, pixel }: Viewport): void {
    const { rows, x, y, alpha, slot, length, mood } = animals;
    const { rarities } = this;
    species.forEach((look, index) => (rarities[index] = look?.rarity ?? 0));
    for (let row = 0; row < rows; row++) {
      const rarity = rarities[slot[row]];
      const frenzied = mood[row] === FRENZY;
      if (!frenzied && (rarity < EPIC || length[row] < pixel * SPECK_PIXELS)) continue;
      if (alpha[row] === 0 || !contains(view, x[row], y[row], length[row] * 2)) continue;
      const colour = frenzied ? 0xff3020 : RARITY_COLOURS[RARITIES[rarity]];
      this.effects.add("halo", {
        x: x[row],
        y: y[row],
        radius: length[row] + pixel * 5,
        colour,
        strength: alpha[row] * (frenzied ? 0.5 : 0.16),
      });
    }
  }
}
