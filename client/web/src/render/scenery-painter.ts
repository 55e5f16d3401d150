// Draws the land and what grows on it.
import { KELP_REPEAT, kelpStrip } from "../art/kelp.ts";
import { scenerySheet, SHEET_CELLS } from "../art/scenery.ts";
import { clamp } from "../maths.ts";
import type { Batch } from "./batch.ts";
import { stretchAt } from "./flora.ts";
import type { Gpu, Program } from "./gpu.ts";
import { LEDGES, OUTLINE_POINTS, RIDGES, type Landscape } from "./landscape.ts";
import type { Stand } from "./planting.ts";
import type { Programs } from "./programs.ts";
import type { ScenerySprites } from "./scenery-sprites.ts";
import type { Viewport } from "./viewport.ts";

/** Where the animals are. Haze there is the water's colour, darkened by `shade`. */
const AT_HAND = { range: 0, shade: 0.32 };

export class SceneryPainter {
  private pictures?: { sheet: WebGLTexture; kelp: WebGLTexture; cell: number };
  private loaded?: Landscape;

  constructor(
    private readonly gpu: Gpu,
    private readonly programs: Programs,
    private readonly sprites: ScenerySprites,
  ) {}

  drawRidges(viewport: Viewport): void {
    RIDGES.forEach((ridge, index) => {
      this.drawStand(this.sprites.far[index], viewport, ridge);
      this.fill(this.programs.use("ridge").set("distant", ridge.range, ridge.shade), index, ridge.range, viewport);
    });
  }

  drawGround(viewport: Viewport): void {
    const scale = this.sprites.landscape?.scale ?? 0;
    LEDGES.forEach((drop, index) =>
      this.fill(this.programs.use("ground").set("drop", drop * scale), RIDGES.length + index, 0, viewport),
    );
  }

  drawStand({ kelp, plants }: Stand, { pixel }: Viewport, { range, shade }: typeof AT_HAND = AT_HAND): void {
    if (kelp.count > 0) {
      this.gpu.bind("picture", this.painted().kelp);
      const program = this.programs.use("kelp").set("distant", range, shade).set("repeat", KELP_REPEAT);
      this.gpu.draw(program, kelp, clamp(Math.round(60 / pixel), 10, 32));
    }
    this.drawPictures(plants, range > 0 ? 1 : clamp(Math.round(2.5 / pixel), 1, 6), range, shade);
  }

  /** With one segment, they are rigid. */
  drawPictures(batch: Batch, segments = 1, range = 0, shade = 0): void {
    if (batch.count === 0) return;
    this.gpu.bind("picture", this.painted().sheet);
    const program = this.programs.use("plant").set("distant", range, shade).set("sheetCells", SHEET_CELLS, SHEET_CELLS);
    this.gpu.draw(program, batch, segments);
  }

  private painted(): NonNullable<SceneryPainter["pictures"]> {
    const { gpu } = this;
    const cell = gpu.gl.drawingBufferWidth > 480 ? 384 : 96;
    if (this.pictures && this.pictures.cell >= cell) return this.pictures;
    gpu.gl.deleteTexture(this.pictures?.sheet ?? null);
    gpu.gl.deleteTexture(this.pictures?.kelp ?? null);
    return (this.pictures = { sheet: gpu.loadPicture(scenerySheet(cell)), kelp: gpu.loadPicture(kelpStrip(cell), true), cell });
  }

  /** Fills the part of an outline that is in view. */
  private fill(program: Program, outline: number, range: number, { view, whole }: Viewport): void {
    const { landscape } = this.sprites;
    if (!landscape) return;
    if (landscape !== this.loaded) this.gpu.loadTable("land", OUTLINE_POINTS, (this.loaded = landscape).table());
    const [left, right] = stretchAt(range, view, whole).map((x) => Math.floor(x / landscape.step));
    program.setWhole("outline", outline);
    program.setWhole("firstPoint", left);
    this.gpu.strip(right - left + 1);
  }
}
