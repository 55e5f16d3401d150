// The recorded highlights: a reel of the last day, the newest, and the best ever.
import { appearanceOf, type Clip, type Species } from "../../net/answers.ts";
import { request } from "../../net/api.ts";
import { clipsOfLastDay, highlightsAmong } from "../../past/reel.ts";
import { text, type TextKey } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, fill, panel, type Part } from "../dom.ts";
import { icon } from "../icons.ts";
import { Loader } from "../loader.ts";
import { portraitOf } from "../portraits.ts";
import { clipButton } from "./clip-button.ts";

const LISTED = 8;
const RELOAD_MS = 15000;

interface Highlights {
  readonly day: Clip[];
  readonly newest: Clip[];
  readonly best: Clip[];
  readonly species: Species[];
}

async function loadHighlights(signal: AbortSignal): Promise<Highlights> {
  const list = async (order: string, limit: number) => (await request("clips", { order, limit }, signal)).clips;
  const [day, newest, ever] = await Promise.all([clipsOfLastDay(signal), list("newest", LISTED), list("best", 2 * LISTED)]);
  const best = ever.filter(({ id }) => !newest.some((listed) => listed.id === id)).slice(0, LISTED);
  const ids = [...newest, ...best].flatMap(({ species_id: id }) => id ?? []).join();
  return { day, newest, best, species: ids ? (await request("species", { ids, portraits: 1 }, signal)).species : [] };
}

export function clipsPanel(viewer: Viewer): Part {
  const contents = box("stack");
  let listed = "";
  const show = ({ day, newest, best, species }: Highlights) => {
    // So that no button is replaced under a finger for nothing.
    const source = JSON.stringify([day, newest, best]);
    if (listed === source) return;
    listed = source;
    const row = (clip: Clip) => {
      const shown = species.find(({ id }) => id === clip.species_id);
      return clipButton(viewer, clip, shown ? portraitOf(appearanceOf(shown), 56, 34) : icon("event"));
    };
    const group = (title: TextKey, clips: Clip[]) => clips.length > 0 && box("clip-list", element("h3", {}, text(title)), ...clips.map(row));
    fill(
      contents,
      day.length > 0 && button("primary reel", () => viewer.reel.play(highlightsAmong(day)), icon("play"), text("clipsDay")),
      newest.length === 0 && element("p", { className: "note" }, text("clipsNone")),
      group("clipsNewest", newest),
      group("clipsBest", best),
    );
  };
  const loader = new Loader(viewer.connection, { load: loadHighlights, show, topics: ["species"], everyMs: RELOAD_MS });
  return {
    root: panel("clips", () => viewer.show(), loader.root, contents),
    refresh: () => loader.refresh(),
    dispose: () => loader.dispose(),
  };
}
