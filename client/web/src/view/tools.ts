// What a touch on the sea does.
import { clamp, type Point } from "../maths.ts";
import type { Accent } from "../render/shot.ts";
import type { Viewer } from "../viewer.ts";
import { nearestAnimal, objectAt } from "./picking.ts";

export type Tool =
  | { readonly name: "look" | "feed" | "predator" | "scare" | "lead" | "remove" }
  | { readonly name: "event" | "place"; readonly kind: string };

const RIPPLE_COLOURS = { feed: 0xffd27a, predator: 0xff7a66, scare: 0xb8e6ff, lead: 0x9dffd0, other: 0xffffff };
const RIPPLE_SECONDS = 1.1;
const SCARE_INTERVAL = 120;
/** A leader is let go unless it is steered again within ten seconds. */
const STEER_RENEWAL = 4000;

export class Tools {
  chosen: Tool = { name: "feed" };
  /** The id of the fish that this visitor leads. */
  leader?: number;
  /** The tools that this visitor has used, and needs no more hints for. */
  readonly tried = new Set<Tool["name"]>();
  private ripples: Accent[] = [];
  private scaredAt = 0;
  private steered = { x: 0, y: 0, at: 0 };

  constructor(private readonly viewer: Viewer) {}

  /** The tool in hand: the chosen one, unless this screen or this role may not use it. */
  get current(): Tool {
    const { name } = this.chosen;
    const feature = name === "event" || name === "place" || name === "remove" ? "operate" : name;
    const barred =
      feature !== "look" && (!this.viewer.allows(feature) || (feature === "operate" && !this.viewer.operating));
    return barred ? { name: "look" } : this.chosen;
  }

  choose(tool: Tool): void {
    this.chosen = tool;
    if (tool.name !== "lead") this.release();
  }

  tap(at: Point): void {
    const { viewer } = this;
    const tool = this.current;
    const { sea, zoom } = viewer.camera;
    const place = { x: clamp(at.x, 0, sea.width - 1), y: clamp(at.y, 0, sea.height - 1) };
    this.tried.add(tool.name);
    switch (tool.name) {
      case "look":
        return viewer.selectAnimal(this.animalAt(at, 28));
      case "feed": {
        const row = viewer.allows("card") && zoom > 0.7 ? this.animalAt(at, 0) : -1;
        return row >= 0 ? viewer.selectAnimal(row) : void this.act("feed", place);
      }
      case "predator":
      case "scare":
        return void this.act(tool.name, place);
      case "lead":
        return this.leader === undefined ? void this.lead(place) : this.steerToward(this.leader, at);
      case "event":
        return void this.act("event", place, { name: tool.kind });
      case "place":
        return void this.act("place", place, { kind: tool.kind });
      case "remove": {
        const id = objectAt(viewer.scene, at, 12 / zoom);
        if (id !== undefined) void viewer.command("remove", { id });
      }
    }
  }

  /** The pointer has moved over the water. Returns whether the tool has a use for that. */
  sweep(at: Point): boolean {
    if (this.current.name !== "scare") return false;
    if (performance.now() - this.scaredAt > SCARE_INTERVAL) {
      this.scaredAt = performance.now();
      this.tap(at);
    }
    return true;
  }

  steer(dx: number, dy: number): void {
    const length = Math.hypot(dx, dy) || 1;
    const direction = { x: dx / length, y: dy / length };
    this.steered = { ...direction, at: performance.now() };
    void this.viewer.connection.command("steer", direction);
  }

  release(): void {
    if (this.leader === undefined) return;
    this.leader = undefined;
    this.viewer.follower.stop();
    void this.viewer.connection.command("release");
  }

  /** Returns the ripples to draw. */
  advance(seconds: number): Accent[] {
    if (this.leader !== undefined) {
      if (this.viewer.follower.following !== this.leader) this.release();
      else if (performance.now() - this.steered.at > STEER_RENEWAL) this.steer(this.steered.x, this.steered.y);
    }
    this.ripples = this.ripples
      .map((ripple) => ({ ...ripple, progress: ripple.progress + Math.min(seconds, 0.2) / RIPPLE_SECONDS }))
      .filter((ripple) => ripple.progress < 1);
    return this.ripples;
  }

  private steerToward(leader: number, at: Point): void {
    const { animals } = this.viewer.scene;
    const row = animals.find(leader);
    if (row >= 0) this.steer(at.x - animals.x[row], at.y - animals.y[row]);
  }

  private animalAt(at: Point, slackPixels: number): number {
    const { scene, camera } = this.viewer;
    const reach = (row: number) => scene.animals.length[row] * 0.45 + slackPixels / camera.zoom;
    return nearestAnimal(scene, at, (row, distance) => distance < reach(row));
  }

  private async act<Data>(name: string, place: Point, args: object = {}): Promise<Data | undefined> {
    const colour = (RIPPLE_COLOURS as Partial<Record<string, number>>)[name] ?? RIPPLE_COLOURS.other;
    const radius = Math.max(name === "scare" ? 100 : 0, 80 / this.viewer.camera.zoom);
    this.ripples.push({ ...place, look: "ring", radius, colour, progress: 0 });
    return this.viewer.command<Data>(name, { ...place, ...args });
  }

  private async lead(place: Point): Promise<void> {
    const { viewer } = this;
    const taken = await this.act<{ id: number }>("lead", place);
    const row = taken ? viewer.scene.animals.find(taken.id) : -1;
    if (row < 0) return;
    viewer.follower.follow(row);
    this.leader = viewer.follower.following;
    this.steered = { x: 0, y: 0, at: performance.now() };
  }
}
