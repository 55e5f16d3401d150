// Takes the camera to what the page's address names, or else to the best thing happening.
import { readLink } from "../link.ts";
import { request } from "../net/api.ts";
import type { Connection } from "../net/connection.ts";
import { Query } from "../net/query.ts";
import type { Options } from "../options.ts";
import type { Reel } from "../past/reel.ts";
import type { Complaint } from "../address-fields.ts";
import { explain } from "../refusals.ts";
import { foundersTranslatedAs } from "../species-names.ts";
import type { Scene, SpeciesLook } from "../stream/scene.ts";
import { text } from "../texts.ts";
import { plain } from "../typed-values.ts";
import type { Camera, Place } from "./camera.ts";
import { SCHOOL_SPAN } from "./crowds.ts";
import type { FloatingReefs } from "./floating-reefs.ts";
import type { Follower } from "./follower.ts";
import type { Sightseeing } from "./sightseeing.ts";

export interface ArrivalContext {
  readonly options: Options;
  readonly connection: Connection;
  readonly scene: Scene;
  readonly camera: Camera;
  readonly follower: Follower;
  readonly reefs: FloatingReefs;
  readonly sightseeing: Sightseeing;
  readonly reel: Reel;
  readonly living: SpeciesLook[];
  select(species: number): void;
  say(message: string, ms?: number): void;
}

const COMPLAINT_MS = 20000;
const MOST_COMPLAINTS = 3;

export class Arrival {
  done = false;
  placeNamed = false;
  private fragment = location.hash;
  /** It lasts until the history answers, which it may be too busy to do at first. */
  private speciesQuery?: Query<{ id: number }>;

  constructor(private readonly context: ArrivalContext) {}

  /** The address has a new fragment. */
  open(fragment: string): void {
    this.fragment = fragment;
    this.context.follower.stop();
    if (this.done) this.goToLink((place) => this.context.camera.flyTo(place));
  }

  advance(): void {
    const { camera, scene, reefs, sightseeing, options } = this.context;
    if (scene.speciesComplete) this.speciesQuery?.refresh();
    if (this.done || !reefs.settled || !scene.overview) return;
    this.done = true;
    sightseeing.jumpToBest();
    this.goToLink((place) => camera.jumpTo(place), options.complaints);
  }

  private goToLink(go: (place: Place) => void, earlier: readonly Complaint[] = []): void {
    const { camera } = this.context;
    const { x, y, zoom, species, clip, complaints } = readLink(this.fragment, camera.sea);
    const messages = [...earlier, ...complaints].slice(0, MOST_COMPLAINTS).map((complaint) => text(...complaint));
    if (messages.length > 0) this.context.say(messages.join("\n"), COMPLAINT_MS);
    this.placeNamed = (x ?? y) !== undefined;
    if (this.placeNamed || zoom) go({ x: x ?? camera.x, y: y ?? camera.y, zoom: zoom ?? camera.zoomFor(SCHOOL_SPAN) });
    if (clip === undefined) this.context.reel.stop();
    else if (!this.context.options.wall) void this.context.reel.playById(clip);
    this.speciesQuery?.dispose();
    this.speciesQuery = species === undefined ? undefined : this.askFor(species);
  }

  private askFor(idOrName: string): Query<{ id: number }> {
    const { context } = this;
    return new Query(context.connection, {
      load: async (signal) =>
        (await foundersTranslatedAs((shown) => plain(shown) === plain(idOrName), signal))[0] ??
        request(`species/${encodeURIComponent(idOrName)}`, {}, signal),
      show: ({ id }) => {
        this.speciesQuery = undefined;
        context.select(id);
        const look = context.living.find((alive) => alive.id === id);
        if (look && !this.placeNamed) context.follower.seekSpecies(look);
      },
      fail: (refusal) => {
        const unknown = refusal.code === "not_found" || refusal.code === "bad_request";
        if (unknown) this.speciesQuery = undefined;
        context.say(unknown ? text("noSuchSpecies", idOrName) : explain(refusal));
      },
    });
  }
}
