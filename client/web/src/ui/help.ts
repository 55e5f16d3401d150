// Help, which names only what this screen and this role may use.
import { text, type TextKey } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { box, element, fill, panel, touchOnly, type Child, type Part } from "./dom.ts";
import { HOTKEYS } from "./hotkeys.ts";
import { icon, type Icon } from "./icons.ts";
import { TOOL_HINTS } from "./toolbar.ts";

const section = (title: TextKey, className: string, entries: Child[]): Child =>
  entries.some(Boolean) && box(`group ${className}`, element("h3", {}, text(title)), ...entries);
const tip = (picture: Icon, words: TextKey) => box("tip", icon(picture), text(words));
const key = (cap: string, label: TextKey) => box("tip", element("kbd", {}, cap), text(label));

function sections(viewer: Viewer): Child[] {
  const moves = viewer.allows("move");
  const gestures = [
    tip("drag", "helpDrag"),
    tip("pinch", touchOnly() ? "helpPinch" : "helpWheel"),
    !viewer.options.kiosk && tip("places", "helpMap"),
  ];
  const hotkeys = HOTKEYS.filter(({ feature }) => viewer.allows(feature)).map(({ key: cap, label }) =>
    key(cap.length > 1 ? cap : cap.toUpperCase(), label),
  );
  return [
    element("p", {}, text("about")),
    section("gettingAbout", "gestures", moves ? gestures : []),
    section(
      "tools",
      "gestures",
      viewer.tools.usable.map((tool) => tip(tool, TOOL_HINTS[tool])),
    ),
    !touchOnly() && section("keys", "keys", [moves && key("← ↑ ↓ →", "move"), ...hotkeys, key("Esc", "close")]),
  ];
}

export function help(viewer: Viewer): Part {
  const contents = box("stack");
  const root = panel("help", () => viewer.show(), contents);
  // Nothing in it takes the focus, and the keyboard must be able to scroll it.
  contents.parentElement?.setAttribute("tabindex", "0");
  let listed: string | undefined;
  return {
    root,
    refresh() {
      if (listed !== viewer.tools.usable.join()) fill(contents, ...sections(viewer));
      listed = viewer.tools.usable.join();
    },
  };
}
