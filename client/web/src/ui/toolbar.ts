// The tools, under a hint that says what a tap will do.
import { text, word } from "../texts.ts";
import { featureOf, TOOLS, type Aim } from "../view/tools.ts";
import type { Viewer } from "../viewer.ts";
import { box, button, element, iconButton, touchOnly, write, type Part } from "./dom.ts";
import { invitation } from "./studio/invitation.ts";

export const TOOL_HINTS = {
  look: "hintLook",
  feed: "hintFeed",
  predator: "hintPredator",
  scare: "hintScare",
  lead: "hintLead",
} as const;

const aimHint = (aim: Aim) => (aim.name === "remove" ? text("hintRemove") : text("hintAim", word(aim.kind)));

/** The hint's words, and those of its button where there is something to stop. */
function advice({ tools, lead, options }: Viewer): [words: string, stop?: string] {
  const { aim, current } = tools;
  if (aim) return [aimHint(aim), text(aim.name === "place" ? "done" : "cancel")];
  if (lead.animal !== undefined)
    return [text(touchOnly() || options.kiosk ? "hintSteer" : "hintSteerKeys"), text("stopLeading")];
  return [current && !tools.tried.has(current) ? text(TOOL_HINTS[current]) : ""];
}

export function toolbar(viewer: Viewer): Part {
  const { tools, connection } = viewer;
  const entries = TOOLS.filter((name) => viewer.options.features.has(featureOf(name))).map((name) => ({
    name,
    control: iconButton(name, name, () => {
      tools.choose(name);
      viewer.onChange();
    }),
  }));
  const words = element("span");
  const stop = button("", () => {
    if (tools.aim) tools.aim = undefined;
    else viewer.lead.release();
    viewer.onChange();
  });
  const hint = element("p", { className: "hint" }, words, stop);
  const budget = element("progress", { title: text("budget"), ariaLabel: text("budget") });
  const buttons = box("tools glass", ...entries.map(({ control }) => control), budget);
  const studio = viewer.options.features.has("create") ? invitation(viewer) : undefined;
  return {
    root: element("section", { className: "toolbar", ariaLabel: text("tools") }, hint, studio?.root, entries.length > 1 && buttons),
    refresh() {
      studio?.refresh?.();
      const { usable, current, aim } = tools;
      for (const { name, control } of entries) {
        control.ariaPressed = String(!aim && current === name);
        control.hidden = !usable.includes(name);
      }
      buttons.hidden = usable.length < 2;
      const [said, stopLabel = ""] = advice(viewer);
      write(words, said);
      write(stop, stopLabel);
      hint.hidden = !said || !viewer.arrived;
      stop.hidden = !stopLabel;
      budget.value = connection.budgetShare ?? 1;
      budget.hidden = budget.value === 1;
    },
  };
}
