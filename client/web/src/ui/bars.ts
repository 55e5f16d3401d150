// What is always on the screen: the title, the menu, the tools and the notices.
import { clamp } from "../maths.ts";
import { text, word, type TextKey } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { featureOf, togglePanel, TOOLS } from "./controls.ts";
import { box, element, iconButton, write, type Part } from "./dom.ts";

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
const PANELS = ["species", "tree", "lab", "operate", "share", "help"] as const;
const HINTS = {
  look: "hintLook",
  feed: "hintFeed",
  predator: "hintPredator",
  scare: "hintScare",
  lead: "hintLead",
} as const;
const TOAST_MS = 4000;

const nameAt = (names: readonly TextKey[], share: number) =>
  text(names[Math.floor(clamp(share, 0, 0.999) * names.length)]);

export function masthead(viewer: Viewer): Part {
  const census = element("span", { className: "census" });
  const time = element("span", { className: "time" });
  return {
    root: element("header", { className: "masthead" }, element("h1", {}, "Shoal"), element("p", {}, census, time)),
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

export function menu(viewer: Viewer, languages: HTMLElement | false): Part {
  const entries = PANELS.filter((name) => viewer.allows(name)).map((name) => ({
    name,
    control: iconButton(name, name, () => togglePanel(viewer, name)),
  }));
  for (const { name, control } of entries) control.dataset.panel = name;
  return {
    root: element("nav", { className: "menu glass" }, ...entries.map(({ control }) => control), languages),
    refresh() {
      for (const { name, control } of entries) control.ariaPressed = String(viewer.panel === name);
    },
  };
}

export function dock(viewer: Viewer): Part {
  const { tools, connection } = viewer;
  const entries = TOOLS.filter((name) => viewer.options.features.has(featureOf(name))).map((name) => ({
    name,
    control: iconButton(name, name, () => {
      tools.choose({ name });
      viewer.onChange();
    }),
  }));
  const hint = element("p", { className: "hint" });
  const budget = element("progress", { title: text("budget"), ariaLabel: text("budget") });
  return {
    root: box(
      "dock",
      entries.length > 0 && hint,
      entries.length > 1 && box("tools glass", ...entries.map(({ control }) => control), budget),
    ),
    refresh() {
      const tool = tools.current;
      for (const { name, control } of entries) {
        control.ariaPressed = String(tool.name === name);
        control.hidden = !viewer.allows(featureOf(name));
      }
      if ("kind" in tool) write(hint, text("hintAim", word(tool.kind)));
      else if (tool.name === "remove") write(hint, text("hintAim", text("remove")));
      else if (tools.leader !== undefined) write(hint, text("leading"));
      else write(hint, tools.tried.has(tool.name) ? "" : text(HINTS[tool.name]));
      budget.value = connection.budgetShare ?? 1;
      budget.hidden = budget.value === 1;
    },
  };
}

/** One line for whatever the visitor should know now. */
export function notice(viewer: Viewer): Part {
  const root = element("p", { className: "notice glass", role: "status" });
  const message = (): string => {
    const { online, welcome, clock } = viewer.connection;
    if (!online) return welcome || performance.now() > TOAST_MS ? text("reconnecting") : "";
    if (viewer.toast && performance.now() - viewer.toast.at < TOAST_MS) return viewer.toast.message;
    return clock.resting ? text("resting") : clock.paused ? text("paused") : "";
  };
  return { root, refresh: () => write(root, message()) };
}
