// The part that all tables share: a row for each thing in sight, which outlives the tiles that carry it.

import type { Table } from "./scene.ts";

/** The step from one picture to the next. */
export interface Moment {
  readonly tick: number;
  readonly ticks: number;
  readonly milliseconds: number;
}

/** The share of a gap to close in this step, for a gap that shrinks by a factor of e in `milliseconds`. */
export function easing(moment: Moment, milliseconds: number): number {
  return 1 - Math.exp(-Math.max(moment.milliseconds, moment.ticks * (1000 / 60)) / milliseconds);
}

type Column = Uint8Array | Uint32Array | Float32Array | Float64Array;

/** Every typed array that a table has is a column, and grows with it. */
export abstract class Rows implements Table {
  rows = 0;
  held = 0;
  id = new Uint32Array(0);
  x = new Float32Array(0);
  y = new Float32Array(0);
  alpha = new Float32Array(0);

  /** Where the stream last placed it. */
  sightedX = new Float32Array(0);
  sightedY = new Float32Array(0);
  /** The tick of that sighting. */
  sightedAt = new Float64Array(0);

  /** 0 for a free row, else one more than the tiles that hold it. */
  protected claims = new Uint32Array(0);
  /** Milliseconds for which a row that no tile holds waits before it fades. */
  private patience = new Float32Array(0);
  private readonly byId = new Map<number, number>();
  private readonly free: number[] = [];

  protected abstract readonly fadeMilliseconds: number;

  /** Moves the rows in use toward their sightings. One whose alpha is 0 has not been shown yet, and jumps there. */
  protected abstract move(moment: Moment): void;

  find(id: number): number {
    return this.byId.get(id | 0) ?? -1;
  }

  hold(id: number): number {
    let row = this.find(id);
    if (row < 0) row = this.add(id);
    if (this.claims[row]++ === 1) this.held++;
    return row;
  }

  /** `patience` bridges the wait for a slower tile that may bring the same thing. */
  release(row: number, patience: number): void {
    if (--this.claims[row] === 1) this.held--;
    this.patience[row] = patience;
  }

  /** Lets a row fade in its own time, while its id goes to a new one. */
  disown(row: number): void {
    if (this.find(this.id[row]) === row) this.byId.delete(this.id[row] | 0);
  }

  /** Lets go of every row, as if each of its tiles had. */
  releaseAll(patience: number): void {
    for (let row = 0; row < this.rows; row++) {
      if (this.claims[row] > 1) this.patience[row] = patience;
      this.claims[row] = Math.min(this.claims[row], 1);
    }
    this.held = 0;
  }

  advance(moment: Moment): void {
    this.move(moment);
    const { alpha, claims, patience } = this;
    const step = Math.max(moment.milliseconds / this.fadeMilliseconds, 1e-6);
    for (let row = 0; row < this.rows; row++) {
      if (claims[row] > 1) alpha[row] = Math.min(alpha[row] + step, 1);
      else if (claims[row] === 1 && (patience[row] -= moment.milliseconds) <= 0 && (alpha[row] -= step) <= 0)
        this.remove(row);
    }
  }

  private add(id: number): number {
    const row = this.free.pop() ?? this.rows++;
    if (row === this.id.length) this.grow(2 * row + 256);
    this.byId.set(id | 0, row);
    this.id[row] = id;
    this.claims[row] = 1;
    this.sightedAt[row] = -Infinity;
    return row;
  }

  private remove(row: number): void {
    this.disown(row);
    this.alpha[row] = this.claims[row] = 0;
    this.free.push(row);
  }

  private grow(capacity: number): void {
    for (const [name, value] of Object.entries(this)) {
      if (!ArrayBuffer.isView(value)) continue;
      const wider = new (value.constructor as new (length: number) => Column)(capacity);
      wider.set(value as Column);
      Reflect.set(this, name, wider);
    }
  }
}
