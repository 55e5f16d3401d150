// Each species' sheet, painted when it is first seen and again, finer, when the camera comes close.
import { Figure } from "../art/creature/figure.ts";
import { clamp } from "../maths.ts";
import type { SpeciesLook } from "../stream/scene.ts";
import type { Stage } from "./stage.ts";

export interface Costume {
  readonly look: SpeciesLook;
  readonly figure: Figure;
  readonly texture: WebGLTexture;
  readonly detail: number;
}

/** Painting stops for this picture once it has taken so many milliseconds. */
const PAINTING_BUDGET = 6;

export class Wardrobe {
  private readonly costumes: (Costume | undefined)[] = [];
  private allowance = 0;

  constructor(private readonly stage: Stage) {}

  /** Where pictures come slowly anyway, more painting goes into each. */
  beginPicture(seconds: number): void {
    this.allowance = Math.max(PAINTING_BUDGET, seconds * 400);
  }

  /** The costume for animals that are `pixels` long, or the best there is for now. */
  fit(look: SpeciesLook, pixels: number): Costume | undefined {
    const old = this.costumes[look.slot];
    const worn = old?.look.id === look.id ? old : undefined;
    const detail = clamp(2 ** Math.ceil(Math.log2(pixels * 1.4)), 64, 1024);
    const fits = worn?.look === look && worn.detail >= detail && worn.detail <= detail * 4;
    if (fits || this.allowance <= 0) return worn;

    const start = performance.now();
    const figure = worn?.look === look ? worn.figure : new Figure(look);
    this.stage.gl.deleteTexture(old?.texture ?? null);
    this.costumes[look.slot] = { look, figure, detail, texture: this.stage.loadPicture(figure.sheet(detail)) };
    this.allowance -= performance.now() - start;
    return this.costumes[look.slot];
  }
}
