// Keeps one sentence about the picture: true of it, and changing no faster than a child can read.
import { speciesName } from "../species-names.ts";
import type { Scene } from "../stream/scene.ts";
import { text } from "../texts.ts";
import type { Camera } from "./camera.ts";
import type { Follower } from "./follower.ts";
import { observe, type Observation } from "./observations.ts";

const LOOK_EVERY_MS = 500;
/** A sentence stays for the first whatever happens, and while it is true for the second. */
const STAY_MS = { least: 6000, most: 15000 };
/** So many sentences go by before one is said again, if there are others to say. */
const REMEMBERED = 3;

const same = (a: Observation, b: Observation) => a.sentence === b.sentence && a.subject?.id === b.subject?.id;

export class Narrator {
  current?: Observation;
  private recent: Observation[] = [];
  private lookedAt = -Infinity;
  private saidAt = -Infinity;

  constructor(private readonly context: { readonly scene: Scene; readonly camera: Camera; readonly follower: Follower }) {}

  /** As a label for the picture. */
  get spoken(): string {
    const { current } = this;
    if (!current) return text("seaLabel");
    return [text("seaLabel"), current.subject && speciesName(current.subject), text(current.sentence)].filter(Boolean).join(". ");
  }

  advance(now: number): void {
    if (now - this.saidAt < STAY_MS.least || now - this.lookedAt < LOOK_EVERY_MS) return;
    this.lookedAt = now;
    const { scene, camera, follower } = this.context;
    const { current } = this;
    const row = follower.following === undefined ? -1 : scene.animals.find(follower.following);
    const truths = observe(scene, camera, row < 0 ? undefined : scene.species[scene.animals.slot[row]]);
    const fresh = truths.filter((truth) => !this.recent.some((said) => same(said, truth)));
    const holds = current && truths.some((truth) => same(truth, current));
    if (holds && now - this.saidAt < STAY_MS.most && !fresh.some(({ fleeting }) => fleeting)) return;
    const next: Observation | undefined = fresh.find(({ fleeting }) => fleeting) ?? [...fresh, ...truths][0];
    if (!next || (current && same(next, current))) return;
    this.current = next;
    this.recent = [next, ...this.recent].slice(0, REMEMBERED);
    this.saidAt = now;
  }
}
