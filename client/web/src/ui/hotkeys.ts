// The keys that each do one thing. Help lists them.
import type { Feature } from "../options.ts";
import { text, type TextKey } from "../texts.ts";
import { featureOf, TOOLS } from "../view/tools.ts";
import type { Panel, Viewer } from "../viewer.ts";

interface Hotkey {
  readonly key: string;
  readonly label: TextKey;
  /** Without it, neither the key nor its button exists. */
  readonly feature: Feature;
  act(viewer: Viewer): void;
}

export const togglePanel = (viewer: Viewer, panel: Panel): void =>
  viewer.show(viewer.panel === panel ? undefined : panel);
const panelKey = (key: string, panel: Panel & Feature): Hotkey => ({
  key,
  label: panel,
  feature: panel,
  act: (viewer) => togglePanel(viewer, panel),
});

export const ZOOMS = [
  { key: "+", label: "zoomIn", feature: "move", act: ({ camera }) => camera.zoomBy(1.6) },
  { key: "-", label: "zoomOut", feature: "move", act: ({ camera }) => camera.zoomBy(1 / 1.6) },
  {
    key: "0",
    label: "wholeSea",
    feature: "move",
    act({ camera, follower }) {
      follower.stop();
      camera.flyTo(camera.wholeSea);
    },
  },
] as const satisfies Hotkey[];

export const HOTKEYS: readonly Hotkey[] = [
  ...ZOOMS,
  ...TOOLS.map((name, index): Hotkey => ({
    key: `${index + 1}`,
    label: name,
    feature: featureOf(name),
    act: ({ tools }) => tools.choose(name),
  })),
  {
    key: "Enter",
    label: "useTool",
    feature: "move",
    act: ({ tools, camera, seaCovered }) => seaCovered || tools.tap({ x: camera.x, y: camera.y }),
  },
  {
    key: "v",
    label: "nextSight",
    feature: "move",
    act: (viewer) => viewer.sightseeing.watchNext() || viewer.say(text("noSights")),
  },
  panelKey("m", "places"),
  panelKey("p", "species"),
  panelKey("t", "tree"),
  panelKey("e", "web"),
  panelKey("r", "clips"),
  panelKey("l", "lab"),
  panelKey("c", "create"),
  panelKey("o", "operate"),
  panelKey("?", "help"),
  { key: "h", label: "debug", feature: "debug", act: (viewer) => (viewer.debugging = !viewer.debugging) },
  { key: "f", label: "nextField", feature: "debug", act: (viewer) => viewer.debugField++ },
];
