// The fish that this visitor leads: steering it, keeping hold of it, and saying so when it is lost.
import type { Point } from "../maths.ts";
import type { Connection } from "../net/connection.ts";
import type { Accent } from "../render/viewport.ts";
import type { Scene } from "../stream/scene.ts";
import { text, type TextKey } from "../texts.ts";
import type { Camera } from "./camera.ts";
import type { Follower } from "./follower.ts";

export interface LeadContext {
  readonly connection: Connection;
  readonly scene: Scene;
  readonly camera: Camera;
  readonly follower: Follower;
  say(message: string): void;
}

export const LEAD_COLOUR = 0x9dffd0;
/** The server lets a leader go unless it is steered again within ten seconds of the world's time. */
const RENEWAL_MS = 3000;
/** A leader this many units from where it was sent needs no marker there. */
const ARRIVAL_DISTANCE = 40;
const END_TEXTS = { lapsed: "leadLapsed", died: "leadDied", forbidden: "nowWatching" } as const;

/** Frames carry only the low 32 bits of an id. */
const frameId = (id: number): number => id % 2 ** 32;

export class Lead {
  /** The leader's id in frames. */
  animal?: number;
  private session = 0;
  private order = { name: "steer", args: { x: 0, y: 0 } };
  private orderedAt = 0;
  private destination?: Point;

  constructor(private readonly context: LeadContext) {}

  /** The server has handed over a fish near a place. From far out it is not in the picture yet. */
  begin(id: number, place: Point): void {
    const { scene, follower, connection } = this.context;
    const row = scene.animals.find(id);
    this.animal = frameId(id);
    if (row >= 0) follower.follow(row);
    else this.lookNear(place);
    this.session = connection.session;
    this.order = { name: "steer", args: { x: 0, y: 0 } };
    this.orderedAt = performance.now();
    this.destination = connection.leadEnd = undefined;
  }

  /** Sends the camera to find a leader that is not in the picture. */
  lookNear(place: Point): void {
    const { scene, follower } = this.context;
    follower.seek(place, (row) => scene.animals.id[row] === this.animal);
  }

  steer(dx: number, dy: number): void {
    const length = Math.hypot(dx, dy) || 1;
    this.destination = undefined;
    this.send({ name: "steer", args: { x: dx / length, y: dy / length } });
  }

  steerTo(place: Point): void {
    this.destination = place;
    this.send({ name: "steer-to", args: place });
  }

  release(why: TextKey = "leadReleased"): void {
    const { follower, connection } = this.context;
    if (this.animal === undefined) return;
    if (follower.following === undefined || follower.following === this.animal) follower.stop();
    this.animal = this.destination = undefined;
    void connection.command("release");
    this.context.say(text(why));
  }

  /** Returns the marker to draw where the leader is bound. */
  advance(): Accent[] {
    const { connection, follower, scene, camera } = this.context;
    const { animal, destination } = this;
    if (animal === undefined) return [];
    const { leadEnd, online, session, clock } = connection;
    if (leadEnd && frameId(leadEnd.id) === animal) this.release(END_TEXTS[leadEnd.reason]);
    else if (!online || session !== this.session) this.release("leadLapsed");
    else if (!follower.busy || (follower.following ?? animal) !== animal) this.release();
    else if (performance.now() - this.orderedAt > RENEWAL_MS / Math.max(1, clock.speed)) this.send(this.order);

    const { x, y } = scene.animals;
    const row = scene.animals.find(animal);
    if (!destination || row < 0) return [];
    if (Math.hypot(x[row] - destination.x, y[row] - destination.y) < ARRIVAL_DISTANCE) this.destination = undefined;
    return [{ ...destination, look: "mark", radius: 14 / camera.zoom, colour: LEAD_COLOUR, progress: 0 }];
  }

  private send(order: Lead["order"]): void {
    this.order = order;
    this.orderedAt = performance.now();
    void this.context.connection.command(order.name, order.args);
  }
}
