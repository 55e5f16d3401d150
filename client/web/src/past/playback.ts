// One clip being played, with a decoder and a camera of its own, so that the present goes on untouched behind it.
import { clamp, contains, easing, mix, type Point } from "../maths.ts";
import type { Clip } from "../net/answers.ts";
import type { Accent, Viewport } from "../render/viewport.ts";
import { createDecoder } from "../stream/decoder.ts";
import type { Scene, SpeciesLook } from "../stream/scene.ts";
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
const MOST_MARKS = 6;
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

  /** Its species as it was then, once the recording has shown it. */
  get look(): SpeciesLook | undefined {
    return this.decoder.scene.species.find((look) => look?.id === this.clip.species_id);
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
    return { scene: decoder.scene, viewport, accents: this.accents(subject, viewport) };
  }

  private dueMs(step: number): number {
    const { steps } = this.recording;
    return (steps[step].tick - steps[0].tick) * MS_A_TICK;
  }

  /** Rings pick out the first of a species and the last, and a ripple shows where it is born. */
  private accents(subject: Point, { view, pixel }: Viewport): Accent[] {
    const { clip, elapsedMs, look } = this;
    const { animals } = this.decoder.scene;
    if (!look || clip.kind === "attack") return [];
    const accents: Accent[] = [];
    if (clip.kind === "birth" && elapsedMs < RIPPLE_MS)
      accents.push({ look: "ring", ...subject, radius: 130, colour: MARK_COLOUR, progress: elapsedMs / RIPPLE_MS });
    const members = Array.from({ length: animals.rows }, (_, row) => row).filter(
      (row) => animals.alpha[row] > 0.5 && animals.slot[row] === look.slot && contains(view, animals.x[row], animals.y[row]),
    );
    for (const row of members.sort((a, b) => animals.id[a] - animals.id[b]).slice(0, MOST_MARKS)) {
      const radius = animals.length[row] * 0.95 + 8 * pixel;
      accents.push({ look: "mark", x: animals.x[row], y: animals.y[row], radius, colour: MARK_COLOUR, progress: 0 });
    }
    return accents;
  }
}
