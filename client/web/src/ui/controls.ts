// Gestures on the sea, and the keyboard.
import { listenForGestures } from "../view/gestures.ts";
import type { Viewer } from "../viewer.ts";
import { HOTKEYS } from "./hotkeys.ts";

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
    sea: HTMLElement,
  ) {
    const { camera, tools, follower } = viewer;
    const moves = viewer.options.features.has("move");
    listenForGestures(sea, {
      tap: (at) => tools.tap(camera.toSea(at)),
      hover: (at) => tools.sweep(camera.toSea(at)),
      drag(dx, dy, at) {
        if (tools.sweep(camera.toSea(at)) || !moves) return;
        follower.stop();
        camera.pan(dx, dy);
      },
      fling: (x, y) => moves && (tools.aim || tools.current !== "scare") && camera.fling(x, y),
      pinch: (factor, about) => moves && camera.pinch(factor, about),
      wheel: (factor, about) => moves && camera.zoomBy(factor, follower.busy || camera.course ? undefined : about),
    });
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("keyup", (event) => this.held.delete(event.code) && this.steer());
    addEventListener("blur", () => this.letKeysGo());
    // A button that was clicked or tapped gives the focus back, or Enter and Space would press it again.
    const unfocus = ({ detail, target }: MouseEvent) =>
      detail > 0 && target instanceof Element && target.closest<HTMLElement>("button, summary")?.blur();
    addEventListener("click", unfocus, { capture: true });
  }

  advance(seconds: number): void {
    const { viewer } = this;
    if (this.held.size === 0 || viewer.lead.animal !== undefined || !viewer.allows("move")) return;
    const [x, y] = this.direction;
    viewer.follower.stop();
    viewer.camera.pan(-x * PAN_PIXELS_A_SECOND * seconds, -y * PAN_PIXELS_A_SECOND * seconds);
  }

  private get direction(): [number, number] {
    const sum = (axis: number) => [...this.held].reduce((total, code) => total + (DIRECTIONS[code]?.[axis] ?? 0), 0);
    return [Math.sign(sum(0)), Math.sign(sum(1))];
  }

  private steer(): void {
    if (this.viewer.lead.animal !== undefined) this.viewer.lead.steer(...this.direction);
  }

  private letKeysGo(): void {
    if (this.held.size === 0) return;
    this.held.clear();
    this.steer();
  }

  private press(event: KeyboardEvent): void {
    const { viewer } = this;
    const { target, code } = event;
    if (event.defaultPrevented) return;
    if (event.key === "Escape") return this.stepBack();
    const typing = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    const pressing = event.key === "Enter" && target !== document.body;
    if (typing || pressing || viewer.reel.active || event.ctrlKey || event.metaKey || event.altKey) return;
    if (DIRECTIONS[code]) {
      if (viewer.seaCovered || (target instanceof Element && target.closest(".panel, .card"))) return;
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
    if (viewer.reel.active) viewer.reel.stop();
    else if (viewer.tools.aim) viewer.tools.aim = undefined;
    else if (viewer.panel && viewer.front === "panel") viewer.show();
    else {
      viewer.follower.stop();
      viewer.camera.course = undefined;
      viewer.select();
    }
    viewer.onChange();
  }
}
