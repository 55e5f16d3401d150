// A tile's list of animals, food or objects, in the same order as the server's. docs/protocol.md gives the layout.

import { MalformedFrame, toSigned, type BitReader } from "./bits.ts";

export interface RosterFormat {
  readonly table: "animals" | "food" | "objects";
  /** In units. */
  readonly step: number;
  readonly positionBits: number;
  /** How far the origin of positions lies above and to the left of the sea's; absent for the tile's own. */
  readonly bias?: number;
  /** Members are predicted to keep their velocity, and not their place. */
  readonly coasts: boolean;
  readonly fieldBits: readonly number[];
}

export interface RosterTable {
  hold(id: number): number;
  release(row: number, patience: number): void;
  /** Notes where the roster's members were at `tick`. */
  take(roster: Roster, tick: number): void;
}

// A member is a run of integers: its row in the table, its position, its last move, and its fields.
export const ROW = 0;
export const X = 1;
export const Y = 2;
export const STEP_X = 3;
export const STEP_Y = 4;
export const FIELDS = 5;
export const MEMBER_SIZE = 10;

/** Milliseconds: longer than the wait for a middle tile's next piece. */
export const HANDOVER_PATIENCE = 300;
const VELOCITY_K = 3;

function gapK(chosen: number, count: number): number {
  return Math.min(32 - Math.clz32(count / chosen / 2), 24);
}

export class Roster {
  members = new Int32Array(0);
  count = 0;
  /** Ticks between the last two positions. */
  span = 1;
  readonly format: RosterFormat;
  /** The position of a member at step (0, 0). */
  readonly left: number;
  readonly top: number;
  private readonly table: RosterTable;

  constructor(format: RosterFormat, table: RosterTable, tileX: number, tileY: number) {
    this.format = format;
    this.table = table;
    this.left = (format.bias ? -format.bias : tileX) + format.step / 2;
    this.top = (format.bias ? -format.bias : tileY) + format.step / 2;
  }

  clear(): void {
    for (let i = 0; i < this.count; i++) this.table.release(this.members[i * MEMBER_SIZE + ROW], HANDOVER_PATIENCE);
    this.count = 0;
  }

  readKeyframe(bits: BitReader, tick: number): void {
    this.clear();
    if (this.format.coasts) this.span = bits.read(16);
    if (this.span === 0) throw new MalformedFrame("tile");
    this.readArrivals(bits);
    this.table.take(this, tick);
  }

  readDelta(bits: BitReader, tick: number, elapsed: number): void {
    this.readDepartures(bits);
    this.readMotion(bits, elapsed);
    this.readChanges(bits);
    this.readArrivals(bits);
    this.table.take(this, tick);
  }

  private readPlace(bits: BitReader, next: number, chosen: number): number {
    const place = next + bits.rice(gapK(chosen, this.count));
    if (place >= this.count) throw new MalformedFrame("tile");
    return place;
  }

  /** One that leaves from the edge has probably swum next door; one that leaves from the middle was eaten. */
  private isAtEdge(at: number): boolean {
    const { members } = this;
    const last = 2 ** this.format.positionBits - 1;
    const reach = 2 * (Math.abs(members[at + STEP_X]) + Math.abs(members[at + STEP_Y])) + 3;
    return Math.min(members[at + X], members[at + Y], last - members[at + X], last - members[at + Y]) <= reach;
  }

  private readDepartures(bits: BitReader): void {
    const { members } = this;
    const departures = bits.gamma();
    let next = 0;
    for (let gone = 0; gone < departures; gone++) {
      const place = this.readPlace(bits, next, departures);
      const at = place * MEMBER_SIZE;
      this.table.release(members[at + ROW], this.isAtEdge(at) ? HANDOVER_PATIENCE : 0);
      if (gone > 0) members.copyWithin((next - gone) * MEMBER_SIZE, next * MEMBER_SIZE, at);
      next = place + 1;
    }
    if (departures > 0)
      members.copyWithin((next - departures) * MEMBER_SIZE, next * MEMBER_SIZE, this.count * MEMBER_SIZE);
    this.count -= departures;
  }

  private rescale(elapsed: number): void {
    const { members, span } = this;
    for (let at = 0; at < this.count * MEMBER_SIZE; at += MEMBER_SIZE) {
      members[at + STEP_X] = Math.floor((2 * members[at + STEP_X] * elapsed + span) / (2 * span));
      members[at + STEP_Y] = Math.floor((2 * members[at + STEP_Y] * elapsed + span) / (2 * span));
    }
    this.span = elapsed;
  }

  private readMotion(bits: BitReader, elapsed: number): void {
    const { members } = this;
    const coasting = this.format.coasts && elapsed > 0 && this.count > 0;
    if (coasting && elapsed !== this.span) this.rescale(elapsed);
    const any = bits.read(1) === 1;
    if (!any && !coasting) return;
    const k = any ? bits.read(4) : 0;
    for (let at = 0, end = this.count * MEMBER_SIZE; at < end; at += MEMBER_SIZE) {
      const errorX = any ? toSigned(bits.rice(k)) : 0;
      const errorY = any ? toSigned(bits.rice(k)) : 0;
      members[at + X] += coasting ? (members[at + STEP_X] += errorX) : errorX;
      members[at + Y] += coasting ? (members[at + STEP_Y] += errorY) : errorY;
    }
  }

  private readChanges(bits: BitReader): void {
    const { fieldBits } = this.format;
    const changes = bits.gamma();
    for (let i = 0, next = 0; i < changes; i++) {
      const place = this.readPlace(bits, next, changes);
      for (let field = 0; field < fieldBits.length; field++) {
        if (bits.read(1)) this.members[place * MEMBER_SIZE + FIELDS + field] = bits.read(fieldBits[field]);
      }
      next = place + 1;
    }
  }

  private reserve(count: number): void {
    if (count * MEMBER_SIZE <= this.members.length) return;
    const wider = new Int32Array((count + (count >> 2) + 4) * MEMBER_SIZE);
    wider.set(this.members);
    this.members = wider;
  }

  private readArrivals(bits: BitReader): void {
    const { positionBits, coasts, fieldBits } = this.format;
    const arrivals = bits.gamma();
    if (arrivals === 0) return;
    if (arrivals * 2 * positionBits > bits.left) throw new MalformedFrame("tile");
    const leastId = bits.read(32);
    const idBits = bits.read(5) + 1;
    this.reserve(this.count + arrivals);
    const { members } = this;
    for (let i = 0; i < arrivals; i++) {
      const at = this.count++ * MEMBER_SIZE;
      members[at + ROW] = this.table.hold(leastId + bits.read(idBits));
      members[at + X] = bits.read(positionBits);
      members[at + Y] = bits.read(positionBits);
      members[at + STEP_X] = coasts ? toSigned(bits.rice(VELOCITY_K)) : 0;
      members[at + STEP_Y] = coasts ? toSigned(bits.rice(VELOCITY_K)) : 0;
      for (let field = 0; field < fieldBits.length; field++) members[at + FIELDS + field] = bits.read(fieldBits[field]);
    }
  }
}
