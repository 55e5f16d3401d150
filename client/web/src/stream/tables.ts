// The four tables of a scene: what each takes from a tile, and how it moves between frames.

import type { Point, Rect } from "../maths.ts";
import type { Cluster } from "./clusters.ts";
import { FIELDS, MEMBER_SIZE, ROW, STEP_X, STEP_Y, X, Y, type Roster, type RosterTable } from "./roster.ts";
import { easing, Rows, type Moment } from "./rows.ts";
import type { Animals, Clusters, Food, Objects } from "./scene.ts";

const TINT_STEP = 16;
/** Ticks. A sped-up world would otherwise carry a cluster across the sea between two sightings. */
export const LONGEST_GUESS = 180;

/** Things that keep their velocity between sightings. */
abstract class Swimmers extends Rows {
  vx = new Float32Array(0);
  vy = new Float32Array(0);
  slot = new Uint8Array(0);
  sightedVx = new Float32Array(0);
  sightedVy = new Float32Array(0);

  protected abstract readonly easeMilliseconds: number;

  // Each swims on at an eased velocity, and is drawn toward where its last sighting says it should be by now. That
  // hides the quantisation, late frames and changes of tile tier alike.
  protected move(moment: Moment): void {
    const { x, y, vx, vy, sightedX, sightedY, sightedVx, sightedVy, sightedAt, alpha, claims } = this;
    const { tick, ticks } = moment;
    const ease = easing(moment, this.easeMilliseconds);
    for (let row = 0; row < this.rows; row++) {
      if (claims[row] === 0) continue;
      const share = alpha[row] === 0 ? 1 : ease;
      const ahead = Math.min(tick - sightedAt[row], LONGEST_GUESS);
      const movedX = x[row] + (vx[row] += (sightedVx[row] - vx[row]) * share) * ticks;
      const movedY = y[row] + (vy[row] += (sightedVy[row] - vy[row]) * share) * ticks;
      x[row] = movedX + (sightedX[row] + sightedVx[row] * ahead - movedX) * share;
      y[row] = movedY + (sightedY[row] + sightedVy[row] * ahead - movedY) * share;
    }
  }
}

export class AnimalTable extends Swimmers implements Animals, RosterTable {
  length = new Uint8Array(0);
  tint = new Uint8Array(0);
  mood = new Uint8Array(0);
  /** The quantisation of the last sighting, in units. */
  sightedStep = new Float32Array(0);

  protected readonly fadeMilliseconds = 200;
  protected readonly easeMilliseconds = 80;

  // Tiles overlap in space and differ in age: the newest sighting counts, and of two as new, the finer.
  take(roster: Roster, tick: number): void {
    const { members, left, top } = roster;
    const { step } = roster.format;
    const { sightedX, sightedY, sightedVx, sightedVy, sightedAt, sightedStep, slot, length, tint, mood, claims } = this;
    const speedStep = step / roster.span;
    for (let at = 0, end = roster.count * MEMBER_SIZE; at < end; at += MEMBER_SIZE) {
      const row = members[at + ROW];
      const contested = claims[row] > 2;
      if (contested && (tick < sightedAt[row] || (tick === sightedAt[row] && step > sightedStep[row]))) continue;
      sightedAt[row] = tick;
      sightedStep[row] = step;
      sightedX[row] = left + members[at + X] * step;
      sightedY[row] = top + members[at + Y] * step;
      sightedVx[row] = members[at + STEP_X] * speedStep;
      sightedVy[row] = members[at + STEP_Y] * speedStep;
      slot[row] = members[at + FIELDS];
      length[row] = members[at + FIELDS + 1];
      tint[row] = members[at + FIELDS + 2] * TINT_STEP + TINT_STEP / 2;
      mood[row] = members[at + FIELDS + 3];
    }
  }
}

export class ClusterTable extends Swimmers implements Clusters {
  spreadX = new Float32Array(0);
  spreadY = new Float32Array(0);
  count = new Float32Array(0);
  sightedSpreadX = new Float32Array(0);
  sightedSpreadY = new Float32Array(0);
  sightedCount = new Float32Array(0);

  protected readonly fadeMilliseconds = 600;
  protected readonly easeMilliseconds = 500;

  /** Holds a row for a cluster that was seen at `tick`, and returns it. */
  take(cluster: Cluster, tick: number): number {
    const row = this.hold(cluster.id);
    this.slot[row] = cluster.slot;
    this.sightedAt[row] = tick;
    this.sightedX[row] = cluster.x;
    this.sightedY[row] = cluster.y;
    this.sightedVx[row] = cluster.vx;
    this.sightedVy[row] = cluster.vy;
    this.sightedSpreadX[row] = cluster.spreadX;
    this.sightedSpreadY[row] = cluster.spreadY;
    this.sightedCount[row] = cluster.count;
    return row;
  }

  showAtOnce(row: number, { x, y }: Point): void {
    this.x[row] = x;
    this.y[row] = y;
    this.vx[row] = this.sightedVx[row];
    this.vy[row] = this.sightedVy[row];
    this.spreadX[row] = this.sightedSpreadX[row];
    this.spreadY[row] = this.sightedSpreadY[row];
    this.count[row] = this.sightedCount[row];
    this.alpha[row] = 1;
  }

  protected override move(moment: Moment): void {
    super.move(moment);
    const { spreadX, spreadY, count, sightedSpreadX, sightedSpreadY, sightedCount, alpha } = this;
    const ease = easing(moment, this.easeMilliseconds);
    for (let row = 0; row < this.rows; row++) {
      const share = alpha[row] === 0 ? 1 : ease;
      spreadX[row] += (sightedSpreadX[row] - spreadX[row]) * share;
      spreadY[row] += (sightedSpreadY[row] - spreadY[row]) * share;
      count[row] += (sightedCount[row] - count[row]) * share;
    }
  }
}

export function positionOf({ members, left, top, format }: Roster, at: number): Point {
  return { x: left + members[at + X] * format.step, y: top + members[at + Y] * format.step };
}

/** Things that mostly stay where they were seen. */
abstract class Drifters extends Rows implements RosterTable {
  kind = new Uint8Array(0);

  protected abstract takeFields(row: number, members: Int32Array, first: number): void;

  take(roster: Roster): void {
    for (let at = 0; at < roster.count * MEMBER_SIZE; at += MEMBER_SIZE)
      this.takeMember(roster.members[at + ROW], roster, at);
  }

  takeMember(row: number, roster: Roster, at: number): void {
    const { x, y } = positionOf(roster, at);
    this.sightedX[row] = x;
    this.sightedY[row] = y;
    this.kind[row] = roster.members[at + FIELDS];
    this.takeFields(row, roster.members, at + FIELDS + 1);
  }

  protected move(moment: Moment): void {
    const { x, y, sightedX, sightedY, alpha } = this;
    const ease = easing(moment, 200);
    for (let row = 0; row < this.rows; row++) {
      const share = alpha[row] === 0 ? 1 : ease;
      x[row] += (sightedX[row] - x[row]) * share;
      y[row] += (sightedY[row] - y[row]) * share;
    }
  }
}

export class FoodTable extends Drifters implements Food {
  bites = new Uint8Array(0);

  protected readonly fadeMilliseconds = 150;

  protected takeFields(row: number, members: Int32Array, first: number): void {
    this.bites[row] = members[first];
  }
}

const LEVEL_TOP = 63;
const REACH_BIAS = 16384;

export function boundsOfObject(roster: Roster, at: number): Rect {
  const { x, y } = positionOf(roster, at);
  const field = (index: number) => roster.members[at + FIELDS + index];
  const [dx, dy, radius] = [field(2) - REACH_BIAS, field(3) - REACH_BIAS, field(4) / 2];
  return {
    x: x + Math.min(dx, 0) - radius,
    y: y + Math.min(dy, 0) - radius,
    width: Math.abs(dx) + 2 * radius,
    height: Math.abs(dy) + 2 * radius,
  };
}

export class ObjectTable extends Drifters implements Objects {
  dx = new Float32Array(0);
  dy = new Float32Array(0);
  radius = new Float32Array(0);
  level = new Float32Array(0);
  sightedLevel = new Float32Array(0);

  protected readonly fadeMilliseconds = 300;

  showAtOnce(row: number): void {
    this.x[row] = this.sightedX[row];
    this.y[row] = this.sightedY[row];
    this.level[row] = this.sightedLevel[row];
    this.alpha[row] = 1;
  }

  protected takeFields(row: number, members: Int32Array, first: number): void {
    this.sightedLevel[row] = members[first] / LEVEL_TOP;
    this.dx[row] = members[first + 1] - REACH_BIAS;
    this.dy[row] = members[first + 2] - REACH_BIAS;
    this.radius[row] = members[first + 3] / 2;
  }

  protected override move(moment: Moment): void {
    super.move(moment);
    const ease = easing(moment, 400);
    for (let row = 0; row < this.rows; row++)
      this.level[row] += (this.sightedLevel[row] - this.level[row]) * (this.alpha[row] === 0 ? 1 : ease);
  }
}

export class Tables {
  readonly animals = new AnimalTable();
  readonly clusters = new ClusterTable();
  readonly food = new FoodTable();
  readonly objects = new ObjectTable();
  readonly all: readonly Rows[] = [this.animals, this.clusters, this.food, this.objects];
}
