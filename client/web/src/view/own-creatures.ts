// This visitor's creatures in the sea: it waits for their release, follows a brood and marks its members.
import { Album, type OwnCreature } from "../creatures/album.ts";
import type { Creature, Whereabouts } from "../creatures/answers.ts";
import type { Draft } from "../creatures/draft.ts";
import { contains } from "../maths.ts";
import type { Connection } from "../net/connection.ts";
import { Failure } from "../net/failure.ts";
import { Query } from "../net/query.ts";
import type { Options } from "../options.ts";
import type { Accent } from "../render/viewport.ts";
import type { Scene, SpeciesLook } from "../stream/scene.ts";
import { text } from "../texts.ts";
import type { Camera } from "./camera.ts";
import type { Follower } from "./follower.ts";
import type { Lead } from "./lead.ts";
import { nearestAnimal } from "./picking.ts";

export interface OwnCreaturesContext {
  readonly options: Options;
  readonly connection: Connection;
  readonly scene: Scene;
  readonly camera: Camera;
  readonly follower: Follower;
  readonly lead: Lead;
  lookOf(id: number): SpeciesLook | undefined;
  say(message: string): void;
}

const MARK_COLOUR = 0xffd766;
/** A species that thrives would otherwise fill the picture with rings. */
const MOST_MARKS = 80;
/** Short, since the brood swims on meanwhile. */
const FLIGHT_SECONDS = 1.2;
const QUEUE_POLL_MS = 2000;
const NAME_POLL_MS = 10000;

export class OwnCreatures {
  readonly album: Album;
  /** What is in the studio. It outlasts the panel. */
  draft?: Draft;
  /** The species that the camera stays with, from one member to the next. */
  private watched?: number;
  /** The animal that the camera has last closed in on. */
  private closedOn?: number;
  private locating = false;
  /** The tickets that the server has told this page about. */
  private readonly checked = new Set<number>();
  private readonly query: Query<Creature[]>;

  constructor(private readonly context: OwnCreaturesContext) {
    const { kiosk, wall } = context.options;
    this.album = new Album(!kiosk && !wall);
    this.query = new Query(context.connection, {
      load: () => this.askForNews(),
      show: (creatures) => creatures.forEach((creature) => this.takeNews(creature)),
      topics: ["species"],
      everyMs: () => (this.album.creatures.some(({ id }) => id === null) ? QUEUE_POLL_MS : NAME_POLL_MS),
    });
  }

  get watching(): boolean {
    return this.watched !== undefined;
  }

  /** The server has taken a creature, to release now or in its turn. */
  adopt(made: OwnCreature): void {
    this.draft = undefined;
    this.album.add(made);
    this.checked.add(made.creature);
    this.query.reload(QUEUE_POLL_MS);
    this.meet(made);
  }

  /** Follows a member in sight, or else flies to where the server says that most of them are. */
  async watch(id: number): Promise<void> {
    const { connection, scene, camera, follower, lead } = this.context;
    const suits = (row: number) => this.speciesAt(row) === id;
    const row = nearestAnimal(scene, camera, suits);
    lead.release();
    this.watched = id;
    this.closedOn = undefined;
    if (row >= 0) return follower.follow(row);
    this.locating = true;
    const found = await connection.command<Whereabouts>("locate", { species: id });
    this.locating = false;
    const { x = null, y = null } = found.ok ? found.data : {};
    if (x !== null && y !== null && this.watched === id) follower.seek({ x, y }, suits, FLIGHT_SECONDS);
  }

  /** The animal followed or sought is gone. Gives whether the camera goes on to another of its brood. */
  watchAnother(): boolean {
    const look = this.watched === undefined ? undefined : this.context.lookOf(this.watched);
    if (look) void this.watch(look.id);
    return !!look;
  }

  /** As for a new visitor. */
  reset(): void {
    this.query.dispose();
    this.album.clear();
    this.draft = this.watched = undefined;
  }

  /** Returns the marks to draw. */
  advance(): Accent[] {
    const { connection, follower, scene, lead } = this.context;
    if (this.album.creatures.length === 0) return [];
    if (connection.online) this.query.refresh();
    const row = follower.following === undefined ? -1 : scene.animals.find(follower.following);
    const elsewhere = !follower.busy || lead.animal !== undefined || (row >= 0 && this.speciesAt(row) !== this.watched);
    if (elsewhere && !this.locating) this.watched = undefined;
    else if (row >= 0 && this.watching && this.closedOn !== follower.following) this.closeIn(row);
    return this.marks();
  }

  /** The young are small, and their maker wants to see the pattern. */
  private closeIn(row: number): void {
    const { scene, camera, follower } = this.context;
    const { x, y, length } = scene.animals;
    this.closedOn = follower.following;
    camera.flyTo({ x: x[row], y: y[row], zoom: camera.zoomFor(110 + length[row] * 5) }, FLIGHT_SECONDS);
  }

  private speciesAt(row: number): number | undefined {
    const { species, animals } = this.context.scene;
    return species[animals.slot[row]]?.id;
  }

  /** Flies to where a brood has just been released, which the stream may not have told of yet. */
  private meet({ id, x, y }: Creature): void {
    if (id === null) return;
    this.context.lead.release();
    this.watched = id;
    this.context.follower.seek({ x, y }, (row) => this.speciesAt(row) === id, FLIGHT_SECONDS);
  }

  private async askForNews(): Promise<Creature[]> {
    const news: Creature[] = [];
    for (const { creature, id, name_waits } of this.album.creatures) {
      if (this.checked.has(creature) && id !== null && !name_waits) continue;
      const result = await this.context.connection.command<Creature>("creature", { id: creature });
      if (result.ok) news.push(result.data);
      else if (result.error.reason === "no_such_creature") this.album.forget(creature);
      else throw new Failure(result.error);
    }
    return news;
  }

  private takeNews(creature: Creature): void {
    const waited = this.checked.has(creature.creature) && this.album.find(creature.creature)?.id === null;
    this.album.update(creature);
    this.checked.add(creature.creature);
    if (!waited || creature.id === null) return;
    this.context.say(text("creatureReleased", creature.name));
    this.meet(creature);
  }

  private marks(): Accent[] {
    const { scene, camera } = this.context;
    const own = this.album.creatures.filter(({ creature }) => this.checked.has(creature));
    const slots = new Set(own.map(({ id }) => (id === null ? undefined : this.context.lookOf(id)?.slot)));
    const { rows, x, y, slot, length, alpha } = scene.animals;
    const { view, zoom } = camera;
    const marks: Accent[] = [];
    for (let row = 0; row < rows && marks.length < MOST_MARKS; row++) {
      if (!slots.has(slot[row]) || alpha[row] < 0.5 || !contains(view, x[row], y[row])) continue;
      marks.push({ look: "mark", x: x[row], y: y[row], radius: length[row] * 0.7 + 3 / zoom, colour: MARK_COLOUR, progress: 0 });
    }
    return marks;
  }
}
