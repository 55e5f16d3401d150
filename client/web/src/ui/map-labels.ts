// The names on a map, set so that none covers another.
import { clamp, contains, type Point, type Rect } from "../maths.ts";
import { bedAt, type Land } from "../stream/scene.ts";
import { text } from "../texts.ts";
import { isWater, type PlaceName } from "../view/places.ts";
import type { Destination } from "../view/sightseeing.ts";
import { box, element, fill } from "./dom.ts";

/** Where names compete for room, the earlier wins. */
const PRECEDENCE: readonly PlaceName[] = ["reef", "kelp", "vents", "seamount", "slope", "plain"];
const MARGIN = 3;

const overlap = (a: Rect, b: Rect) =>
  a.x < b.x + b.width + MARGIN && b.x < a.x + a.width + MARGIN && a.y < b.y + b.height && b.y < a.y + a.height;

export class MapLabels {
  readonly root = box("labels");
  private placed: { destination: Destination; area: Rect }[] = [];

  /** Each kind of place is named once, at the first of its landmarks that has room. */
  arrange(land: Land, landmarks: readonly Destination[]): void {
    const { clientWidth, clientHeight } = this.root;
    const rank = ({ name }: Destination) => (isWater(name) ? PRECEDENCE.length : PRECEDENCE.indexOf(name));
    this.placed = [];
    fill(this.root);
    for (const destination of [...landmarks].sort((a, b) => rank(a) - rank(b))) {
      const { name } = destination;
      if (this.placed.some((other) => other.destination.name === name)) continue;
      const label = element("span", { className: isWater(name) ? "water-name" : "" }, text(`place ${name}`));
      this.root.append(label);
      const { offsetWidth: width, offsetHeight: height } = label;
      const x = (destination.x / land.width) * clientWidth - width / 2;
      const y = ((isWater(name) ? destination.y : bedAt(land, destination.x)) / land.height) * clientHeight - height / 2;
      // A bed's name goes under its line if it can, where it hides no life.
      const area = (isWater(name) ? [0, -0.7, 0.7] : [0.7, -0.7, 1.7, -1.7])
        .flatMap((down) => [0, -0.4, 0.4].map((across) => ({ x: x + across * width, y: y + down * height })))
        .filter((corner) => corner.y >= 0 && corner.y + height <= clientHeight)
        .map((corner) => ({ x: clamp(corner.x, MARGIN, clientWidth - width - MARGIN), y: corner.y, width, height }))
        .find((candidate) => !this.placed.some((other) => overlap(other.area, candidate)));
      if (!area) label.remove();
      else this.placed.push({ destination, area });
      if (area) label.style.translate = `${Math.round(area.x)}px ${Math.round(area.y)}px`;
    }
  }

  /** The place whose name is at this pixel of the map. */
  at({ x, y }: Point): Destination | undefined {
    return this.placed.find(({ area }) => contains(area, x, y))?.destination;
  }
}
