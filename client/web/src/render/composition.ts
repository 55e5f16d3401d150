// All the sprites of one picture. It knows nothing of GL, and outlasts a lost context.
import { contains } from "../maths.ts";
import { RARITY_COLOURS } from "../species.ts";
import { MOODS, RARITIES, SPECIES_SLOTS, type Scene } from "../stream/scene.ts";
import { Effects } from "./effects.ts";
import { School, SPECK_PIXELS } from "./school.ts";
import { Seascape } from "./seascape.ts";
import type { Accent, Shot } from "./shot.ts";

const FRENZY = MOODS.indexOf("frenzy");
const EPIC = RARITIES.indexOf("epic");

export class Composition {
  readonly school = new School();
  readonly effects = new Effects();
  readonly seascape = new Seascape(this.effects);
  readonly batches = [...this.school.batches, ...this.seascape.batches, ...Object.values(this.effects.batches)];
  private readonly rarities = new Uint8Array(SPECIES_SLOTS);

  prepare(scene: Scene, shot: Shot, accents: readonly Accent[]): void {
    for (const batch of this.batches) batch.count = 0;
    this.school.prepare(scene, shot);
    this.seascape.prepare(scene, shot);
    this.addHalos(scene, shot);
    for (const event of scene.events) this.effects.addEvent(event, scene.tick, shot);
    for (const accent of accents) this.effects.add(accent.look, accent);
  }

  /** A frenzied hunter burns red, and the rarest species carry a light of their rarity's colour. */
  private addHalos({ animals, species }: Scene, { view, pixel }: Shot): void {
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
