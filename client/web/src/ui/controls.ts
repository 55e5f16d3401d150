// Gestures on the sea, and the keyboard.
import type { Feature } from "../options.ts";
import type { TextKey } from "../texts.ts";
import { listenForGestures } from "../view/gestures.ts";
import type { Panel, Viewer } from "../viewer.ts";

interface Hotkey {
  readonly key: string;
  readonly label: TextKey;
  /** Without it, neither the key nor its button exists. */
  readonly feature: Feature;
  act(viewer: Viewer): void;
}

export const TOOLS = ["look", "feed", "predator", "scare", "lead"] as const;
export const featureOf = (tool: (typeof TOOLS)[number]): Feature => (tool === "look" ? "card" : tool);

export const togglePanel = (viewer: Viewer, panel: Panel): void =>
  viewer.show(viewer.panel === panel ? undefined : panel);
const panelKey = (key: string, panel: Panel): Hotkey => ({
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
    act: ({ tools }) => tools.choose({ name }),
  })),
  {
    key: "Enter",
    label: "useTool",
    feature: "move",
    act: ({ tools, camera }) => tools.tap({ x: camera.x, y: camera.y }),
  },
  panelKey("p", "species"),
  panelKey("t", "tree"),
  panelKey("l", "lab"),
  panelKey("o", "operate"),
  panelKey("?", "help"),
  { key: "h", label: "debug", feature: "debug", act: (viewer) => (viewer.debugging = !viewer.debugging) },
  { key: "f", label: "nextField", feature: "debug", act: (viewer) => viewer.debugField++ },
];

/** By the key's place, so that the cluster is the same on every layout. */
const DIRECTIONS: Partial<Record<string, [number, number]>> = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};
const PAN_PIXELS_A_SECOND = 800;

export class Controls {
  private readonly held = new Set<string>();

  constructor(
    private readonly viewer: Viewer,
    canvas: HTMLCanvasElement,
  ) {
    const { camera, tools, follower } = viewer;
    const moves = viewer.options.features.has("move");
    listenForGestures(canvas, {
      tap: (at) => tools.tap(camera.toSea(at)),
      hover: (at) => tools.sweep(camera.toSea(at)),
      drag(dx, dy, at) {
        if (tools.sweep(camera.toSea(at)) || !moves) return;
        follower.stop();
        camera.pan(dx, dy);
      },
      fling: (x, y) => moves && tools.current.name !== "scare" && camera.fling(x, y),
      pinch: (factor, about) => moves && camera.pinch(factor, about),
      wheel: (factor, about) => moves && camera.zoomBy(factor, follower.busy ? undefined : about),
    });
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("keyup", (event) => this.held.delete(event.code) && this.steer());
    addEventListener("blur", () => this.held.clear());
  }

  advance(seconds: number): void {
    const { viewer } = this;
    if (this.held.size === 0 || viewer.tools.leader !== undefined || !viewer.allows("move")) return;
    const [x, y] = this.direction;
    viewer.follower.stop();
    viewer.camera.pan(-x * PAN_PIXELS_A_SECOND * seconds, -y * PAN_PIXELS_A_SECOND * seconds);
  }

  private get direction(): [number, number] {
    const sum = (axis: number) => [...this.held].reduce((total, code) => total + (DIRECTIONS[code]?.[axis] ?? 0), 0);
    return [Math.sign(sum(0)), Math.sign(sum(1))];
  }

  private steer(): void {
    if (this.viewer.tools.leader !== undefined) this.viewer.tools.steer(...this.direction);
  }

  private press(event: KeyboardEvent): void {
    const { viewer } = this;
    const { target, code } = event;
    if (event.key === "Escape") return this.stepBack();
    const typing = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    const pressing = event.key === "Enter" && target !== document.body;
    if (typing || pressing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (DIRECTIONS[code]) {
      this.held.add(code);
      if (!event.repeat) this.steer();
      return;
    }
    const key = event.key === "=" ? "+" : event.key.toLowerCase();
    const hotkey = HOTKEYS.find((known) => known.key.toLowerCase() === key);
    if (!hotkey || !viewer.allows(hotkey.feature)) return;
    event.preventDefault();
    hotkey.act(viewer);
    viewer.onChange();
  }

  private stepBack(): void {
    const { viewer } = this;
    if (viewer.panel) return viewer.show();
    viewer.follower.stop();
    viewer.select();
  }
}
