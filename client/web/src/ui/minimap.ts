// The map in the corner, over the name of the place in view and the buttons that zoom.
import { text } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { box, button, iconButton, write, type Part } from "./dom.ts";
import { togglePanel, ZOOMS } from "./hotkeys.ts";
import { seaMap } from "./sea-map.ts";

export function minimap(viewer: Viewer): Part {
  const map = seaMap(viewer);
  const here = button("here", () => togglePanel(viewer, "places"));
  const zooms = box("zooms", ...ZOOMS.map((zoom) => iconButton(zoom.label, zoom.label, () => zoom.act(viewer))));
  return {
    root: box("minimap glass", map.root, here, zooms),
    refresh() {
      map.refresh?.();
      const { place } = viewer.sightseeing;
      const name = text(!viewer.arrived ? "places" : place ? `place ${place}` : "wholeSea");
      if (here.textContent !== name) here.title = here.ariaLabel = text("placeInView", name);
      write(here, name);
    },
  };
}
