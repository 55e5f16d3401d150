// What the safety net has done in the last hour. It helps nearly every new species, which is too much for the news.
import type { Answers } from "../net/answers.ts";
import { request } from "../net/api.ts";
import { speciesName } from "../species-names.ts";
import { figure, text } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { box, element, fill, type Part } from "./dom.ts";
import { HOUR } from "./durations.ts";
import { Loader } from "./loader.ts";

const KINDS = ["immigration", "fertility-brake", "fertility-boost", "food-nudge", "hunter-nudge", "drift-nudge"] as const;
const MOST_NAMES = 6;
const RELOAD_MS = 10000;

function summary(acts: Answers["events"]["events"]): string {
  const names = [...new Set(acts.flatMap(({ species_id: id, species: name }) => (name === null ? [] : speciesName({ id, name }))))];
  if (names.length === 0) return figure(acts.length);
  const more = names.length > MOST_NAMES ? ` ${text("moreMatches", names.length - MOST_NAMES)}` : "";
  return names.slice(0, MOST_NAMES).join(", ") + more;
}

export function netActs({ connection, scene }: Viewer): Part {
  const list = box("acts");
  const loader = new Loader(connection, {
    load: (signal) => {
      const since = Math.max(0, scene.frameTick - HOUR);
      return request("events", { source: "balance", since, order: "newest", limit: 1000 }, signal);
    },
    show: ({ events }) => {
      const facts = KINDS.flatMap((kind) => {
        const acts = events.filter((act) => act.kind === kind);
        return acts.length === 0 ? [] : [element("dt", {}, text(`act ${kind}`)), element("dd", {}, summary(acts))];
      });
      fill(list, facts.length > 0 ? element("dl", {}, ...facts) : element("p", {}, text("netIdle")));
    },
    topics: ["species"],
    everyMs: RELOAD_MS,
  });
  const root = element("details", { className: "net-acts" }, element("summary", {}, text("netActs")), loader.root, list);
  return { root, refresh: () => root.open && loader.refresh(), dispose: () => loader.dispose() };
}
