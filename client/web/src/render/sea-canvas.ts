// The canvas that shows the sea: its size, and the GL context's comings and goings.
import type { Scene } from "../stream/scene.ts";
import { Composition } from "./composition.ts";
import { Quality } from "./quality.ts";
import { Renderer } from "./renderer.ts";
import type { Accent, Viewport } from "./viewport.ts";

const CONTEXT: WebGLContextAttributes = {
  alpha: false,
  antialias: false,
  depth: false,
  powerPreference: "high-performance",
};
/** Canvas pixels to a CSS pixel. */
const LEAST_RESOLUTION = 0.6;
const MOST_RESOLUTION = 2;
/** How long the browser is given to restore a context by itself, and then the time between attempts. */
const RETRY_MS = 3000;

export class SeaCanvas {
  /** Holds the canvas, and stays when that is replaced: listen here. */
  readonly root = document.createElement("div");
  canvas = document.createElement("canvas");
  /** Why nothing is drawn: the browser has never given a context, or has taken it and not given it back. */
  trouble?: "unsupported" | "lost";

  private readonly composition: Composition;
  private readonly quality = new Quality();
  private renderer?: Renderer;
  private retry?: number;
  /** Whether `draw` has been called since `advance`. */
  private wanted = false;

  constructor(private readonly options: { readonly resolution?: number; readonly wall?: object }) {
    this.composition = new Composition(!!options.wall);
    this.canvas.id = "sea";
    this.root.append(this.canvas);
    this.acquire(this.canvas, "unsupported");
  }

  /** In CSS pixels. */
  get size(): { width: number; height: number } {
    return { width: Math.max(1, innerWidth), height: Math.max(1, innerHeight) };
  }

  /** Call it once for each picture. `heldBack` says that the pictures come slowly on purpose. */
  advance(seconds: number, heldBack: boolean): void {
    const judged = this.wanted && this.renderer && !heldBack && this.options.resolution === undefined;
    if (judged || this.quality.timingDisplay) this.quality.count(seconds);
    this.wanted = false;
  }

  draw(scene: Scene, viewport: Viewport, accents: readonly Accent[]): void {
    const { canvas, quality, size } = this;
    this.wanted = true;
    if (!this.renderer || quality.timingDisplay) return;
    const affordable = Math.max(LEAST_RESOLUTION, Math.min(MOST_RESOLUTION, devicePixelRatio) * quality.level);
    const resolution = this.options.resolution ?? affordable;
    const [width, height] = [Math.ceil(size.width * resolution), Math.ceil(size.height * resolution)];
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    this.renderer.draw(scene, viewport, accents);
  }

  private acquire(canvas: HTMLCanvasElement, trouble: SeaCanvas["trouble"]): void {
    const gl = canvas.getContext("webgl2", CONTEXT);
    if (!gl) {
      this.trouble = trouble;
      return this.retryLater(trouble);
    }
    canvas.addEventListener("webglcontextlost", (event) => {
      if (canvas !== this.canvas) return;
      event.preventDefault();
      this.renderer = undefined;
      this.retryLater("lost");
    });
    canvas.addEventListener("webglcontextrestored", () => canvas === this.canvas && this.resume(gl));
    this.root.replaceChildren((this.canvas = canvas));
    this.resume(gl);
  }

  // After two crashes of its GPU process Chromium refuses WebGL for some minutes, and never restores the contexts that
  // were lost. Only a new canvas can ask again.
  private retryLater(trouble: SeaCanvas["trouble"]): void {
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.acquire(this.canvas.cloneNode() as HTMLCanvasElement, trouble), RETRY_MS);
  }

  private resume(gl: WebGL2RenderingContext): void {
    clearTimeout(this.retry);
    this.trouble = undefined;
    this.renderer = new Renderer(gl, this.composition);
  }
}
