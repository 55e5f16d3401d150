// One clip being played, with a decoder and a camera of its own, so that the present goes on untouched behind it.
import { clamp, easing, mix, type Point } from "../maths.ts";
import type { Clip } from "../net/answers.ts";
import type { Accent, Viewport } from "../render/viewport.ts";
import { createDecoder } from "../stream/decoder.ts";
import type { Scene } from "../stream/scene.ts";
import type { Recording } from "./recording.ts";

export interface Picture {
  readonly scene: Scene;
  readonly viewport: Viewport;
  readonly accents: Accent[];
}

const MS_A_TICK = 1000 / 60;
/** A slower page plays it slowly, rather than miss it. */
const LONGEST_STEP_SECONDS = 0.4;
const CAMERA_LAG_SECONDS = 0.6;
const RIPPLE_MS = 2500;
const MARK_COLOUR = 0xffd9a0;

const within = (wanted: number, length: number, start: number, room: number) =>
  clamp(wanted, start + length / 2, start + Math.max(room, length) - length / 2);

export class Playback {
  private readonly decoder = createDecoder();
  private next = 0;
  private elapsedMs = 0;
  private centre?: Point;

  constructor(
    readonly clip: Clip,
    private readonly recording: Recording,
  ) {}

  /** From 0 to 1. */
  get progress(): number {
    return Math.min(1, this.elapsedMs / Math.max(1, this.dueMs(this.recording.steps.length - 1)));
  }

  /** Throws at a malformed frame. */
  advance(seconds: number, screen: { width: number; height: number }, reducedMotion: boolean): Picture {
    const { decoder, recording } = this;
    this.elapsedMs += Math.min(seconds, LONGEST_STEP_SECONDS) * 1000;
    for (; this.next < recording.steps.length && this.dueMs(this.next) <= this.elapsedMs; this.next++)
      decoder.apply(recording.steps[this.next].frame, this.dueMs(this.next));
    decoder.advance(this.elapsedMs);

    // The largest picture of the screen's shape within the recorded view, as near its subject as that allows.
    const { view: recorded, subject } = recording.steps[this.next - 1];
    const pixel = Math.min(recorded.width / screen.width, recorded.height / screen.height);
    const [width, height] = [screen.width * pixel, screen.height * pixel];
    const wanted = { x: within(subject.x, width, recorded.x, recorded.width), y: within(subject.y, height, recorded.y, recorded.height) };
    const [from, share] = [this.centre ?? wanted, easing(seconds, CAMERA_LAG_SECONDS)];
    this.centre = { x: mix(from.x, wanted.x, share), y: mix(from.y, wanted.y, share) };
    const view = { x: this.centre.x - width / 2, y: this.centre.y - height / 2, width, height };
    decoder.lookAt(view);
    const viewport = { view, whole: view, sea: recording.sea, pixel, seconds, reducedMotion };
    return { scene: decoder.scene, viewport, accents: this.accents(subject, pixel) };
  }

  private dueMs(step: number): number {
    const { steps } = this.recording;
    return (steps[step].tick - steps[0].tick) * MS_A_TICK;
  }

  /** A ripple shows where a species is born, and a ring picks out the last of one. */
  private accents(subject: Point, pixel: number): Accent[] {
    const { clip, elapsedMs } = this;
    const { animals, species } = this.decoder.scene;
    if (clip.kind === "birth" && elapsedMs < RIPPLE_MS)
      return [{ look: "ring", ...subject, radius: 130, colour: MARK_COLOUR, progress: elapsedMs / RIPPLE_MS }];
    if (clip.kind !== "extinction") return [];
    const marks: Accent[] = [];
    for (let row = 0; row < animals.rows; row++) {
      if (animals.alpha[row] < 0.5 || species[animals.slot[row]]?.id !== clip.species_id) continue;
      const radius = animals.length[row] * 0.95 + 8 * pixel;
      marks.push({ look: "mark", x: animals.x[row], y: animals.y[row], radius, colour: MARK_COLOUR, progress: 0 });
    }
    return marks;
  }
}
