// The state that the picture and the interface share, and how it moves from one picture to the next.
import { Connection } from "./net/connection.ts";
import { needsToken } from "./net/messages.ts";
import type { Feature, Options } from "./options.ts";
import { Reel } from "./past/reel.ts";
import { explain } from "./refusals.ts";
import { LONGEST_REACH } from "./render/animal-sprites.ts";
import type { Accent, Viewport } from "./render/viewport.ts";
import { createDecoder } from "./stream/decoder.ts";
import type { SpeciesLook } from "./stream/scene.ts";
import { text } from "./texts.ts";
import { Arrival } from "./view/arrival.ts";
import { Camera } from "./view/camera.ts";
import { FloatingReefs } from "./view/floating-reefs.ts";
import { Follower } from "./view/follower.ts";
import { Lead } from "./view/lead.ts";
import { Narrator } from "./view/narrator.ts";
import { OwnCreatures } from "./view/own-creatures.ts";
import { Sightseeing } from "./view/sightseeing.ts";
import { Tools } from "./view/tools.ts";
import { Tour } from "./view/tour.ts";
import { wallDrift } from "./view/wall-drift.ts";

/** Those in the menu. */
export const PANELS = ["places", "species", "tree", "web", "clips", "lab", "operate", "share", "help"] as const;
export type Panel = (typeof PANELS)[number] | "create" | "creatures";

/** What the role `viewer` may not do. */
const ACTIONS: readonly Feature[] = ["feed", "predator", "scare", "lead", "create"];
const VIEW_INTERVAL_MS = 100;
/** Long enough to read, for each message and for each of its letters. */
const READING_MS = { message: 2500, letter: 50 };

export class Viewer {
  readonly decoder = createDecoder();
  readonly scene = this.decoder.scene;
  readonly connection: Connection;
  readonly camera: Camera;
  readonly reefs: FloatingReefs;
  readonly follower: Follower;
  readonly creatures: OwnCreatures;
  readonly reel = new Reel(this);
  readonly arrival = new Arrival(this);
  readonly sightseeing = new Sightseeing(this);
  readonly lead = new Lead(this);
  readonly tools = new Tools(this);
  readonly tour = new Tour(this);
  readonly narrator = new Narrator(this);

  /** The species whose card is shown, and the animal that was tapped for it. */
  selection?: { readonly species: number; readonly animal?: number };
  panel?: Panel;
  /** Which of the two was opened last. A small screen shows only that one. */
  front: "panel" | "card" = "panel";
  debugging = false;
  /** Counts through the fields that the debug overlay can show. */
  debugField = 0;
  toast?: { readonly message: string; readonly until: number };
  /** The interface sets this, to hear of changes sooner than its next look. */
  onChange: () => void = () => undefined;

  private watching?: boolean;
  private viewSentAt = 0;
  private readonly stillness = matchMedia("(prefers-reduced-motion: reduce)");

  constructor(readonly options: Options) {
    this.connection = new Connection(this.decoder, options);
    this.reefs = new FloatingReefs(this.connection, this.scene);
    this.camera = new Camera(options.wall);
    this.follower = new Follower(this.scene, this.camera, (why) => this.loseSight(why));
    this.creatures = new OwnCreatures(this);
  }

  /** Whether the camera has been put somewhere worth showing. */
  get arrived(): boolean {
    return this.arrival.done;
  }

  /** Whether staff or an operator has signed in. */
  get operating(): boolean {
    return needsToken(this.connection.welcome?.role);
  }

  get living(): SpeciesLook[] {
    return this.scene.species.filter((look): look is SpeciesLook => !!look && this.scene.populations[look.slot] > 0);
  }

  /** The address at which others reach this sea. */
  get publicUrl(): string {
    return this.connection.welcome?.public_url?.split("#")[0] || location.origin + location.pathname;
  }

  /** Whether a panel leaves nothing of the sea to see. */
  get seaHidden(): boolean {
    return this.panel === "tree" || this.panel === "web" || this.panel === "create";
  }

  /** Whether a panel leaves nothing of the sea to act on. */
  get seaCovered(): boolean {
    return this.seaHidden || this.panel === "lab";
  }

  /** The present look of a species, if it lives. */
  lookOf(id: number): SpeciesLook | undefined {
    return this.scene.species.find((look) => look?.id === id && this.scene.populations[look.slot] > 0);
  }

  allows(feature: Feature): boolean {
    const { welcome } = this.connection;
    const barred = ACTIONS.includes(feature) && welcome?.role === "viewer";
    const closed = feature === "create" && !welcome?.creatures.open && welcome?.role !== "operator";
    return this.options.features.has(feature) && !barred && !closed;
  }

  show(panel?: Panel): void {
    this.panel = panel;
    this.front = panel ? "panel" : "card";
    if (panel !== "operate") this.tools.aim = undefined;
    this.onChange();
  }

  select(species?: number, animal?: number): void {
    this.selection = species === undefined || !this.allows("card") ? undefined : { species, animal };
    this.front = this.selection && !this.seaCovered ? "card" : "panel";
    this.onChange();
  }

  /** A row of -1 clears the selection. */
  selectAnimal(row: number): void {
    const { animals, species } = this.scene;
    this.select(row < 0 ? undefined : species[animals.slot[row]]?.id, animals.id[row]);
  }

  say(message: string, ms = READING_MS.message + message.length * READING_MS.letter): void {
    this.toast = { message, until: performance.now() + ms };
    this.onChange();
  }

  /** Sends a command, and explains any refusal to the visitor. Gives undefined only then. */
  async command<Data>(name: string, args?: object): Promise<Data | undefined> {
    const result = await this.connection.command<Data>(name, args);
    if (result.ok) return result.data ?? ({} as Data);
    this.say(explain(result.error, name));
    return undefined;
  }

  advance(now: number, seconds: number): { viewport: Viewport; accents: Accent[] } {
    const { camera, connection } = this;
    this.decoder.advance(now);
    camera.sea = connection.welcome?.world ?? camera.sea;
    camera.land = this.scene.land;
    camera.abrupt = this.stillness.matches;
    if (connection.online) {
      this.reefs.refresh();
      this.noticeRole();
      if (this.panel === "create" && !this.allows("create")) this.closeStudio();
    }
    this.arrival.advance();
    if (this.options.wall && camera.land && !this.arrival.placeNamed)
      camera.jumpTo(wallDrift(this.scene.tick, camera.land, camera));
    const destination = this.lead.advance();
    this.follower.advance(seconds);
    camera.advance(seconds);
    this.tellServer(now);
    if (this.arrived) this.narrator.advance(now);
    this.decoder.lookAt(camera.view);
    const { view, whole, sea, zoom, abrupt } = camera;
    return {
      viewport: { view, whole, sea, pixel: 1 / zoom, seconds, reducedMotion: abrupt },
      accents: [...this.tools.advance(seconds), ...destination, ...this.creatures.advance(), ...this.marks()],
    };
  }

  /** A leader may only have outrun the picture. If it has died, the server says so. */
  private loseSight(why: "followLost" | "followNotFound"): void {
    if (this.creatures.watchAnother()) return;
    if (this.lead.animal === undefined) {
      if (!this.tour.theme) this.say(text(why));
    } else if (why === "followLost") this.lead.lookNear(this.camera);
    else this.lead.release("leadLapsed");
  }

  private closeStudio(): void {
    this.show();
    this.say(text("failedCreaturesOff"));
  }

  /** Tools come and go with the role, which deserves a word. */
  private noticeRole(): void {
    const role = this.connection.welcome?.role;
    const watching = this.operating ? undefined : role === "viewer";
    const hasTools = ACTIONS.some((action) => this.options.features.has(action));
    if (hasTools && watching !== undefined && this.watching === !watching)
      this.say(text(watching ? "nowWatching" : "nowActing"));
    this.watching = watching;
    if (!this.operating) this.tools.aim = undefined;
  }

  private tellServer(now: number): void {
    if (now - this.viewSentAt < VIEW_INTERVAL_MS) return;
    this.viewSentAt = now;
    const { view, zoom } = this.camera;
    // A whale whose middle is on the next screen of a wall may have its tail on this one.
    const margin = this.options.wall ? LONGEST_REACH : 0;
    this.connection.watch({
      x: Math.round(view.x - margin),
      y: Math.round(view.y - margin),
      width: Math.ceil(view.width + 2 * margin),
      height: Math.ceil(view.height + 2 * margin),
      pixels: Math.round((view.width + 2 * margin) * zoom),
      budget: this.options.budget,
      debug: this.debugging,
    });
  }

  private marks(): Accent[] {
    const { animals } = this.scene;
    const id = this.follower.following ?? this.selection?.animal;
    const row = id === undefined || this.tour.theme || this.creatures.watching ? -1 : animals.find(id);
    if (row < 0) return [];
    const radius = animals.length[row] * 0.95 + 5 / this.camera.zoom;
    return [{ look: "mark", x: animals.x[row], y: animals.y[row], radius, colour: 0x9fd8e8, progress: 0 }];
  }
}
