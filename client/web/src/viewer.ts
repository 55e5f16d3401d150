// The state that the picture and the interface share, and how it moves from one picture to the next.
import type { SeaObject } from "./net/answers.ts";
import { ask } from "./net/api.ts";
import { Connection, type Welcome } from "./net/connection.ts";
import { readLink, type Feature, type Options } from "./options.ts";
import type { Accent, Shot } from "./render/shot.ts";
import { createDecoder } from "./stream/decoder.ts";
import type { SpeciesLook } from "./stream/scene.ts";
import { text } from "./texts.ts";
import { Tour } from "./view/tour.ts";
import { Camera, type Place } from "./view/camera.ts";
import { Follower } from "./view/follower.ts";
import { busiestPlace, reefViews, SCHOOL_SPAN, wallTour } from "./view/places.ts";
import { Tools } from "./view/tools.ts";

export type Panel = "species" | "tree" | "lab" | "operate" | "share" | "help";

const VIEW_INTERVAL = 100;
/** As in phone.css. */
const PHONE_WIDTH = 760;

export class Viewer {
  readonly decoder = createDecoder();
  readonly scene = this.decoder.scene;
  readonly connection = new Connection(this.decoder);
  readonly camera: Camera;
  readonly follower: Follower;
  readonly tools = new Tools(this);
  readonly tour = new Tour(this);

  /** The species whose card is shown, and the animal that was tapped for it. */
  selection?: { readonly species: number; readonly animal?: number };
  panel?: Panel;
  debugging = false;
  /** Counts through the fields that the debug overlay can show. */
  debugField = 0;
  /** Whether the camera has been put somewhere worth showing. */
  arrived = false;
  /** The rocks and reefs that were there when the page last connected. */
  landmarks?: SeaObject[];
  toast?: { readonly message: string; readonly at: number };
  /** The interface sets this, to hear of changes sooner than its next look. */
  onChange: () => void = () => undefined;

  private link = readLink(location.hash);
  private surveyed?: Welcome;
  private viewSentAt = 0;
  private readonly stillness = matchMedia("(prefers-reduced-motion: reduce)");

  constructor(readonly options: Options) {
    this.camera = new Camera(options.wall);
    this.follower = new Follower(this.scene, this.camera);
    addEventListener("hashchange", ({ newURL }) => {
      // By now the interface may have put the camera's place back in the address.
      this.link = readLink(new URL(newURL).hash);
      this.follower.stop();
      if (this.arrived) this.openLink((place) => this.camera.flyTo(place));
    });
  }

  get operating(): boolean {
    return this.connection.welcome?.role === "operator";
  }

  get living(): SpeciesLook[] {
    return this.scene.species.filter((look): look is SpeciesLook => !!look && this.scene.populations[look.slot] > 0);
  }

  allows(feature: Feature): boolean {
    const acts = feature === "feed" || feature === "predator" || feature === "scare" || feature === "lead";
    return this.options.features.has(feature) && !(acts && this.connection.welcome?.role === "viewer");
  }

  reefViews(): Place[] {
    return this.scene.overview
      ? reefViews(this.landmarks?.filter(({ kind }) => kind === "reef") ?? [], this.scene.overview, this.camera)
      : [];
  }

  show(panel?: Panel): void {
    this.panel = panel;
    this.onChange();
  }

  select(species?: number, animal?: number): void {
    this.selection = species === undefined || !this.allows("card") ? undefined : { species, animal };
    this.onChange();
  }

  /** A row of -1 clears the selection. */
  selectAnimal(row: number): void {
    const { animals, species } = this.scene;
    this.select(row < 0 ? undefined : species[animals.slot[row]]?.id, animals.id[row]);
  }

  say(message: string): void {
    this.toast = { message, at: performance.now() };
    this.onChange();
  }

  /** Sends a command, and explains any refusal to the visitor. */
  async command<Data>(name: string, args?: object): Promise<Data | undefined> {
    const result = await this.connection.command<Data>(name, args);
    if (result.ok) return result.data;
    const { code, message, retry_after: wait = 1 } = result.error;
    if (code === "rate_limited") this.say(text(name === "feed" ? "fedEnough" : "catchBreath", Math.ceil(wait)));
    else this.say(code === "offline" ? text("reconnecting") : message);
    return undefined;
  }

  advance(now: number, seconds: number): { shot: Shot; accents: Accent[] } {
    const { camera, options } = this;
    this.decoder.advance(now);
    camera.sea = this.connection.welcome?.world ?? camera.sea;
    camera.abrupt = this.stillness.matches;
    if (this.surveyed !== this.connection.welcome) void this.survey();
    if (!this.arrived) this.arrive();
    if (options.wall && this.link.x === undefined) camera.jumpTo(wallTour(this.scene.tick, camera));
    const cardCoversMiddle = this.selection && camera.screen.width <= PHONE_WIDTH;
    this.follower.advance(seconds, cardCoversMiddle ? camera.view.height * 0.25 : 0);
    camera.advance(seconds);
    this.tellServer(now);
    const { view, whole, sea, zoom, abrupt } = camera;
    return {
      shot: { view, whole, sea, pixel: 1 / zoom, seconds, reducedMotion: abrupt },
      accents: [...this.tools.advance(seconds), ...this.marks()],
    };
  }

  private async survey(): Promise<void> {
    this.surveyed = this.connection.welcome;
    const answers = await Promise.all(["rock", "reef"].map((kind) => ask("objects", { kind })));
    this.landmarks = answers.flatMap((answer) => answer?.objects ?? []);
  }

  /** Opens on what the link names, or else on the liveliest reef. */
  private arrive(): void {
    const { camera, scene } = this;
    if (!this.landmarks || !scene.overview) return;
    this.arrived = true;
    camera.jumpTo(this.reefViews()[0] ?? busiestPlace(scene.overview, camera));
    this.openLink((place) => camera.jumpTo(place));
  }

  private openLink(go: (place: Place) => void): void {
    const { x, y, zoom = this.camera.zoomFor(SCHOOL_SPAN), species } = this.link;
    if (x !== undefined) go({ x, y: y ?? this.camera.y, zoom });
    if (species !== undefined) void this.openSpecies(species, x === undefined);
  }

  private async openSpecies(idOrName: string, seek: boolean): Promise<void> {
    const species = await ask(`species/${encodeURIComponent(idOrName)}`);
    if (!species) return this.say(text("noSuchSpecies", idOrName));
    this.select(species.id);
    const look = this.living.find(({ id }) => id === species.id);
    if (look && seek) this.follower.seekSpecies(look);
  }

  private tellServer(now: number): void {
    if (now - this.viewSentAt < VIEW_INTERVAL) return;
    this.viewSentAt = now;
    const { x, y, width, height } = this.camera.view;
    this.connection.watch({
      x: Math.round(x),
      y: Math.round(y),
      width: Math.ceil(width),
      height: Math.ceil(height),
      pixels: Math.round(this.camera.screen.width),
      budget: this.options.budget,
      debug: this.debugging,
    });
  }

  private marks(): Accent[] {
    const { animals } = this.scene;
    const id = this.tools.leader ?? this.follower.following ?? this.selection?.animal;
    const row = id === undefined || this.tour.theme ? -1 : animals.find(id);
    if (row < 0) return [];
    const radius = animals.length[row] * 0.95 + 5 / this.camera.zoom;
    return [{ look: "mark", x: animals.x[row], y: animals.y[row], radius, colour: 0x9fd8e8, progress: 0 }];
  }
}
