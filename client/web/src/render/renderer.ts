// Draws one picture of the sea, back to front. Everything that a lost GL context takes with it is owned here.
import { fromHex } from "../art/colour.ts";
import { GRAIN_SIZE, stoneGrain, waterGrain } from "../art/grain.ts";
import { scenerySheet, SHEET_CELLS } from "../art/scenery.ts";
import { clamp, mix, ramp } from "../maths.ts";
import { RARITY_COLOURS, toneOf } from "../species.ts";
import { RARITIES, type Scene, type SpeciesLook } from "../stream/scene.ts";
import type { Batch } from "./batch.ts";
import type { Composition } from "./composition.ts";
import { LOOKS_BEFORE_ANIMALS, LOOKS_BEHIND_ANIMALS, tremor, type Look } from "./effects.ts";
import { lighting } from "./light.ts";
import { PLANES, SPECK_PIXELS } from "./school.ts";
import backdrop from "./shaders/backdrop.glsl";
import creature from "./shaders/creature.glsl";
import effect from "./shaders/effect.glsl";
import motes from "./shaders/motes.glsl";
import plant from "./shaders/plant.glsl";
import relief from "./shaders/relief.glsl";
import screen from "./shaders/screen.glsl";
import speck from "./shaders/speck.glsl";
import stone from "./shaders/stone.glsl";
import water from "./shaders/water.glsl";
import { cycleAt, type Accent, type Shot } from "./shot.ts";
import { Program, Stage, type Target } from "./stage.ts";
import { Wardrobe } from "./wardrobe.ts";

const SOURCES = {
  water: screen + water,
  backdrop: screen + backdrop,
  stone: screen + stone,
  relief,
  plant,
  creature,
  speck,
  motes,
};

const MOTES = { first: 0, count: 2400 };

export class Renderer {
  private readonly stage: Stage;
  private readonly wardrobe: Wardrobe;
  private readonly programs = new Map<string, Program>();
  private current?: Program;
  private scenery?: { texture: WebGLTexture; cell: number };
  private water?: Target;
  private relief?: Target;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly composition: Composition,
  ) {
    this.stage = new Stage(gl);
    this.wardrobe = new Wardrobe(this.stage);
    this.stage.loadGrain("waterGrain", GRAIN_SIZE, waterGrain());
    this.stage.loadGrain("stoneGrain", GRAIN_SIZE, stoneGrain());
    gl.enable(gl.BLEND);
  }

  draw(scene: Scene, shot: Shot, accents: readonly Accent[]): void {
    const { stage, gl } = this;
    const { seascape } = this.composition;
    this.prepare(scene, shot, accents);
    // Water and relief are smooth, so a fraction of the pixels serves.
    const [width, height] = [Math.ceil(gl.drawingBufferWidth / 2), Math.ceil(gl.drawingBufferHeight / 2)];
    this.water = stage.target(this.water, width, height);
    this.relief = stage.target(this.relief, width, height);
    stage.begin(this.water);
    this.cover("water");
    stage.begin(this.relief);
    stage.draw(this.program("relief"), seascape.relief);

    stage.begin();
    this.cover("backdrop", this.water.texture);
    this.drawPlants(seascape.behind, shot);
    if (seascape.relief.count > 0) this.cover("stone", this.relief.texture);
    this.drawEffects(LOOKS_BEHIND_ANIMALS);
    this.drawAnimals(scene, shot, 0);
    this.drawPlants(seascape.before, shot);
    this.drawPlants(seascape.food);
    this.drawAnimals(scene, shot, 1);
    this.drawAnimals(scene, shot, 2);
    stage.draw(this.program("motes"), MOTES);
    this.drawEffects(LOOKS_BEFORE_ANIMALS);
  }

  private prepare(scene: Scene, shot: Shot, accents: readonly Accent[]): void {
    this.composition.prepare(scene, shot, accents);
    this.stage.upload(this.composition.batches);
    this.wardrobe.beginPicture(shot.seconds);

    const { view, whole, sea } = shot;
    const light = lighting(scene);
    // prettier-ignore
    this.stage.setScene([
      view.x, view.y + tremor(scene, shot), view.width, view.height,
      whole.x + whole.width / 2, whole.y + whole.height / 2, whole.width, whole.height,
      sea.width, sea.height, cycleAt(scene.tick), view.width / this.gl.drawingBufferWidth,
      ...light.sunlight, scene.daylight,
      ...light.shallows, light.glimmer,
      ...light.midwater, shot.reducedMotion ? 0.3 : 1,
      ...light.abyss, 0,
    ]);
  }

  /** Compiles it on first use, and makes it current. */
  private program(name: keyof typeof SOURCES | Look): Program {
    let program = this.programs.get(name);
    if (!program) {
      const source =
        (SOURCES as Partial<Record<string, string>>)[name] ?? `#define LOOK_${name.toUpperCase()}\n${effect}`;
      program = new Program(this.gl, source);
      this.programs.set(name, program);
    }
    if (program !== this.current) this.current = program.use();
    return program;
  }

  private cover(name: keyof typeof SOURCES, picture?: WebGLTexture): void {
    this.program(name);
    this.stage.cover(picture);
  }

  private drawEffects(looks: readonly Look[]): void {
    for (const look of looks) {
      const batch = this.composition.effects.batches[look];
      if (batch.count > 0) this.stage.draw(this.program(look), batch);
    }
  }

  /** Without a shot, they are rigid. */
  private drawPlants(batch: Batch, shot?: Shot): void {
    if (batch.count === 0) return;
    const cell = this.gl.drawingBufferWidth > 480 ? 384 : 128;
    if (!this.scenery || this.scenery.cell < cell) {
      this.gl.deleteTexture(this.scenery?.texture ?? null);
      this.scenery = { texture: this.stage.loadPicture(scenerySheet(cell)), cell };
    }
    this.stage.bind("picture", this.scenery.texture);
    const segments = shot ? clamp(Math.round(2.5 / shot.pixel), 1, 6) : 1;
    this.stage.draw(this.program("plant").set("sheetCells", SHEET_CELLS, SHEET_CELLS), batch, segments);
  }

  private drawAnimals(scene: Scene, shot: Shot, plane: number): void {
    const present = scene.species.filter(
      (look): look is SpeciesLook => !!look && this.composition.school.batchOf(look.slot, plane).count > 0,
    );
    // There is less water between the eye and an animal seen from close by.
    const haze = PLANES[plane].haze * mix(0.35, 1, ramp(0.15, 0.5, shot.pixel));
    for (const look of present.sort((a, b) => a.length - b.length)) {
      this.drawSpecies(look, this.composition.school.batchOf(look.slot, plane), shot, haze);
    }
  }

  private drawSpecies(look: SpeciesLook, batch: Batch, shot: Shot, haze: number): void {
    const pixels = this.composition.school.drawnLength(look) / shot.pixel;
    const sharpness = (this.gl.drawingBufferWidth * shot.pixel) / shot.view.width;
    const costume = pixels < SPECK_PIXELS ? undefined : this.wardrobe.fit(look, pixels * sharpness);
    if (!costume) return this.stage.draw(this.program("speck").set("tone", ...toneOf(look), 1 - haze), batch);

    const { bounds, body } = costume.figure;
    const { sweep, undulation, pulse, flipper } = body.carriage;
    const program = this.program("creature")
      .set("bounds", bounds.x, bounds.y, bounds.width, bounds.height)
      .set("gait", sweep, undulation, pulse, flipper)
      .set("shoulder", ...body.shoulder)
      .set("finish", body.colours.silver, haze)
      .set("aura", ...fromHex(RARITY_COLOURS[RARITIES[look.rarity]]), look.rarity * 0.11);
    this.stage.bind("picture", costume.texture);
    this.stage.draw(program, batch, clamp(Math.round(pixels / 9), 2, 16));
  }
}
