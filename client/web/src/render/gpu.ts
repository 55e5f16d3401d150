// The little of WebGL that the viewer needs: programs, textures, off-screen targets and batches of sprites.
import { SPRITE_FLOATS, type Batch } from "./batch.ts";
import common from "./shaders/common.glsl";

const SPRITE_ROW = 1536; // texels; a whole number of sprites
const ROW_FLOATS = SPRITE_ROW * 4;

/** Each sampler name has a texture unit of its own. */
const SAMPLERS = ["picture", "sprites", "waterGrain", "stoneGrain", "land", "blooms", "crowd"] as const;
type Sampler = (typeof SAMPLERS)[number];

export class Program {
  private readonly handle: WebGLProgram;
  private readonly locations = new Map<string, WebGLUniformLocation | null>();
  private readonly wholes = new Map<string, number>();

  /** `source` holds both shaders, told apart by VERTEX and FRAGMENT. */
  constructor(
    private readonly gl: WebGL2RenderingContext,
    source: string,
  ) {
    this.handle = gl.createProgram();
    const shaders = [
      this.compile(gl.VERTEX_SHADER, "VERTEX", source),
      this.compile(gl.FRAGMENT_SHADER, "FRAGMENT", source),
    ];
    gl.linkProgram(this.handle);
    if (!gl.getProgramParameter(this.handle, gl.LINK_STATUS) && !gl.isContextLost()) {
      const logs = shaders.map((shader) => shader && gl.getShaderInfoLog(shader));
      throw new Error(`A shader failed: ${logs.join("")}${gl.getProgramInfoLog(this.handle) ?? ""}`);
    }
    this.use();
    SAMPLERS.forEach((name, unit) => this.setWhole(name, unit));
  }

  use(): this {
    this.gl.useProgram(this.handle);
    return this;
  }

  set(name: string, ...values: number[]): this {
    const [gl, at] = [this.gl, this.locate(name)];
    // Numbers cross into the browser much faster than an array of them.
    if (values.length === 1) gl.uniform1f(at, values[0]);
    else if (values.length === 2) gl.uniform2f(at, values[0], values[1]);
    else if (values.length === 3) gl.uniform3f(at, values[0], values[1], values[2]);
    else gl.uniform4f(at, values[0], values[1], values[2], values[3]);
    return this;
  }

  setWhole(name: string, value: number): void {
    if (this.wholes.get(name) === value) return;
    this.wholes.set(name, value);
    this.gl.uniform1i(this.locate(name), value);
  }

  private locate(name: string): WebGLUniformLocation | null {
    if (!this.locations.has(name)) this.locations.set(name, this.gl.getUniformLocation(this.handle, name));
    return this.locations.get(name) ?? null;
  }

  private compile(type: number, define: string, source: string): WebGLShader | null {
    const shader = this.gl.createShader(type);
    if (!shader) return null;
    this.gl.shaderSource(
      shader,
      `#version 300 es\n#define ${define}\n#define SPRITE_ROW ${SPRITE_ROW}\n${common}\n${source}`,
    );
    this.gl.compileShader(shader);
    this.gl.attachShader(this.handle, shader);
    return shader;
  }
}

export interface Target {
  readonly framebuffer: WebGLFramebuffer;
  readonly texture: WebGLTexture;
  readonly width: number;
  readonly height: number;
}

export class Gpu {
  private readonly spriteTexture: WebGLTexture;
  private sprites = new Float32Array(0);
  private readonly tables = new Map<Sampler, WebGLTexture>();
  private readonly targetFormat: number;

  constructor(readonly gl: WebGL2RenderingContext) {
    this.targetFormat = gl.getExtension("EXT_color_buffer_float") ? gl.RGBA16F : gl.RGBA8;
    this.spriteTexture = this.texture("sprites", gl.NEAREST, gl.CLAMP_TO_EDGE);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Fills the Scene block of common.glsl. */
  setScene(values: number[]): void {
    this.gl.bufferData(this.gl.UNIFORM_BUFFER, new Float32Array(values), this.gl.DYNAMIC_DRAW);
  }

  bind(sampler: Sampler, texture: WebGLTexture | null): void {
    this.gl.activeTexture(this.gl.TEXTURE0 + SAMPLERS.indexOf(sampler));
    this.gl.bindTexture(this.gl.TEXTURE_2D, texture);
  }

  /** Loads a square texture that repeats, and leaves it bound. */
  loadGrain(sampler: Sampler, size: number, bytes: Uint8Array): void {
    const { gl } = this;
    this.texture(sampler, gl.LINEAR_MIPMAP_NEAREST, gl.REPEAT);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, size, size, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    gl.generateMipmap(gl.TEXTURE_2D);
  }

  /** Loads a table with four numbers to a cell, and leaves it bound. Bytes are blended between cells, and floats are not. */
  loadTable(sampler: Sampler, width: number, cells: Float32Array | Uint8Array): void {
    const { gl } = this;
    const exact = cells instanceof Float32Array;
    gl.deleteTexture(this.tables.get(sampler) ?? null);
    this.tables.set(sampler, this.texture(sampler, exact ? gl.NEAREST : gl.LINEAR, gl.CLAMP_TO_EDGE));
    const [format, type] = exact ? [gl.RGBA32F, gl.FLOAT] : [gl.RGBA, gl.UNSIGNED_BYTE];
    gl.texImage2D(gl.TEXTURE_2D, 0, format, width, cells.length / 4 / width, 0, gl.RGBA, type, cells);
  }

  loadPicture(canvas: HTMLCanvasElement, repeats = false): WebGLTexture {
    const { gl } = this;
    const texture = this.texture("picture", gl.LINEAR_MIPMAP_LINEAR, repeats ? gl.REPEAT : gl.CLAMP_TO_EDGE);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.generateMipmap(gl.TEXTURE_2D);
    return texture;
  }

  /** Returns `old` if it has this size, else frees it and makes another. */
  target(old: Target | undefined, width: number, height: number): Target {
    const { gl } = this;
    if (old?.width === width && old.height === height) return old;
    gl.deleteFramebuffer(old?.framebuffer ?? null);
    gl.deleteTexture(old?.texture ?? null);
    const texture = this.texture("picture", gl.LINEAR, gl.CLAMP_TO_EDGE);
    gl.texStorage2D(gl.TEXTURE_2D, 1, this.targetFormat, width, height);
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return { framebuffer, texture, width, height };
  }

  /** Clears a target, or by default the screen, and draws there from now on. */
  begin(target?: Target): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, target?.framebuffer ?? null);
    gl.viewport(0, 0, target?.width ?? gl.drawingBufferWidth, target?.height ?? gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  /** Sends all of a frame's sprites in one upload. */
  upload(batches: readonly Batch[]): void {
    const { gl } = this;
    let count = 0;
    for (const batch of batches) {
      batch.first = count;
      count += batch.count;
    }
    const rows = Math.ceil((count * SPRITE_FLOATS + 1) / ROW_FLOATS);
    this.bind("sprites", this.spriteTexture);
    if (rows * ROW_FLOATS > this.sprites.length) {
      const room = 2 ** Math.ceil(Math.log2(rows));
      this.sprites = new Float32Array(room * ROW_FLOATS);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, SPRITE_ROW, room, 0, gl.RGBA, gl.FLOAT, null);
    }
    for (const batch of batches) {
      if (batch.count === 0) continue;
      this.sprites.set(batch.data.subarray(0, batch.count * SPRITE_FLOATS), batch.first * SPRITE_FLOATS);
    }
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, SPRITE_ROW, rows, gl.RGBA, gl.FLOAT, this.sprites);
  }

  /** Draws each sprite as a strip of `segments` quads, with the program in use. */
  draw(program: Program, batch: Pick<Batch, "first" | "count">, segments = 1): void {
    if (batch.count === 0) return;
    program.setWhole("firstSprite", batch.first);
    program.setWhole("segments", segments);
    this.gl.drawArrays(this.gl.TRIANGLE_STRIP, 0, batch.count * (segments * 2 + 4));
  }

  /** Draws a strip of quads whose corners the program in use works out. */
  strip(quads: number): void {
    this.gl.drawArrays(this.gl.TRIANGLE_STRIP, 0, quads * 2 + 2);
  }

  /** Fills the target with the program in use. */
  cover(picture: WebGLTexture | null = null): void {
    this.bind("picture", picture);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }

  private texture(sampler: Sampler, shrink: number, wrap: number): WebGLTexture {
    const { gl } = this;
    const texture = gl.createTexture();
    this.bind(sampler, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, shrink);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, shrink === gl.NEAREST ? gl.NEAREST : gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrap);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrap);
    return texture;
  }
}
