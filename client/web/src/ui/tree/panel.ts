// The tree of life. It asks only for the most notable species of the time in view, so its cost does not grow with
// the history.
import { clamp } from "../../maths.ts";
import { appearanceOf, type Species } from "../../net/answers.ts";
import { ask } from "../../net/api.ts";
import { RARITIES } from "../../stream/scene.ts";
import { text, type TextKey } from "../../texts.ts";
import { listenForGestures } from "../../view/gestures.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, fill, freshContext, iconButton, panel, write, type Part } from "../dom.ts";
import { portraitOf, rarityBadge } from "../portraits.ts";
import { TreeDrawing } from "./drawing.ts";
import { Timeline, type Branch } from "./timeline.ts";

const MOST_SPECIES = 240;
const OPENING_TICKS = 60 * 3600 * 2;
/** After a pan or a zoom, the next question waits this long for the hand to settle. */
const SETTLE_MS = 250;
const KEY_PANS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [80, 0],
  ArrowRight: [-80, 0],
  ArrowUp: [0, 80],
  ArrowDown: [0, -80],
};
const KEY_ZOOMS: Partial<Record<string, number>> = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };

export class TreePanel implements Part {
  readonly root: HTMLElement;
  private readonly canvas = element("canvas", { tabIndex: 0, role: "img", ariaLabel: text("tree") });
  private readonly tally = element("span", { className: "tally" });
  private readonly matches = box("matches glass");
  private readonly timeline = new Timeline();
  private readonly drawing = new TreeDrawing(this.timeline);
  private filter: { living?: number; root?: number } = {};
  private hovered?: Branch;
  /** The species last brought into view. */
  private focus?: number;
  private opened = false;
  private loading = false;
  private loadAt = 0;

  constructor(private readonly viewer: Viewer) {
    const search = element("input", { type: "search", placeholder: text("search"), ariaLabel: text("search") });
    search.oninput = () => void this.search(search);
    search.onkeydown = ({ key }) => key !== "Enter" || this.matches.querySelector("button")?.click();
    const key = box(
      "key",
      ...RARITIES.map(rarityBadge),
      element("span", { className: "dashes" }, text("treeSecondParent")),
      this.tally,
    );
    const bar = box(
      "bar",
      box("search", search, this.matches),
      this.toggle("treeLiving", (on) => ({ living: on ? 1 : undefined })),
      this.toggle("treeBranch", (on) => ({ root: on ? viewer.selection?.species : undefined })),
      button("", () => this.move(() => this.timeline.showAll()), text("treeAll")),
      iconButton("zoomOut", "zoomOut", () => this.zoom(1 / 1.6)),
      iconButton("zoomIn", "zoomIn", () => this.zoom(1.6)),
    );
    this.root = panel("tree", () => viewer.show(), bar, this.canvas, key);
    this.listen();
  }

  refresh(): void {
    const moved = this.viewer.selection?.species !== this.focus;
    if (!this.loading && (performance.now() > this.loadAt || (moved && this.opened))) void this.load();
  }

  animate(seconds: number): void {
    const { canvas, timeline } = this;
    timeline.size = { width: canvas.clientWidth, height: canvas.clientHeight };
    timeline.advance(this.viewer.scene.tick, seconds);
    const pen = freshContext(canvas);
    if (pen && this.opened) this.drawing.draw(pen, this.viewer.selection?.species, this.hovered);
  }

  private listen(): void {
    const { timeline, canvas } = this;
    listenForGestures(canvas, {
      tap: ({ y }) => this.viewer.select((this.focus = timeline.branchAt(y)?.species.id)),
      hover: ({ y }) => (this.hovered = timeline.branchAt(y)),
      drag: (dx, dy) => this.move(() => timeline.pan(dx, dy)),
      pinch: (factor, about) => this.move(() => timeline.zoom(factor, about)),
      wheel: (factor, about) => this.move(() => timeline.zoom(factor, about)),
    });
    canvas.onkeydown = (event) => {
      const [pan, zoom] = [KEY_PANS[event.key], KEY_ZOOMS[event.key]];
      if (pan) this.move(() => timeline.pan(...pan));
      if (zoom) this.zoom(zoom);
      if (pan ?? zoom) event.preventDefault();
    };
    requestAnimationFrame(() => canvas.focus({ preventScroll: true }));
  }

  private move(change: () => void): void {
    change();
    this.loadAt = performance.now() + SETTLE_MS;
  }

  private zoom(factor: number): void {
    this.move(() => this.timeline.zoom(factor, { x: this.timeline.right, y: this.timeline.size.height / 2 }));
  }

  private toggle(label: TextKey, filterFor: (on: boolean) => TreePanel["filter"]): HTMLElement {
    const control = button(
      "",
      () => {
        const change = filterFor(control.ariaPressed !== "true");
        control.ariaPressed = String(Object.values(change).some(Boolean));
        this.move(() => Object.assign(this.filter, change));
      },
      text(label),
    );
    return control;
  }

  private async load(): Promise<void> {
    const { timeline, viewer } = this;
    const focus = viewer.selection?.species;
    const jumping = focus !== undefined && focus !== this.focus;
    this.loading = true;
    this.focus = focus;
    timeline.now = viewer.scene.tick;
    const sought = jumping ? await ask(`species/${focus}`) : undefined;
    if (sought) timeline.frame(sought);
    else if (!this.opened) [timeline.from, timeline.to] = [Math.max(0, timeline.now - OPENING_TICKS), timeline.now];
    // The longer the time in view, the dearer the question and the less a minute changes it.
    this.loadAt = performance.now() + clamp((timeline.to - timeline.from) / 100, 4000, 60000);
    const window = { from: Math.floor(timeline.from), to: Math.ceil(timeline.to) };
    const tree = await ask("tree", { ...window, ...this.filter, focus, portraits: 1, limit: MOST_SPECIES });
    this.loading = false;
    if (!tree) return;
    timeline.first = tree.first_tick;
    timeline.from = Math.max(timeline.from, timeline.first);
    timeline.replace(tree.species);
    if (sought) timeline.centreOn(sought.id);
    else if (!this.opened) timeline.fitRows();
    this.opened = true;
    write(this.tally, text("treeShowing", tree.species.length, Math.max(tree.total, tree.species.length)));
  }

  private async search(field: HTMLInputElement): Promise<void> {
    const sought = field.value.trim();
    const found = sought ? await ask("species", { search: sought, portraits: 1, limit: 8 }) : undefined;
    if (field.value.trim() !== sought) return;
    const match = (species: Species) => {
      const choose = () => {
        field.value = "";
        fill(this.matches);
        this.viewer.select(species.id);
      };
      return button(
        "",
        choose,
        portraitOf(appearanceOf(species), 48, 30),
        element("strong", {}, species.name),
        species.extinct_tick !== null && "†",
      );
    };
    fill(
      this.matches,
      ...(found?.species.map(match) ?? []),
      found?.species.length === 0 && element("p", {}, text("noSuchSpecies", sought)),
    );
  }
}
