// How many pixels the machine can afford, judged from the time between pictures.
import { clamp } from "../maths.ts";

/** Seconds. No display is asked for more than 60 pictures a second. */
const SHORTEST_INTERVAL = 1 / 60;
/** Pictures are slow or quick beyond these multiples of the display's own interval. */
const SLOW = 1.4;
const QUICK = 1.06;
/** Seconds. One stall counts for no more than this. */
const LONGEST_INTERVAL = 0.25;
const REVIEW_SECONDS = 2;
const STEP = 0.8;
const LEAST_LEVEL = 0.3;
/** Frames left undrawn to time the display. The first few still wait for the GPU's backlog. */
const IDLE_FRAMES = 6;
const TIMED_IDLE_FRAMES = 3;
/** Quick reviews before a finer level is tried. */
const LEAST_PATIENCE = 2;
const MOST_PATIENCE = 30;

export class Quality {
  /** The share of the full resolution to draw at. */
  level = 1;

  /** Seconds between frames in which nothing is drawn. */
  private displayInterval = SHORTEST_INTERVAL;
  /** The intervals taken so far, while the display is being timed. */
  private idleIntervals?: number[];
  private seconds = 0;
  private pictures = 0;
  private meanInterval = 0;
  private quickReviews = 0;
  private untimedReviews = 0;
  private patience = LEAST_PATIENCE;
  /** Whether the level has risen, and no review has yet found the pictures quick. */
  private onTrial = false;

  /** While this holds, nothing should be drawn. */
  get timingDisplay(): boolean {
    return !!this.idleIntervals;
  }

  /** Takes the seconds since the last picture, for each picture that nothing held back on purpose. */
  count(interval: number): void {
    if (this.idleIntervals) return this.timeDisplay(this.idleIntervals, interval);
    this.seconds += Math.min(interval, LONGEST_INTERVAL);
    this.pictures++;
    if (this.seconds < REVIEW_SECONDS) return;
    this.meanInterval = this.seconds / this.pictures;
    this.seconds = this.pictures = 0;
    this.review();
  }

  private get slow(): boolean {
    return this.meanInterval > this.displayInterval * SLOW;
  }

  private review(): void {
    // A display that was slowed, as a phone's is to save power, has sped up again.
    if (this.meanInterval * SLOW < this.displayInterval) this.displayInterval = SHORTEST_INTERVAL;
    const quick = this.meanInterval < this.displayInterval * QUICK;
    this.quickReviews = quick ? this.quickReviews + 1 : 0;
    if (quick) return this.considerRising();
    // A slow GPU and a slow display look alike until the GPU is given nothing to do. That stops the picture for a
    // moment, so it is done seldom once the level can fall no further.
    if (this.slow && (this.level > LEAST_LEVEL || ++this.untimedReviews >= MOST_PATIENCE)) this.idleIntervals = [];
  }

  private considerRising(): void {
    if (this.onTrial) this.patience = LEAST_PATIENCE;
    this.onTrial = this.level < 1 && this.quickReviews >= this.patience;
    if (!this.onTrial) return;
    this.level = clamp(this.level / STEP);
    this.quickReviews = 0;
  }

  private timeDisplay(intervals: number[], interval: number): void {
    if (intervals.push(interval) < IDLE_FRAMES) return;
    this.idleIntervals = undefined;
    this.untimedReviews = 0;
    this.displayInterval = Math.max(SHORTEST_INTERVAL, Math.min(...intervals.slice(-TIMED_IDLE_FRAMES)));
    if (!this.slow) return;
    this.level = clamp(this.level * STEP, LEAST_LEVEL);
    // Each failed trial puts the next one off, so that the picture does not keep changing.
    if (this.onTrial) this.patience = Math.min(MOST_PATIENCE, this.patience * 4);
    this.onTrial = false;
  }
}
