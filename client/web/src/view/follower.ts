// Steers the camera to an animal and stays with it.
import { clamp, type Point } from "../maths.ts";
import type { Scene, SpeciesLook } from "../stream/scene.ts";
import type { Camera } from "./camera.ts";
import { cellCentre, SCHOOL_SPAN } from "./crowds.ts";
import { nearestAnimal } from "./picking.ts";

/** How long to look for an animal on arriving where it should be. */
const SEARCH_SECONDS = 6;

export class Follower {
  /** The id of the animal followed. */
  following?: number;
  /** Where to hold the animal, in CSS pixels from the middle of the screen, so that no panel hides it. */
  offset: Point = { x: 0, y: 0 };
  private search?: { suits: (row: number) => boolean; secondsLeft: number };

  /** `onFailure` hears of an end that nobody asked for. */
  constructor(
    private readonly scene: Scene,
    private readonly camera: Camera,
    private readonly onFailure: (why: "followLost" | "followNotFound") => void,
  ) {}

  get busy(): boolean {
    return this.following !== undefined || !!this.search;
  }

  /** Follows the animal in this row, from close enough to see it well. */
  follow(row: number, seconds = 1.5): void {
    const { id, x, y, length } = this.scene.animals;
    this.search = undefined;
    this.following = id[row];
    const zoom = this.camera.zoomFor(clamp(170 + length[row] * 5, 0, SCHOOL_SPAN));
    this.camera.flyTo({ x: x[row], y: y[row], zoom: Math.max(zoom, this.camera.zoom) }, seconds);
  }

  /** Flies to a place, and follows the nearest animal there that suits. */
  seek(place: Point, suits: (row: number) => boolean, seconds?: number): void {
    this.following = undefined;
    this.search = { suits, secondsLeft: SEARCH_SECONDS };
    this.camera.flyTo({ x: place.x, y: place.y, zoom: this.camera.zoomFor(SCHOOL_SPAN * 1.6) }, seconds);
  }

  seekSpecies(look: SpeciesLook, seconds?: number): void {
    const { overview } = this.scene;
    const suits = (row: number) => this.scene.animals.slot[row] === look.slot;
    const inSight = nearestAnimal(this.scene, this.camera, suits);
    if (inSight >= 0) return this.follow(inSight, seconds);
    const haunt = overview?.haunts[look.slot] ?? -1;
    this.seek(overview && haunt >= 0 ? cellCentre(overview, this.camera.sea, haunt) : look, suits, seconds);
  }

  stop(): void {
    this.following = this.search = undefined;
  }

  advance(seconds: number): void {
    const { scene, camera, search, offset } = this;
    if (search && !camera.flying) {
      const row = nearestAnimal(scene, camera, search.suits);
      search.secondsLeft -= Math.min(seconds, 1);
      if (row >= 0) this.follow(row, 2.5);
      else if (search.secondsLeft < 0) this.fail("followNotFound");
    }
    if (this.following === undefined) return;
    const { x, y } = scene.animals;
    const row = scene.animals.find(this.following);
    if (row < 0) this.fail("followLost");
    else camera.track({ x: x[row] - offset.x / camera.zoom, y: y[row] - offset.y / camera.zoom }, seconds);
  }

  private fail(why: "followLost" | "followNotFound"): void {
    this.stop();
    this.onFailure(why);
  }
}
