// What a touch on the sea does.
import { clamp, type Point } from "../maths.ts";
import type { Feature } from "../options.ts";
import type { Accent } from "../render/viewport.ts";
import { OBJECTS, type Scene } from "../stream/scene.ts";
import { text, word } from "../texts.ts";
import type { Camera } from "./camera.ts";
import { LEAD_COLOUR, type Lead } from "./lead.ts";
import { nearestAnimal, objectAt } from "./picking.ts";

export const TOOLS = ["look", "feed", "predator", "scare", "lead"] as const;
export type Tool = (typeof TOOLS)[number];
export const featureOf = (tool: Tool): Feature => (tool === "look" ? "card" : tool);

/** An operator's action that waits for a tap on the sea. `kind` names the event or the object. */
export type Aim =
  { readonly name: "remove"; readonly kind?: never } | { readonly name: "event" | "place"; readonly kind: string };

export interface ToolContext {
  readonly scene: Scene;
  readonly camera: Camera;
  readonly lead: Lead;
  readonly reefs: { reload(): void };
  allows(feature: Feature): boolean;
  selectAnimal(row: number): void;
  say(message: string): void;
  command<Data>(name: string, args?: object): Promise<Data | undefined>;
}

const RIPPLE_COLOURS = { feed: 0xffd27a, predator: 0xff7a66, scare: 0xb8e6ff, lead: LEAD_COLOUR, aim: 0xffffff };
const RIPPLE_SECONDS = 1.1;
const SCARE_INTERVAL_MS = 120;
/** Fish crowd round food, so a tap this soon after a meal, or this near one, is meant as another and not for a fish. */
const FEEDING_ON = { anywhereMs: 4000, nearbyMs: 60000, nearbyUnits: 250 };

export class Tools {
  /** While there is one, it takes the place of the tool. */
  aim?: Aim;
  /** The tools that this visitor has used, and needs no more hints for. */
  readonly tried = new Set<Tool>();
  private chosen: Tool = "feed";
  private ripples: Accent[] = [];
  private meals: (Point & { at: number })[] = [];
  private scaredAt = 0;

  constructor(private readonly context: ToolContext) {}

  /** Those that this screen and this role may use. */
  get usable(): Tool[] {
    return TOOLS.filter((tool) => this.context.allows(featureOf(tool)));
  }

  /** The tool in hand: the chosen one, or else the first that may be used. */
  get current(): Tool | undefined {
    const { usable } = this;
    return usable.includes(this.chosen) ? this.chosen : usable[0];
  }

  choose(tool: Tool): void {
    this.chosen = tool;
    this.aim = undefined;
    if (tool !== "lead") this.context.lead.release();
  }

  /** As for a new visitor. */
  reset(): void {
    this.choose("feed");
    this.tried.clear();
    this.meals = [];
  }

  tap(at: Point): void {
    const { context, current } = this;
    const { sea } = context.camera;
    const place = { x: clamp(at.x, 0, sea.width - 1), y: clamp(at.y, 0, sea.height - 1) };
    // What the visitor does here must not drift out of sight.
    context.camera.course = undefined;
    if (this.aim) return void this.useAim(this.aim, place);
    if (current) this.tried.add(current);
    switch (current) {
      case "look":
        return context.selectAnimal(this.animalAt(at, 28));
      case "feed":
        return void this.feed(place);
      case "predator":
        return void this.add("predator", place, "noRoomForHunter");
      case "scare":
        return void this.act("scare", place);
      case "lead":
        return void this.lead(place);
    }
  }

  /** The pointer has moved over the water. Returns whether the tool has a use for that. */
  sweep(at: Point): boolean {
    if (this.aim || this.current !== "scare") return false;
    if (performance.now() - this.scaredAt > SCARE_INTERVAL_MS) {
      this.scaredAt = performance.now();
      this.tap(at);
    }
    return true;
  }

  /** Fires an event, at a place if it has one, and says how that went. */
  async fire(name: string, place?: Point): Promise<void> {
    const fired = await this.context.command<{ idle?: boolean }>("event", { ...place, name });
    if (fired) this.context.say(text(fired.idle ? "firedIdle" : "fired", word(name)));
  }

  /** Returns the ripples to draw. */
  advance(seconds: number): Accent[] {
    this.ripples = this.ripples
      .map((ripple) => ({ ...ripple, progress: ripple.progress + Math.min(seconds, 0.2) / RIPPLE_SECONDS }))
      .filter((ripple) => ripple.progress < 1);
    return this.ripples;
  }

  private async feed(place: Point): Promise<void> {
    const { context } = this;
    const now = performance.now();
    this.meals = this.meals.filter(({ at }) => now - at < FEEDING_ON.nearbyMs);
    const feedingOn = this.meals.some(
      ({ x, y, at }) =>
        now - at < FEEDING_ON.anywhereMs || Math.hypot(x - place.x, y - place.y) < FEEDING_ON.nearbyUnits,
    );
    const row = !feedingOn && context.allows("card") && context.camera.zoom > 0.7 ? this.animalAt(place, 0) : -1;
    if (row >= 0) return context.selectAnimal(row);
    this.meals.push({ ...place, at: now });
    await this.add("feed", place, "noRoomForFood");
  }

  private async add(tool: Tool & Feature, place: Point, noRoom: "noRoomForFood" | "noRoomForHunter"): Promise<void> {
    const added = await this.act<{ count: number }>(tool, place);
    if (added?.count === 0) this.context.say(text(noRoom));
  }

  private async lead(place: Point): Promise<void> {
    const { lead } = this.context;
    if (lead.animal !== undefined) return lead.steerTo(place);
    const taken = await this.act<{ id: number }>("lead", place);
    if (!taken) return;
    lead.begin(taken.id, place);
    if (this.current !== "lead") lead.release();
  }

  /** Objects are placed until the operator is done. An event or a removal cannot be undone, so each is aimed anew. */
  private async useAim(aim: Aim, place: Point): Promise<void> {
    const { context } = this;
    this.ripple("aim", place);
    if (aim.name === "event") {
      this.aim = undefined;
      return this.fire(aim.kind, place);
    }
    if (aim.name === "place") await context.command("place", { ...place, kind: aim.kind });
    else await this.remove(place);
    context.reefs.reload();
  }

  private async remove(place: Point): Promise<void> {
    const { context } = this;
    const { objects } = context.scene;
    const row = objectAt(context.scene, place, 12 / context.camera.zoom);
    if (row < 0) return context.say(text("failedNoObject"));
    const kind = OBJECTS[objects.kind[row]];
    this.aim = undefined;
    if (await context.command("remove", { id: objects.id[row] })) context.say(text("removed", word(kind)));
  }

  private animalAt(at: Point, slackPixels: number): number {
    const { scene, camera } = this.context;
    const reach = (row: number) => scene.animals.length[row] * 0.45 + slackPixels / camera.zoom;
    return nearestAnimal(scene, at, (row, distance) => distance < reach(row));
  }

  private act<Data>(tool: Tool & Feature, place: Point): Promise<Data | undefined> {
    this.ripple(tool, place);
    return this.context.command<Data>(tool, place);
  }

  private ripple(cause: keyof typeof RIPPLE_COLOURS, place: Point): void {
    const radius = Math.max(cause === "scare" ? 100 : 0, 80 / this.context.camera.zoom);
    this.ripples.push({ ...place, look: "ring", radius, colour: RIPPLE_COLOURS[cause], progress: 0 });
  }
}
