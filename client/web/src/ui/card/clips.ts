// A species' own clips, on its card.
import type { Clip } from "../../net/answers.ts";
import { request } from "../../net/api.ts";
import { Query } from "../../net/query.ts";
import type { Viewer } from "../../viewer.ts";
import { box, fill, type Part } from "../dom.ts";
import { clipButton } from "../past/clip-button.ts";

const RELOAD_MS = 10000;

export function speciesClips(viewer: Viewer, species: number): Part {
  const root = box("clip-list");
  let listed = "";
  const query = new Query(viewer.connection, {
    load: async (signal) => (await request("clips", { species, order: "best", limit: 20 }, signal)).clips,
    show(clips: Clip[]) {
      const bestOfEachKind = clips.filter((clip) => clip === clips.find(({ kind }) => kind === clip.kind));
      const shown = bestOfEachKind.sort((a, b) => a.tick - b.tick);
      if (listed !== JSON.stringify(shown)) fill(root, ...shown.map((clip) => clipButton(viewer, clip)));
      listed = JSON.stringify(shown);
    },
    everyMs: RELOAD_MS,
  });
  return { root, refresh: () => viewer.allows("clips") && query.refresh(), dispose: () => query.dispose() };
}
