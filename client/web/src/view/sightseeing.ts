// Takes the camera to the sea's sights and places, and keeps it up with a shoal.
import { clamp, easing, mix, type Point } from "../maths.ts";
import { PLACES, type Scene, type Sight } from "../stream/scene.ts";
import type { Camera, Course, Place } from "./camera.ts";
import { busiestPoint, crowdIn, SCHOOL_SPAN } from "./crowds.ts";
import type { FloatingReefs } from "./floating-reefs.ts";
import type { Follower } from "./follower.ts";
import { aboveBed, bedKindAt, isWater, placeInView, viewOf, waterAt, type PlaceName } from "./places.ts";

export interface SightseeingContext {
  readonly scene: Scene;
  readonly camera: Camera;
  readonly follower: Follower;
  readonly reefs: FloatingReefs;
}

export interface Destination extends Point {
  readonly name: PlaceName;
}

const FLIGHT_SECONDS = 2.2;
/** The widest picture in which a shoal is still fish, and an attack still has its hunter. */
const WIDEST_SPAN = { shoal: 1700, attack: 1050 };
/** Older news of a sight says where it was, but no longer where it is heading. */
const MOST_TICKS_AHEAD = 240;
/** News of a sight comes in steps, which the camera takes this slowly. */
const CATCHING_UP_SECONDS = 2;
const STROLL_UNITS_A_SECOND = 14;
const FLOATING_REEFS_VISITED = 30;

export function whereIs({ x, y, vx, vy, tick }: Sight, scene: Scene): Point {
  const ahead = clamp(scene.tick - tick, 0, MOST_TICKS_AHEAD);
  return { x: x + vx * ahead, y: y + vy * ahead };
}

export class Sightseeing {
  private escorted?: { readonly course: Course; sight: Sight };
  private readonly visits = new Map<PlaceName, number>();

  constructor(private readonly context: SightseeingContext) {}

  /** The best first. */
  get sights(): readonly Sight[] {
    return this.context.scene.sights ?? [];
  }

  /** The one that the camera is keeping up with, as last reported. */
  get sight(): Sight | undefined {
    const { escorted } = this;
    return escorted && escorted.course === this.context.camera.course ? escorted.sight : undefined;
  }

  /** The place in view, or undefined from so far out that the picture shows many. */
  get place(): PlaceName | undefined {
    const { scene, camera } = this.context;
    if (!scene.land || camera.zoom < camera.wholeSea.zoom * 1.2) return undefined;
    return placeInView(scene.land, camera.view);
  }

  get landmarks(): Destination[] {
    const landmarks = this.context.scene.land?.landmarks ?? [];
    return landmarks.flatMap(({ place, x, y }) => (place < PLACES.length ? [{ name: PLACES[place], x, y }] : []));
  }

  /** The kinds of place that this sea has. */
  get places(): PlaceName[] {
    const found = this.landmarks.map(({ name }) => name);
    if (this.context.reefs.solids.some(({ kind }) => kind === "reef")) found.push("reef");
    return PLACES.filter((name) => found.includes(name));
  }

  /** The first view. */
  jumpToBest(): void {
    const { camera, scene, reefs } = this.context;
    const floating = reefs.viewpoints()[0] as Point | undefined;
    if (this.sights.length > 0) return this.watch(this.sights[0], 0);
    const point = floating ?? (scene.overview && busiestPoint(scene.overview, camera.sea)) ?? camera.wholeSea;
    camera.jumpTo({ x: point.x, y: point.y, zoom: camera.zoomFor(SCHOOL_SPAN) });
  }

  /** Gives false if there is none. */
  watchNext(): boolean {
    const { sights } = this;
    if (sights.length > 0) this.watch(sights[(sights.findIndex(({ id }) => id === this.sight?.id) + 1) % sights.length]);
    return sights.length > 0;
  }

  watch(sight: Sight, seconds = FLIGHT_SECONDS): void {
    const { scene, camera } = this.context;
    const aim = whereIs(sight, scene);
    const span = clamp(sight.radius * 2.4, SCHOOL_SPAN, WIDEST_SPAN[sight.kind]);
    const escorted = {
      sight,
      course: (elapsed: number) => {
        const reported = this.sights.find(({ id }) => id === sight.id);
        escorted.sight = reported ?? escorted.sight;
        const target = reported ? this.heartOf(reported) : this.remainsOf(escorted.sight);
        if (!target) return undefined;
        const ticks = Math.min(elapsed * 60 * scene.speed, MOST_TICKS_AHEAD);
        const share = easing(elapsed * Math.max(1, scene.speed), CATCHING_UP_SECONDS);
        aim.x = mix(aim.x + target.vx * ticks, target.x, share);
        aim.y = mix(aim.y + target.vy * ticks, target.y, share);
        return aim;
      },
    };
    this.go({ ...aim, zoom: camera.zoomFor(span) }, seconds);
    this.escorted = escorted;
    camera.course = escorted.course;
  }

  /** Each call goes to another place of that kind, if there are several. Water is visited where most lives in it. */
  visit(name: PlaceName, seconds = FLIGHT_SECONDS): void {
    const { scene, camera, reefs } = this.context;
    const { land, overview } = scene;
    if (!land) return;
    const turn = this.visits.get(name) ?? 0;
    this.visits.set(name, turn + 1);
    if (isWater(name)) {
      const shows = (point: Point) => placeInView(land, camera.viewFrom(viewOf(land, camera, name, point))) === name;
      const sight = this.sights.find((one) => shows(one));
      if (sight) return this.watch(sight, seconds);
      const busiest = overview && busiestPoint(overview, land, (at) => waterAt(land, at.y) === name && shows(at));
      if (busiest) return this.goTo({ ...busiest, name }, seconds);
    }
    const floating = name === "reef" ? reefs.viewpoints().slice(0, FLOATING_REEFS_VISITED) : [];
    const points = [...this.landmarks.filter((landmark) => landmark.name === name), ...floating];
    if (points.length > 0) this.goTo({ ...points[turn % points.length], name }, seconds);
  }

  goTo(destination: Destination, seconds = FLIGHT_SECONDS): void {
    const { scene, camera } = this.context;
    if (scene.land) this.go(viewOf(scene.land, camera, destination.name, destination), seconds);
  }

  /** From where the camera is bound, it glides along the bed for as long as that is of one kind. */
  stroll(): void {
    const { scene, camera } = this.context;
    const { land } = scene;
    const { x: start, zoom } = camera.destination;
    const kind = land && bedKindAt(land, start);
    if (!land || !kind || camera.abrupt) return;
    const way = start < land.width / 2 ? 1 : -1;
    let x = start;
    camera.course = (seconds) => {
      const next = x + (camera.flying ? 0 : way * STROLL_UNITS_A_SECOND * seconds);
      if (bedKindAt(land, next) === kind) x = next;
      return aboveBed(land, camera, x, zoom);
    };
  }

  private go(place: Place, seconds: number): void {
    const { camera, follower } = this.context;
    follower.stop();
    if (seconds > 0) camera.flyTo(place, seconds);
    else camera.jumpTo(place);
  }

  private heartOf(sight: Sight): Point & { vx: number; vy: number } {
    return { ...whereIs(sight, this.context.scene), vx: sight.vx, vy: sight.vy };
  }

  /** A shoal that is no longer among the best is followed by eye. */
  private remainsOf(sight: Sight): (Point & { vx: number; vy: number }) | undefined {
    const { scene, camera } = this.context;
    if (camera.flying) return this.heartOf(sight);
    const crowd = crowdIn(scene, camera.view, sight.slot);
    return crowd.count >= 1 ? crowd : undefined;
  }
}
