// The canvas: its size, how many pixels the machine can afford, and the GL context's comings and goings.
import { clamp, mix } from "./maths.ts";
import { Composition } from "./render/composition.ts";
import { Renderer } from "./render/renderer.ts";

const SLOW_SECONDS = 1 / 42;
const QUICK_SECONDS = 1 / 57;
const LEAST_RESOLUTION = 0.6;

export class Screen {
  /** Undefined while the context is lost. */
  renderer?: Renderer;
  /** The recent mean time between pictures. */
  private interval = QUICK_SECONDS;
  private quality = 1;
  private secondsToReview = 3;
  /** Quality rises again only after this many good reviews, and more of them each time it has had to fall. */
  private patience = 2;
  private goodReviews = 0;

  constructor(
    readonly canvas: HTMLCanvasElement,
    gl: WebGL2RenderingContext,
    private readonly fixedResolution?: number,
  ) {
    const composition = new Composition();
    this.renderer = new Renderer(gl, composition);
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.renderer = undefined;
    });
    canvas.addEventListener("webglcontextrestored", () => (this.renderer = new Renderer(gl, composition)));
  }

  /** Returns the size in CSS pixels. `paced` says that the pictures are being held back on purpose. */
  fit(seconds: number, paced: boolean): { width: number; height: number } {
    this.interval = mix(this.interval, Math.min(seconds, 0.25), 0.05);
    this.secondsToReview -= Math.min(seconds, 0.25);
    if (this.secondsToReview < 0 && !paced) this.review();
    const { canvas } = this;
    const size = { width: Math.max(1, innerWidth), height: Math.max(1, innerHeight) };
    const resolution = this.fixedResolution ?? Math.max(LEAST_RESOLUTION, Math.min(2, devicePixelRatio) * this.quality);
    const [width, height] = [Math.ceil(size.width * resolution), Math.ceil(size.height * resolution)];
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    return size;
  }

  private review(): void {
    this.secondsToReview = 3;
    this.goodReviews = this.interval < QUICK_SECONDS ? this.goodReviews + 1 : 0;
    if (this.interval > SLOW_SECONDS) {
      this.quality = clamp(this.quality * 0.8, 0.3);
      this.patience = Math.min(200, this.patience * 2);
    } else if (this.goodReviews > this.patience) {
      this.quality = clamp(this.quality / 0.8);
      this.goodReviews = 0;
    }
  }
}
