// Each species' sheet, painted when it is first seen and again, finer, when the camera comes close.
import { Figure } from "../art/creature/figure.ts";
import { clamp } from "../maths.ts";
import type { SpeciesLook } from "../stream/scene.ts";
import type { Gpu } from "./gpu.ts";

export interface Sheet {
  readonly look: SpeciesLook;
  readonly figure: Figure;
  readonly texture: WebGLTexture;
  readonly detail: number;
}

export class SheetCache {
  private readonly bySlot: (Sheet | undefined)[] = [];
  private allowance = 0;

  /** Painting stops for a picture once it has taken `budget` milliseconds. */
  constructor(
    private readonly gpu: Gpu,
    private readonly budget: number,
  ) {}

  /** Where pictures come slowly anyway, more painting goes into each. */
  beginPicture(seconds: number): void {
    this.allowance = Math.max(this.budget, seconds * 400);
  }

  /** The sheet for animals that are `pixels` long, or the best there is for now. */
  sheetFor(look: SpeciesLook, pixels: number): Sheet | undefined {
    const old = this.bySlot[look.slot];
    const held = old?.look.id === look.id ? old : undefined;
    const detail = clamp(2 ** Math.ceil(Math.log2(pixels * 1.4)), 64, 1024);
    const fits = held?.look === look && held.detail >= detail && held.detail <= detail * 4;
    if (fits || this.allowance <= 0) return held;

    const start = performance.now();
    const figure = held?.look === look ? held.figure : new Figure(look);
    this.gpu.gl.deleteTexture(old?.texture ?? null);
    this.bySlot[look.slot] = { look, figure, detail, texture: this.gpu.loadPicture(figure.sheet(detail)) };
    this.allowance -= performance.now() - start;
    return this.bySlot[look.slot];
  }
}
