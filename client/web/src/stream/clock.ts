// The moment to show: the world's tick as frames report it, without the jitter of their arrival.

import type { Moment } from "./rows.ts";

const TICKS_PER_MILLISECOND = 60 / 1000;
/** One frame, so that near animals are shown between two sightings. */
const DELAY = 50;
/** With no frame for this long the picture stands still, rather than swim on by guesswork. */
const LONGEST_COAST = 600;
const SETTLING = 400;
const LARGEST_DRIFT = 2000;

export class Clock {
  tick = 0;
  private frameTick = 0;
  private rate = 0;
  private heardAt = -Infinity;
  private shownAt = -Infinity;

  /** Milliseconds since the last picture. */
  idleFor(now: number): number {
    return now - this.shownAt;
  }

  hear(frameTick: number, speed: number, now: number): void {
    this.frameTick = frameTick;
    this.rate = speed * TICKS_PER_MILLISECOND;
    this.heardAt = now;
  }

  advance(now: number): Moment {
    const milliseconds = Math.min(Math.max(now - this.shownAt, 0), LARGEST_DRIFT);
    const silence = now - this.heardAt;
    const target = this.frameTick + (Math.min(silence, LONGEST_COAST) - DELAY) * this.rate;
    const coasted = this.tick + (silence < LONGEST_COAST ? milliseconds * this.rate : 0);
    const before = this.tick;
    this.shownAt = now;
    if (Math.abs(target - coasted) > LARGEST_DRIFT * Math.max(this.rate, TICKS_PER_MILLISECOND)) {
      this.tick = target;
      return { tick: target, ticks: 0, milliseconds };
    }
    const settled = coasted + (target - coasted) * (1 - Math.exp(-milliseconds / SETTLING));
    this.tick = this.rate > 0 ? Math.max(settled, before) : settled;
    return { tick: this.tick, ticks: this.tick - before, milliseconds };
  }
}
