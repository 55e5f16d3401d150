// Reads the bit strings that tiles are written in. The codes are defined in docs/protocol.md.

const RICE_ESCAPE = 8;
const PADDING = 8;

export class MalformedFrame extends Error {
  constructor(what: string) {
    super(`the server sent a frame with a malformed ${what}`);
  }
}

export function toSigned(code: number): number {
  return (code >>> 1) ^ -(code & 1);
}

export class BitReader {
  private bytes = new Uint8Array(0);
  private words = new DataView(this.bytes.buffer);
  private position = 0;
  private end = 0;

  /** Works on a padded copy, so that a peek near the end needs no special case. */
  open(piece: Uint8Array): void {
    if (this.bytes.length < piece.length + PADDING) {
      this.bytes = new Uint8Array(2 * piece.length + PADDING);
      this.words = new DataView(this.bytes.buffer);
    }
    this.bytes.set(piece);
    this.position = 0;
    this.end = piece.length * 8;
  }

  /** Negative once more has been read than there was. */
  get left(): number {
    return this.end - this.position;
  }

  private peek(): number {
    if (this.position > this.end) throw new MalformedFrame("tile");
    const byte = this.position >>> 3;
    const shift = this.position & 7;
    return (this.words.getInt32(byte) << shift) | (this.words.getUint8(byte + 4) >>> (8 - shift));
  }

  read(count: number): number {
    if (count === 0) return 0;
    const value = this.peek() >>> (32 - count);
    this.position += count;
    return value;
  }

  gamma(): number {
    const zeros = Math.clz32(this.peek());
    if (zeros === 32) throw new MalformedFrame("tile");
    this.position += zeros;
    return this.read(zeros + 1) - 1;
  }

  /** `k` is at most 24, so a code that is not escaped lies within one peek. */
  rice(k: number): number {
    const window = this.peek();
    const zeros = Math.clz32(window);
    if (zeros >= RICE_ESCAPE) {
      this.position += RICE_ESCAPE;
      return ((RICE_ESCAPE << k) + this.gamma()) >>> 0;
    }
    const length = zeros + 1 + k;
    this.position += length;
    return (zeros << k) | ((window >>> (32 - length)) & ((1 << k) - 1));
  }
}
