// Plays clips one after another in place of the present, and then goes back to it.
import type { Clip } from "../net/answers.ts";
import { request } from "../net/api.ts";
import { Failure } from "../net/failure.ts";
import { explain } from "../refusals.ts";
import { text } from "../texts.ts";
import { Playback, type Picture } from "./playback.ts";
import { fetchRecording, type Recording } from "./recording.ts";

export interface ReelContext {
  say(message: string): void;
  onChange(): void;
}

const PATIENCE_MS = 20000;
const LONGEST_REEL = 10;
const MOST_OF_ONE_KIND = 4;

/** The best of them, in the order that they happened, and of several kinds if there are. */
export function highlightsAmong(clips: readonly Clip[]): Clip[] {
  const best = [...clips].sort((a, b) => b.merit - a.merit);
  const surplus = (clip: Clip) => Number(best.filter(({ kind }) => kind === clip.kind).indexOf(clip) >= MOST_OF_ONE_KIND);
  return [...best].sort((a, b) => surplus(a) - surplus(b)).slice(0, LONGEST_REEL).sort((a, b) => a.tick - b.tick);
}

export const clipsOfLastDay = async (signal?: AbortSignal): Promise<Clip[]> =>
  (await request("clips", { since: "24h", order: "best", limit: 100 }, signal)).clips;

export class Reel {
  clips: readonly Clip[] = [];
  index = 0;
  /** That of `clips[index]`, or the one before it until that has come. */
  playback?: Playback;
  private loading = new AbortController();
  private readonly recordings = new Map<Clip, Promise<Recording>>();
  private quiet = false;

  constructor(private readonly context: ReelContext) {}

  get active(): boolean {
    return this.clips.length > 0;
  }

  /** A `quiet` one says nothing if it fails. */
  play(clips: readonly Clip[], quiet = false): void {
    this.stop();
    Object.assign(this, { clips, quiet });
    this.turnTo(0);
  }

  async playById(id: number): Promise<void> {
    try {
      this.play([(await request(`clips/${id}`)).clip]);
    } catch (error) {
      this.report(error);
    }
  }

  turnTo(index: number): void {
    if (index >= this.clips.length) return this.stop();
    this.index = index;
    void this.load(this.clips[index]);
    this.context.onChange();
  }

  stop(): void {
    if (!this.active) return;
    this.loading.abort();
    this.loading = new AbortController();
    this.recordings.clear();
    this.clips = [];
    this.playback = undefined;
    this.context.onChange();
  }

  /** Undefined while the present is to be shown. */
  advance(seconds: number, screen: { width: number; height: number }, reducedMotion: boolean): Picture | undefined {
    const { playback } = this;
    if (!playback) return undefined;
    try {
      const picture = playback.advance(seconds, screen, reducedMotion);
      if (playback.progress === 1 && playback.clip === this.clips[this.index]) this.turnTo(this.index + 1);
      return picture;
    } catch (error) {
      this.report(error);
      this.stop();
      return undefined;
    }
  }

  private recordingOf(clip: Clip): Promise<Recording> {
    const { loading } = this;
    let recording = this.recordings.get(clip);
    if (!recording) {
      const attempt = new AbortController();
      const overdue = setTimeout(() => attempt.abort(), PATIENCE_MS);
      loading.signal.addEventListener("abort", () => attempt.abort());
      recording = fetchRecording(clip.id, attempt.signal).finally(() => clearTimeout(overdue));
      this.recordings.set(clip, recording);
    }
    return recording;
  }

  /** One that fails is passed over. */
  private async load(clip: Clip): Promise<void> {
    const { clips } = this;
    const isWanted = () => this.clips === clips && clips[this.index] === clip;
    try {
      const recording = await this.recordingOf(clip);
      if (!isWanted()) return;
      this.recordings.delete(clip);
      this.playback = new Playback(clip, recording);
      this.context.onChange();
      if (this.index + 1 < clips.length) this.recordingOf(clips[this.index + 1]).catch(() => undefined);
    } catch (error) {
      if (!isWanted()) return;
      this.report(error);
      this.turnTo(this.index + 1);
    }
  }

  private report(error: unknown): void {
    if (!(error instanceof Failure)) console.error(error);
    const isGone = !(error instanceof Failure) || error.refusal.code === "not_found";
    if (!this.quiet || !this.active) this.context.say(isGone ? text("clipGone") : explain(error.refusal));
  }
}
