// A world from the first release has no land. Its rocks and reefs stand in for it, on the map and as places to visit.
import type { Point } from "../maths.ts";
import type { SeaObject } from "../net/answers.ts";
import { request } from "../net/api.ts";
import type { Connection } from "../net/connection.ts";
import { Query } from "../net/query.ts";
import type { Scene } from "../stream/scene.ts";
import { densityAt, SCHOOL_SPAN } from "./crowds.ts";

/** They seldom change, and the list is long. */
const REREAD_MS = 600000;

export class FloatingReefs {
  /** Empty in a sea with land. */
  solids: SeaObject[] = [];
  private answered = false;
  private readonly query: Query<{ objects: SeaObject[] }[]>;

  constructor(
    connection: Connection,
    private readonly scene: Scene,
  ) {
    this.query = new Query(connection, {
      load: (signal) => Promise.all(["rock", "reef"].map((kind) => request("objects", { kind }, signal))),
      show: (answers) => {
        this.solids = answers.flatMap(({ objects }) => objects);
        this.answered = true;
      },
      fail: () => (this.answered = true),
      everyMs: REREAD_MS,
    });
  }

  private get needed(): boolean {
    return this.scene.land?.y.length === 0;
  }

  /** Whether nothing need wait for the server's answer. */
  get settled(): boolean {
    return this.answered || !this.needed;
  }

  refresh(): void {
    if (this.needed) this.query.refresh();
    else if (this.solids.length > 0) this.solids = [];
  }

  reload(): void {
    if (this.needed) this.query.reload();
  }

  /** Points just above reefs, the best first: much coral, good light, and plenty of fish but no crush. */
  viewpoints(): Point[] {
    const { overview, land } = this.scene;
    if (!overview || !land) return [];
    const crests = this.solids
      .filter(({ kind }) => kind === "reef")
      .map((reef) => ({ x: reef.y < reef.y2 ? reef.x : reef.x2, y: Math.min(reef.y, reef.y2) - reef.radius }));
    const usual = overview.density.reduce((sum, density) => sum + density, 1) / overview.density.length;
    const liveliness = (point: Point) => {
      const crowd = densityAt(overview, land, point) / usual;
      return 0.1 + crowd ** 2 * Math.exp(-crowd / 1.3);
    };
    const rated = crests.map((crest) => {
      const near = crests.filter((other) => Math.abs(other.x - crest.x) < 400 && Math.abs(other.y - crest.y) < 250);
      const x = near.reduce((sum, other) => sum + other.x, 0) / near.length;
      const point = { x, y: Math.min(...near.map((other) => other.y)) - SCHOOL_SPAN * 0.1 };
      const brightness = 1.8 - point.y / land.height;
      return { point, worth: liveliness(point) * Math.min(near.length, 6) * brightness };
    });
    return rated.sort((a, b) => b.worth - a.worth).map(({ point }) => point);
  }
}
