// Draws one picture of the sea, back to front. Everything that a lost GL context takes with it is owned here.
import { fromHex } from "../art/colour.ts";
import { GRAIN_SIZE, stoneGrain, waterGrain } from "../art/grain.ts";
import { scenerySheet, SHEET_CELLS } from "../art/scenery.ts";
import { clamp, mix, ramp } from "../maths.ts";
import { RARITY_COLOURS, toneOf } from "../species.ts";
import { RARITIES, type Scene, type SpeciesLook } from "../stream/scene.ts";
import type { Batch } from "./batch.ts";
import type { Composition } from "./composition.ts";
import { LOOKS_BEFORE_ANIMALS, LOOKS_BEHIND_ANIMALS, tremor, type EffectLook } from "./effects.ts";
import { lighting } from "./light.ts";
import { PLANES, SPECK_PIXELS } from "./animal-sprites.ts";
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
import { cycleAt, type Accent, type Viewport } from "./viewport.ts";
import { Program, Gpu, type Target } from "./gpu.ts";
import { SheetCache } from "./sheet-cache.ts";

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
  private readonly gpu: Gpu;
  private readonly sheets: SheetCache;
  private readonly programs = new Map<string, Program>();
  private current?: Program;
  private scenerySheet?: { texture: WebGLTexture; cell: number };
  private water?: Target;
  private relief?: Target;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly composition: Composition,
  ) {
    this.gpu = new Gpu(gl);
    this.sheets = new SheetCache(this.gpu);
    this.gpu.loadGrain("waterGrain", GRAIN_SIZE, waterGrain());
    this.gpu.loadGrain("stoneGrain", GRAIN_SIZE, stoneGrain());
    gl.enable(gl.BLEND);
  }

  draw(scene: Scene, viewport: Viewport, accents: readonly Accent[]): void {
    const { gpu, gl } = this;
    const { scenery } = this.composition;
    this.prepare(scene, viewport, accents);
    // Water and relief are smooth, so a fraction of the pixels serves.
    const [width, height] = [Math.ceil(gl.drawingBufferWidth / 2), Math.ceil(gl.drawingBufferHeight / 2)];
    this.water = gpu.target(this.water, width, height);
    this.relief = gpu.target(this.relief, width, height);
    gpu.begin(this.water);
    this.cover("water");
    gpu.begin(this.relief);
    gpu.draw(this.program("relief"), scenery.relief);

    gpu.begin();
    this.cover("backdrop", this.water.texture);
    this.drawPlants(scenery.behind, viewport);
    if (scenery.relief.count > 0) this.cover("stone", this.relief.texture);
    this.drawEffects(LOOKS_BEHIND_ANIMALS);
    this.drawAnimals(scene, viewport, 0);
    this.drawPlants(scenery.before, viewport);
    this.drawPlants(scenery.food);
    this.drawAnimals(scene, viewport, 1);
    this.drawAnimals(scene, viewport, 2);
    gpu.draw(this.program("motes"), MOTES);
    this.drawEffects(LOOKS_BEFORE_ANIMALS);
  }

  private prepare(scene: Scene, viewport: Viewport, accents: readonly Accent[]): void {
    this.composition.prepare(scene, viewport, accents);
    this.gpu.upload(this.composition.batches);
    this.sheets.beginPicture(viewport.seconds);

    const { view, whole, sea } = viewport;
    const light = lighting(scene);
    // prettier-ignore
    this.gpu.setScene([
      view.x, view.y + tremor(scene, viewport), view.width, view.height,
      whole.x + whole.width / 2, whole.y + whole.height / 2, whole.width, whole.height,
      sea.width, sea.height, cycleAt(scene.tick), view.width / this.gl.drawingBufferWidth,
      ...light.sunlight, scene.daylight,
      ...light.shallows, light.glimmer,
      ...light.midwater, viewport.reducedMotion ? 0.3 : 1,
      ...light.abyss, 0,
    ]);
  }

  /** Compiles it on first use, and makes it current. */
  private program(name: keyof typeof SOURCES | EffectLook): Program {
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
    this.gpu.cover(picture);
  }

  private drawEffects(looks: readonly EffectLook[]): void {
    for (const look of looks) {
      const batch = this.composition.effects.batches[look];
      if (batch.count > 0) this.gpu.draw(this.program(look), batch);
    }
  }

  /** Without a viewport, they are rigid. */
  private drawPlants(batch: Batch, viewport?: Viewport): void {
    if (batch.count === 0) return;
    const cell = this.gl.drawingBufferWidth > 480 ? 384 : 128;
    if (!this.scenerySheet || this.scenerySheet.cell < cell) {
      this.gl.deleteTexture(this.scenerySheet?.texture ?? null);
      this.scenerySheet = { texture: this.gpu.loadPicture(scenerySheet(cell)), cell };
    }
    this.gpu.bind("picture", this.scenerySheet.texture);
    const segments = viewport ? clamp(Math.round(2.5 / viewport.pixel), 1, 6) : 1;
    this.gpu.draw(this.program("plant").set("sheetCells", SHEET_CELLS, SHEET_CELLS), batch, segments);
  }

  private drawAnimals(scene: Scene, viewport: Viewport, plane: number): void {
    const present = scene.species.filter(
      (look): look is SpeciesLook => !!look && this.composition.animals.batchOf(look.slot, plane).count > 0,
    );
    // There is less water between the eye and an animal seen from close by.
    const haze = PLANES[plane].haze * mix(0.35, 1, ramp(0.15, 0.5, viewport.pixel));
    for (const look of present.sort((a, b) => a.length - b.length)) {
      this.drawSpecies(look, this.composition.animals.batchOf(look.slot, plane), viewport, haze);
    }
  }

  private drawSpecies(look: SpeciesLook, batch: Batch, viewport: Viewport, haze: number): void {
    const pixels = this.composition.animals.drawnLength(look) / viewport.pixel;
    const sharpness = (this.gl.drawingBufferWidth * viewport.pixel) / viewport.view.width;
    const sheet = pixels < SPECK_PIXELS ? undefined : this.sheets.sheetFor(look, pixels * sharpness);
    if (!sheet) return this.gpu.draw(this.program("speck").set("tone", ...toneOf(look), 1 - haze), batch);

    const { bounds, body } = sheet.figure;
    const { sweep, undulation, pulse, flipper } = body.gait;
    const program = this.program("creature")
      .set("bounds", bounds.x, bounds.y, bounds.width, bounds.height)
      .set("gait", sweep, undulation, pulse, flipper)
      .set("shoulder", ...body.shoulder)
      .set("finish", body.colours.silver, haze)
      .set("aura", ...fromHex(RARITY_COLOURS[RARITIES[look.rarity]]), look.rarity * 0.11);
    this.gpu.bind("picture", sheet.texture);
    this.gpu.draw(program, batch, clamp(Math.round(pixels / 9), 2, 16));
  }
}
