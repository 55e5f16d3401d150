// The title, with the sea's numbers and its time.
import { clamp } from "../maths.ts";
import { text, type TextKey } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { logo, title } from "./branding.ts";
import { element, write, type Part } from "./dom.ts";

const SEASONS = ["spring", "summer", "autumn", "winter"] as const;
const HOURS = [
  "night",
  "night",
  "morning",
  "morning",
  "morning",
  "afternoon",
  "afternoon",
  "evening",
  "night",
  "night",
] as const;

const nameAt = (names: readonly TextKey[], share: number) =>
  text(names[Math.floor(clamp(share, 0, 0.999) * names.length)]);

/** A wall bears the exhibit's name once, in its first corner. */
export const wallMasthead = (): Part => ({ root: element("header", { className: "masthead" }, logo(), title("h1")) });

export function masthead(viewer: Viewer): Part {
  const census = element("span", { className: "census" });
  const time = element("span", { className: "time" });
  return {
    root: element("header", { className: "masthead" }, logo(), title("h1"), element("p", {}, census, time)),
    refresh() {
      const { populations, timeOfDay, timeOfYear } = viewer.scene;
      if (!viewer.arrived) return;
      write(
        census,
        text(
          "census",
          populations.reduce((sum, count) => sum + count, 0),
          viewer.living.length,
        ),
      );
      write(time, ` · ${nameAt(SEASONS, timeOfYear)}, ${nameAt(HOURS, timeOfDay)}`);
    },
  };
}
