export const SPRITE_FLOATS = 12;

/** Sprites for one draw call: three groups of four numbers each, whose meaning is the shader's. */
export class Batch {
  data = new Float32Array(SPRITE_FLOATS * 16);
  count = 0;
  /** Where the stage put its first sprite. */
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

  /** Takes whole sprites. */
  add(fields: ArrayLike<number>): void {
    const offset = this.claim(fields.length / SPRITE_FLOATS);
    this.data.set(fields, offset);
  }
}
