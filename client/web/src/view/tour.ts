// The camera of a kiosk that nobody is touching: it seeks out new species, hunts, reefs and the whole sea in turn.
import { MOODS, type Scene, type SpeciesLook } from "../stream/scene.ts";
import type { TextKey } from "../texts.ts";
import type { Camera } from "./camera.ts";
import type { Follower } from "./follower.ts";
import type { Landmarks } from "./landmarks.ts";
import { cellCentre } from "./places.ts";

export interface TourContext {
  readonly scene: Scene;
  readonly camera: Camera;
  readonly follower: Follower;
  readonly landmarks: Landmarks;
  readonly living: SpeciesLook[];
}

const STOP_SECONDS = 22;
const FLIGHT_SECONDS = 6;
const HUNTING = [MOODS.indexOf("chase"), MOODS.indexOf("frenzy")];

const anyOf = <T>(list: readonly T[]): T | undefined => list[Math.floor(Math.random() * list.length)];

export class Tour {
  /** Why the camera is where it is. */
  theme?: TextKey;
  private secondsLeft = 0;
  private turn = 0;
  /** The id of the newest species that has been shown, or that was there at the start. */
  private newest?: number;

  constructor(private readonly context: TourContext) {}

  stop(): void {
    if (this.theme) {
      this.context.follower.stop();
      this.context.camera.halt();
    }
    this.theme = undefined;
    this.secondsLeft = 0;
  }

  advance(seconds: number): void {
    this.secondsLeft -= seconds;
    if (this.secondsLeft > 0) return;
    this.secondsLeft = STOP_SECONDS;
    this.context.follower.stop();
    const { hunt, reef, resident, sea } = this.stops;
    const programme = [hunt, reef, resident, hunt, resident, sea];
    this.theme = this.newcomer() ?? programme[this.turn++ % programme.length]() ?? resident();
  }

  private newcomer(): TextKey | undefined {
    const latest = this.context.living.reduce<SpeciesLook | undefined>((a, b) => (a && a.id > b.id ? a : b), undefined);
    this.newest ??= latest?.id;
    // Where species arise quickly, every other stop is still something else.
    if (!latest || latest.id === this.newest || this.theme === "tourNewcomer") return undefined;
    this.newest = latest.id;
    this.context.follower.seekSpecies(latest, FLIGHT_SECONDS);
    return "tourNewcomer";
  }

  /** Each sets the camera going and names its theme, unless there is nothing of its kind to see. */
  private readonly stops: Record<string, () => TextKey | undefined> = {
    hunt: () => {
      const { scene, camera, follower } = this.context;
      const cell = anyOf([...(scene.overview?.hunt ?? [])].flatMap((hunting, index) => (hunting ? [index] : [])));
      if (!scene.overview || cell === undefined) return undefined;
      follower.seek(
        cellCentre(scene.overview, camera.sea, cell),
        (row) => HUNTING.includes(scene.animals.mood[row]),
        FLIGHT_SECONDS,
      );
      return "tourHunt";
    },
    reef: () => {
      const place = anyOf(this.context.landmarks.reefViews().slice(0, 30));
      if (place) this.context.camera.flyTo(place, FLIGHT_SECONDS);
      return place && "tourReef";
    },
    resident: () => {
      const look = anyOf(this.context.living);
      if (look) this.context.follower.seekSpecies(look, FLIGHT_SECONDS);
      return look && "tourResident";
    },
    sea: () => {
      this.context.camera.flyTo(this.context.camera.wholeSea, FLIGHT_SECONDS * 1.5);
      return "tourSea";
    },
  };
}
