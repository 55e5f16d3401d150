// Where the viewer looks. On a wall, it describes the whole picture, of which this screen shows one part.
import { clamp, contains, easing, mix, ramp, type Point, type Rect } from "../maths.ts";
import type { Wall } from "../options.ts";
import { bedAt, type Land } from "../stream/scene.ts";

export interface Place extends Point {
  /** CSS pixels to a unit. */
  readonly zoom: number;
}

/** Gives the point to look at after so many more seconds, or undefined once there is none. */
export type Course = (seconds: number) => Point | undefined;

const CLOSEST_ZOOM = 24;
/** The share of the picture's height that may show sky or sand beyond the sea. */
const OVERSHOOT = 0.16;
/** The share of its height that stays above the bed, so that no picture is all rock. */
const LEAST_WATER = 0.4;
const ONE_SCREEN: Wall = { columns: 1, rows: 1, column: 0, row: 0 };

export class Camera implements Place {
  x = 0;
  y = 0;
  zoom = 1;
  /** Of this screen, in CSS pixels. */
  screen = { width: 1, height: 1 };
  sea = { width: 20000, height: 11250 };
  land?: Land;
  /** It keeps to this until it is sent anywhere else. */
  course?: Course;
  /** Moves at once, for those who ask for reduced motion. */
  abrupt = false;

  private flight?: { from: Place; to: Place; elapsed: number; seconds: number };
  private zooming?: { zoom: number; about: Point };
  /** CSS pixels a second. */
  private glide = { x: 0, y: 0 };

  constructor(private readonly wall = ONE_SCREEN) {}

  get flying(): boolean {
    return !!this.flight;
  }

  get destination(): Place {
    return this.flight?.to ?? this;
  }

  get whole(): Rect {
    return this.viewFrom(this);
  }

  get view(): Rect {
    const { x, y } = this.whole;
    const [width, height] = [this.screen.width / this.zoom, this.screen.height / this.zoom];
    return { x: x + width * this.wall.column, y: y + height * this.wall.row, width, height };
  }

  get wholeSea(): Place {
    const { width, height } = this.whole;
    const zoom = this.zoom * Math.min(width / this.sea.width, height / this.sea.height);
    return { x: this.sea.width / 2, y: this.sea.height / 2, zoom };
  }

  viewFrom({ x, y, zoom }: Place): Rect {
    const width = (this.screen.width * this.wall.columns) / zoom;
    const height = (this.screen.height * this.wall.rows) / zoom;
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /** The zoom at which the picture covers as much as a square of this many units a side. */
  zoomFor(units: number): number {
    const { width, height } = this.whole;
    return (Math.sqrt(width * height) * this.zoom) / units;
  }

  toSea(point: Point): Point {
    const { x, y } = this.view;
    return { x: x + point.x / this.zoom, y: y + point.y / this.zoom };
  }

  jumpTo({ x, y, zoom }: Place): void {
    this.halt();
    this.settle(x, y, zoom);
  }

  flyTo(to: Place, seconds = 1.8): void {
    if (this.abrupt) return this.jumpTo(to);
    this.halt();
    this.flight = { from: { x: this.x, y: this.y, zoom: this.zoom }, to, elapsed: 0, seconds };
  }

  /** Keeps a moving point in the middle, loosely. */
  track(point: Point, seconds: number): void {
    if (this.flight) {
      this.flight.to = { ...point, zoom: this.flight.to.zoom };
      return;
    }
    const share = easing(seconds, Math.min(0.5, 1.2 / this.zoom));
    this.settle(mix(this.x, point.x, share), mix(this.y, point.y, share), this.zoom);
  }

  /** Drags the sea by so many pixels. */
  pan(dx: number, dy: number): void {
    this.jumpTo({ x: this.x - dx / this.zoom, y: this.y - dy / this.zoom, zoom: this.zoom });
  }

  fling(x: number, y: number): void {
    if (!this.abrupt) this.glide = { x, y };
  }

  /** Zooms at once, holding still what lies under a point of the screen. */
  pinch(factor: number, about: Point): void {
    const held = this.toSea(about);
    const zoom = this.allowedZoom(this.zoom * factor);
    this.settle(mix(held.x, this.x, this.zoom / zoom), mix(held.y, this.y, this.zoom / zoom), zoom);
  }

  /** The same, smoothly; by default about the middle. */
  zoomBy(factor: number, about: Point = { x: this.screen.width / 2, y: this.screen.height / 2 }): void {
    this.flight = undefined;
    this.zooming = { zoom: this.allowedZoom((this.zooming?.zoom ?? this.zoom) * factor), about };
  }

  /** Ends any flight, course, zoom or glide where it is. */
  halt(): void {
    this.flight = this.course = this.zooming = undefined;
    this.glide = { x: 0, y: 0 };
  }

  advance(seconds: number): void {
    if (this.course) this.keepTo(this.course, seconds);
    if (this.flight) return this.fly(this.flight, seconds);
    if (this.zooming) {
      const factor = this.zooming.zoom / this.zoom;
      const arrived = this.abrupt || Math.abs(factor - 1) < 0.002;
      this.pinch(arrived ? factor : factor ** easing(seconds, 0.11), this.zooming.about);
      if (arrived) this.zooming = undefined;
    }
    const spent = easing(seconds, 0.3);
    const reach = (spent * 0.3) / this.zoom;
    this.settle(this.x - this.glide.x * reach, this.y - this.glide.y * reach, this.zoom);
    this.glide = { x: this.glide.x * (1 - spent), y: this.glide.y * (1 - spent) };
  }

  /** For those who ask for reduced motion, it waits until the point nears the picture's edge, and then cuts. */
  private keepTo(course: Course, seconds: number): void {
    const point = course(seconds);
    if (!point) this.course = undefined;
    else if (!this.abrupt) this.track(point, seconds);
    else if (!contains(this.viewFrom({ x: this.x, y: this.y, zoom: this.zoom * 1.25 }), point.x, point.y))
      this.settle(point.x, point.y, this.zoom);
  }

  /** A long flight draws back on the way, so that the eye can follow. */
  private fly(flight: NonNullable<Camera["flight"]>, seconds: number): void {
    const { from, to } = flight;
    flight.elapsed += seconds;
    const progress = ramp(0, flight.seconds, flight.elapsed);
    const lift =
      (Math.hypot(to.x - from.x, to.y - from.y) / this.screen.width) * 0.7 * Math.sin(Math.PI * progress) ** 2;
    const zoom = 1 / Math.hypot(from.zoom ** (progress - 1) / to.zoom ** progress, lift);
    const way = ramp(0, 1, progress);
    this.settle(mix(from.x, to.x, way), mix(from.y, to.y, way), zoom);
    if (progress === 1) this.flight = undefined;
  }

  private allowedZoom(zoom: number): number {
    return clamp(zoom, this.wholeSea.zoom, CLOSEST_ZOOM);
  }

  private settle(x: number, y: number, zoom: number): void {
    this.zoom = this.allowedZoom(zoom);
    const { width, height } = this.whole;
    const keep = (value: number, half: number, size: number) =>
      half * 2 > size ? size / 2 : clamp(value, half, size - half);
    this.x = keep(x, width / 2, this.sea.width);
    const lowest = this.land ? this.deepestBed(this.land, width) + height * (0.5 - LEAST_WATER) : y;
    this.y = keep(Math.min(y, lowest), height * (0.5 - OVERSHOOT), this.sea.height);
  }

  /** Across the middle half of the picture. */
  private deepestBed(land: Land, width: number): number {
    return Math.max(...[-2, -1, 0, 1, 2].map((eighths) => bedAt(land, this.x + (eighths * width) / 8)));
  }
}
