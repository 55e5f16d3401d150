// Draws one picture of the sea, back to front. Everything that a lost GL context takes with it is owned here.
import { GRAIN_SIZE, stoneGrain, waterGrain } from "../art/grain.ts";
import type { Blooms, Scene } from "../stream/scene.ts";
import { AnimalPainter } from "./animal-painter.ts";
import type { Composition } from "./composition.ts";
import { LOOKS_BEFORE_ANIMALS, LOOKS_BEHIND_ANIMALS, LOOKS_BEHIND_GROUND, tremor, type EffectLook } from "./effects.ts";
import { Gpu, type Target } from "./gpu.ts";
import { lighting, plumbOf } from "./light.ts";
import { Programs, type ProgramName } from "./programs.ts";
import { SceneryPainter } from "./scenery-painter.ts";
import { SheetCache } from "./sheet-cache.ts";
import { cycleAt, type Accent, type Viewport } from "./viewport.ts";

const MOTES = { first: 0, count: 9000 };
const NO_BLOOMS: Blooms = { columns: 1, rows: 1, plankton: new Uint8Array(1), krill: new Uint8Array(1) };

export class Renderer {
  private readonly gpu: Gpu;
  private readonly programs: Programs;
  private readonly sheets: SheetCache;
  private readonly scenery: SceneryPainter;
  private readonly animals: AnimalPainter;
  private readonly targets: Partial<Record<"water" | "relief" | "crowd", Target>> = {};
  private blooms?: Blooms;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly composition: Composition,
    paintingMs = 6,
  ) {
    this.gpu = new Gpu(gl);
    this.programs = new Programs(gl);
    this.scenery = new SceneryPainter(this.gpu, this.programs, composition.scenery);
    this.sheets = new SheetCache(this.gpu, paintingMs);
    this.animals = new AnimalPainter(this.gpu, this.programs, composition.animals, this.sheets);
    this.gpu.loadGrain("waterGrain", GRAIN_SIZE, waterGrain());
    this.gpu.loadGrain("stoneGrain", GRAIN_SIZE, stoneGrain());
    gl.enable(gl.BLEND);
  }

  draw(scene: Scene, viewport: Viewport, accents: readonly Accent[]): void {
    const { gpu, programs, scenery, animals } = this;
    const sprites = this.composition.scenery;
    this.prepare(scene, viewport, accents);
    const landless = Number(!sprites.landscape);

    // These are smooth, so a fraction of the pixels serves.
    const water = this.begin("water", 2);
    programs.use("water").set("landless", landless);
    gpu.cover();
    if (!landless) scenery.drawRidges(viewport);
    this.cover("beams");
    const relief = this.begin("relief", 2);
    gpu.draw(programs.use("relief"), sprites.relief);
    const crowd = this.begin("crowd", 4);
    animals.drawCrowd(scene);

    gpu.begin();
    gpu.bind("crowd", crowd);
    this.cover("backdrop", water);
    this.cover("shoals");
    scenery.drawStand(sprites.behind, viewport);
    if (sprites.relief.count > 0) {
      programs.use("stone").set("landless", landless);
      gpu.cover(relief);
    }
    this.drawEffects(LOOKS_BEHIND_GROUND);
    if (!landless) scenery.drawGround(viewport);
    this.drawEffects(LOOKS_BEHIND_ANIMALS);
    animals.drawPlane(scene, viewport, 0);
    scenery.drawStand(sprites.before, viewport);
    scenery.drawPictures(sprites.food);
    animals.drawPlane(scene, viewport, 1);
    animals.drawPlane(scene, viewport, 2);
    gpu.draw(programs.use("motes"), MOTES);
    this.drawEffects(LOOKS_BEFORE_ANIMALS);
  }

  private prepare(scene: Scene, viewport: Viewport, accents: readonly Accent[]): void {
    this.composition.prepare(scene, viewport, accents);
    this.gpu.upload(this.composition.batches);
    this.loadBlooms(scene.blooms ?? NO_BLOOMS);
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
      ...light.abyss, plumbOf(sea.height, !this.composition.scenery.landscape),
    ]);
  }

  private loadBlooms(blooms: Blooms): void {
    if (blooms === this.blooms) return;
    const { columns, plankton, krill } = (this.blooms = blooms);
    const cells = new Uint8Array(plankton.length * 4);
    for (let cell = 0; cell < plankton.length; cell++) {
      cells[cell * 4] = plankton[cell];
      cells[cell * 4 + 1] = krill[cell];
    }
    this.gpu.loadTable("blooms", columns, cells);
  }

  /** Draws from now on to a picture that is `shrink` times smaller than the screen, and gives it. */
  private begin(name: keyof Renderer["targets"], shrink: number): WebGLTexture {
    const { gl, gpu, targets } = this;
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight].map((side) => Math.ceil(side / shrink));
    const target = (targets[name] = gpu.target(targets[name], width, height));
    gpu.begin(target);
    return target.texture;
  }

  private cover(name: ProgramName, picture?: WebGLTexture): void {
    this.programs.use(name);
    this.gpu.cover(picture);
  }

  private drawEffects(looks: readonly EffectLook[]): void {
    for (const look of looks) {
      const batch = this.composition.effects.batches[look];
      if (batch.count > 0) this.gpu.draw(this.programs.use(look), batch);
    }
  }
}
