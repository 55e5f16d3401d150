// The buttons that open the panels, and the choice of language.
import { text } from "../texts.ts";
import { PANELS, type Viewer } from "../viewer.ts";
import { element, iconButton, type Part } from "./dom.ts";
import { togglePanel } from "./hotkeys.ts";
import { languageChoice } from "./language.ts";

export function menu(viewer: Viewer): Part {
  const entries = PANELS.filter((name) => viewer.allows(name)).map((name) => ({
    name,
    control: iconButton(name, name, () => togglePanel(viewer, name)),
  }));
  for (const { name, control } of entries) control.dataset.panel = name;
  return {
    root: element(
      "nav",
      { className: "menu glass", ariaLabel: text("menu") },
      ...entries.map(({ control }) => control),
      viewer.allows("language") && languageChoice(viewer.options, () => viewer.onChange()),
    ),
    refresh() {
      for (const { name, control } of entries) control.ariaPressed = String(viewer.panel === name);
    },
  };
}
