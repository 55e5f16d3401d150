export const SPRITE_FLOATS = 12;

/** Sprites for one draw call: three groups of four numbers each, whose meaning is the shader's. */
export class Batch {
  data = new Float32Array(SPRITE_FLOATS * 16);
  count = 0;
  /** Where its first sprite lies in the texture of all sprites. */
  first = 0;

  /** Makes room for more sprites, and returns the offset in `data` of the first. */
  claim(sprites = 1): number {
    const offset = this.count * SPRITE_FLOATS;
    this.count += sprites;
    if (this.count * SPRITE_FLOATS > this.data.length) {
      const larger = new Float32Array(this.count * SPRITE_FLOATS * 2);
      larger.set(this.data);
      this.data = larger;
    }
    return offset;
  }

  /** One sprite, with no array made on the way: for things that come in thousands. */
  // prettier-ignore
  put(
    a: number, b: number, c: number, d: number, e: number, f: number,
    g: number, h: number, i: number, j: number, k: number, l: number,
  ): void {
    const at = this.claim();
    const { data } = this;
    data[at] = a; data[at + 1] = b; data[at + 2] = c; data[at + 3] = d;
    data[at + 4] = e; data[at + 5] = f; data[at + 6] = g; data[at + 7] = h;
    data[at + 8] = i; data[at + 9] = j; data[at + 10] = k; data[at + 11] = l;
  }

  /** Takes whole sprites. */
  add(fields: ArrayLike<number>): void {
    const offset = this.claim(fields.length / SPRITE_FLOATS);
    this.data.set(fields, offset);
  }
}
