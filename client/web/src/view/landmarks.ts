// The rocks and reefs of the whole sea, for the minimap and for choosing views.
import type { SeaObject } from "../net/answers.ts";
import { request } from "../net/api.ts";
import type { Connection } from "../net/connection.ts";
import { Query } from "../net/query.ts";
import type { Scene } from "../stream/scene.ts";
import type { Camera, Place } from "./camera.ts";
import { reefViews } from "./places.ts";

interface LandmarkContext {
  readonly connection: Connection;
  readonly scene: Scene;
  readonly camera: Camera;
}

/** They seldom change, and the list is long. */
const REREAD_MS = 600000;

export class Landmarks {
  all: SeaObject[] = [];
  /** Whether the server has answered or failed to, so that nothing need wait for it. */
  settled = false;
  private readonly query: Query<{ objects: SeaObject[] }[]>;

  constructor(private readonly context: LandmarkContext) {
    this.query = new Query(context.connection, {
      load: (signal) => Promise.all(["rock", "reef"].map((kind) => request("objects", { kind }, signal))),
      show: (answers) => {
        this.all = answers.flatMap(({ objects }) => objects);
        this.settled = true;
      },
      fail: () => (this.settled = true),
      everyMs: REREAD_MS,
    });
  }

  refresh(): void {
    this.query.refresh();
  }

  reload(): void {
    this.query.reload();
  }

  reefViews(): Place[] {
    const { scene, camera } = this.context;
    const reefs = this.all.filter(({ kind }) => kind === "reef");
    return scene.overview ? reefViews(reefs, scene.overview, camera) : [];
  }
}
