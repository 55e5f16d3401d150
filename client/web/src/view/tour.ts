// The camera of a kiosk that nobody is touching: it seeks out shows, shoals, hunts, places, species, clips and the whole sea.
import type { Clip } from "../net/answers.ts";
import { clipsOfLastDay, type Reel } from "../past/reel.ts";
import { placeOfShow, type Shows } from "../programme/shows.ts";
import { MOODS, type Scene, type SpeciesLook } from "../stream/scene.ts";
import type { Camera } from "./camera.ts";
import { cellCentre, crowdIn, SCHOOL_SPAN } from "./crowds.ts";
import type { Follower } from "./follower.ts";
import { isWater, type PlaceName } from "./places.ts";
import type { Sightseeing } from "./sightseeing.ts";

export interface TourContext {
  readonly scene: Scene;
  readonly camera: Camera;
  readonly follower: Follower;
  readonly sightseeing: Sightseeing;
  readonly reel: Reel;
  readonly connection: { readonly shows: Shows };
  readonly living: SpeciesLook[];
}

export type Theme = "sight" | "place" | "hunt" | "newcomer" | "resident" | "sea" | "clip" | "show";

const ROUND = ["sight", "place", "resident", "sight", "place", "hunt", "sight", "place", "sea", "clip"] as const;
/** Light and dark take turns. */
const ITINERARY: readonly PlaceName[] = ["reef", "vents", "kelp", "twilight", "seamount", "deep", "slope", "plain"];
const CLIPS_TOURED = 20;
/** It sets off for a show this long before, and stays for this long in all. */
const SHOW_SECONDS = { before: 12, stay: 45 };
const STOP_SECONDS = 22;
const FLIGHT_SECONDS = 6;
/** It leaves a picture that has had fewer animals than this, and none to follow, for this long. */
const DULL = { animals: 5, inWaterSeconds: 2, onBedSeconds: 7 };
const HUNTING = [MOODS.indexOf("chase"), MOODS.indexOf("frenzy")];

const anyOf = <T>(list: readonly T[]): T | undefined => list[Math.floor(Math.random() * list.length)];

export class Tour {
  /** Why the camera is where it is. */
  theme?: Theme;
  /** The latest that it has set out for. */
  place?: PlaceName;
  private secondsLeft = 0;
  private dullSeconds = 0;
  private turn = 0;
  /** The last that it has set out for, by its id and its time. */
  private lastShow = "";
  private lastSight?: number;
  /** The id of the newest species that has been shown, or that was there at the start. */
  private newest?: number;
  /** The best of the last day, as of the stop before, and the ids of those shown since all were last. */
  private clips: Clip[] = [];
  private readonly clipsShown = new Set<number>();

  constructor(private readonly context: TourContext) {}

  stop(): void {
    if (this.theme) {
      this.context.follower.stop();
      this.context.camera.halt();
      this.context.reel.stop();
    }
    this.theme = undefined;
    this.secondsLeft = this.turn = 0;
  }

  advance(seconds: number): void {
    if (this.attendShow()) return;
    if (this.theme === "clip" && this.context.reel.active) return;
    this.secondsLeft = this.theme === "clip" ? 0 : this.secondsLeft - seconds;
    if (this.secondsLeft > 0 && !this.tired(seconds)) return;
    this.secondsLeft = STOP_SECONDS;
    this.dullSeconds = 0;
    this.context.follower.stop();
    let theme: Exclude<Theme, "show"> = "newcomer";
    // There is always the whole sea to see, so this ends.
    while (!this.stops[theme]()) theme = ROUND[this.turn++ % ROUND.length];
    this.theme = theme;
  }

  /** A show that is announced should be seen. Returns whether it has set off for one. */
  private attendShow(): boolean {
    const { camera, connection, follower, reel } = this.context;
    const show = connection.shows.coming.find(({ seconds }) => seconds > 0 && seconds < SHOW_SECONDS.before);
    const place = show && placeOfShow(show, camera.sea);
    if (!place || this.lastShow === `${show.entry.id} ${show.entry.next}`) return false;
    this.lastShow = `${show.entry.id} ${show.entry.next}`;
    this.theme = "show";
    this.secondsLeft = SHOW_SECONDS.stay;
    reel.stop();
    follower.stop();
    camera.flyTo({ ...place, zoom: camera.zoomFor(SCHOOL_SPAN * 1.3) }, FLIGHT_SECONDS);
    return true;
  }

  private tired(seconds: number): boolean {
    const { scene, camera, follower, sightseeing } = this.context;
    const occupied = this.theme === "sea" || this.theme === "show" || camera.flying || follower.following !== undefined;
    this.dullSeconds = occupied || crowdIn(scene, camera.view).count >= DULL.animals ? 0 : this.dullSeconds + seconds;
    const onBed = this.theme === "place" && sightseeing.place && !isWater(sightseeing.place);
    const searchFailed = !follower.busy && ["hunt", "newcomer", "resident"].includes(this.theme ?? "");
    return searchFailed || this.dullSeconds > (onBed ? DULL.onBedSeconds : DULL.inWaterSeconds);
  }

  /** Each sets the camera going, or gives false if there is nothing of its kind to see. */
  private readonly stops: Record<Exclude<Theme, "show">, () => boolean> = {
    newcomer: () => {
      const { living, follower } = this.context;
      const latest = living.reduce<SpeciesLook | undefined>((a, b) => (a && a.id > b.id ? a : b), undefined);
      this.newest ??= latest?.id;
      // Where species arise quickly, every other stop is still something else.
      if (!latest || latest.id <= (this.newest ?? 0) || this.theme === "newcomer") return false;
      this.newest = latest.id;
      follower.seekSpecies(latest, FLIGHT_SECONDS);
      return true;
    },
    sight: () => {
      const { sightseeing } = this.context;
      const { sights } = sightseeing;
      if (sights.length === 0) return false;
      // The same shoal twice running only while it is attacked.
      const sight = sights.find(({ id, kind }) => id !== this.lastSight || kind === "attack") ?? sights[0];
      this.lastSight = sight.id;
      sightseeing.watch(sight, FLIGHT_SECONDS);
      return true;
    },
    place: () => {
      const { sightseeing } = this.context;
      const present = ITINERARY.filter((name) => sightseeing.places.includes(name));
      if (present.length === 0) return false;
      this.place = present[(present.findIndex((name) => name === this.place) + 1) % present.length];
      sightseeing.visit(this.place, FLIGHT_SECONDS);
      if (!isWater(this.place)) sightseeing.stroll();
      return true;
    },
    hunt: () => {
      const { scene, camera, follower } = this.context;
      const cell = anyOf([...(scene.overview?.hunt ?? [])].flatMap((hunting, index) => (hunting ? [index] : [])));
      if (!scene.overview || cell === undefined) return false;
      follower.seek(
        cellCentre(scene.overview, camera.sea, cell),
        (row) => HUNTING.includes(scene.animals.mood[row]),
        FLIGHT_SECONDS,
      );
      return true;
    },
    resident: () => {
      const look = anyOf(this.context.living);
      if (look) this.context.follower.seekSpecies(look, FLIGHT_SECONDS);
      return !!look;
    },
    clip: () => {
      const { clips, clipsShown } = this;
      if (clips.every(({ id }) => clipsShown.has(id))) clipsShown.clear();
      const clip = clips.find(({ id }) => !clipsShown.has(id));
      if (!clip) return false;
      clipsShown.add(clip.id);
      this.context.reel.play([clip], true);
      return true;
    },
    sea: () => {
      clipsOfLastDay().then((clips) => (this.clips = clips.slice(0, CLIPS_TOURED)), () => undefined);
      this.context.camera.flyTo(this.context.camera.wholeSea, FLIGHT_SECONDS * 1.5);
      return true;
    },
  };
}
