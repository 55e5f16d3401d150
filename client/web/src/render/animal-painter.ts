// Draws animals: singly, and as the crowd from which a shoal's body is made.
import { fromHex } from "../art/colour.ts";
import { clamp, mix, ramp } from "../maths.ts";
import { RARITY_COLOURS, toneOf } from "../species.ts";
import { RARITIES, type Scene, type SpeciesLook } from "../stream/scene.ts";
import { PLANES, SPECK_PIXELS, type AnimalSprites } from "./animal-sprites.ts";
import type { Batch } from "./batch.ts";
import type { Gpu } from "./gpu.ts";
import type { Programs } from "./programs.ts";
import type { SheetCache } from "./sheet-cache.ts";
import type { Viewport } from "./viewport.ts";

export class AnimalPainter {
  constructor(
    private readonly gpu: Gpu,
    private readonly programs: Programs,
    private readonly sprites: AnimalSprites,
    private readonly sheets: SheetCache,
  ) {}

  drawCrowd(scene: Scene): void {
    const { gpu, programs, sprites } = this;
    gpu.draw(programs.use("clusters"), sprites.boxes);
    for (const look of scene.species) {
      if (!look || !sprites.formsBody[look.slot]) continue;
      for (let plane = 0; plane < PLANES.length; plane++) {
        const batch = sprites.batchOf(look.slot, plane);
        const specks = sprites.specks.get(batch) ?? 0;
        if (batch.count === specks) continue;
        const { gait, colours } = sprites.bodies[look.slot];
        const program = programs.use("crowd").set("kind", gait.pitch, gait.lean, colours.glow);
        gpu.draw(program, { first: batch.first + specks, count: batch.count - specks });
      }
    }
  }

  drawPlane(scene: Scene, viewport: Viewport, plane: number): void {
    const present = scene.species.filter(
      (look): look is SpeciesLook => !!look && this.sprites.batchOf(look.slot, plane).count > 0,
    );
    // There is less water between the eye and an animal seen from close by.
    const haze = PLANES[plane].haze * mix(0.35, 1, ramp(0.15, 0.5, viewport.pixel));
    for (const look of present.sort((a, b) => a.length - b.length)) {
      this.drawSpecies(look, this.sprites.batchOf(look.slot, plane), viewport, haze);
    }
  }

  private drawSpecies(look: SpeciesLook, batch: Batch, viewport: Viewport, haze: number): void {
    const pixels = this.sprites.drawnLength(look) / viewport.pixel;
    const sharpness = (this.gpu.gl.drawingBufferWidth * viewport.pixel) / viewport.view.width;
    const sheet = pixels < SPECK_PIXELS ? undefined : this.sheets.sheetFor(look, pixels * sharpness);
    if (!sheet) return this.drawSpecks(look, batch, haze);

    const { bounds, body } = sheet.figure;
    const { sweep, undulation, pulse, flipper } = body.gait;
    const program = this.programs.use("creature")
      .set("bounds", bounds.x, bounds.y, bounds.width, bounds.height)
      .set("gait", sweep, undulation, pulse, flipper)
      .set("shoulder", ...body.shoulder)
      .set("finish", body.colours.silver, haze)
      .set("aura", ...fromHex(RARITY_COLOURS[RARITIES[look.rarity]]), look.rarity * 0.11);
    this.gpu.bind("picture", sheet.texture);
    this.gpu.draw(program, batch, clamp(Math.round(pixels / 9), 2, 16));
  }

  private drawSpecks(look: SpeciesLook, batch: Batch, haze: number): void {
    const { lamp, glow } = this.sprites.bodies[look.slot].colours;
    const program = this.programs
      .use("speck")
      .set("tone", ...toneOf(look), 1 - haze)
      .set("lamp", ...lamp.map((channel) => channel * glow), Number(this.sprites.formsBody[look.slot]));
    this.gpu.draw(program, batch);
  }
}
