// The tree's canvas, and the hands and keys that move it. To a screen reader it is a list of the species shown.
import { clamp, easing } from "../../maths.ts";
import type { Clip, TreeSpecies } from "../../net/answers.ts";
import { speciesName } from "../../species-names.ts";
import { text } from "../../texts.ts";
import { listenForGestures } from "../../view/gestures.ts";
import { box, element, fill, freshContext, iconButton } from "../dom.ts";
import { CLIP_MARK_RADIUS, SHORTEST_LABELLED_ROW, TreeDrawing } from "./drawing.ts";
import { familyOrder } from "./family.ts";
import type { Lineages } from "./lineages.ts";
import type { Standings } from "./standings.ts";
import { Timeline, type Branch } from "./timeline.ts";

const ZOOM_STEP = 1.6;
const KEY_PAN_PIXELS = 80;
const GLIDE_SECONDS = 0.3;

interface Listener {
  /** The window on time has changed. */
  moved(): void;
  picked(species: TreeSpecies): void;
  played(clip: Clip): void;
}

export class TreeDiagram {
  readonly timeline = new Timeline();
  readonly canvas = element("canvas", { tabIndex: 0, role: "listbox", ariaLabel: text("tree") });
  readonly root = box(
    "diagram",
    this.canvas,
    box(
      "diagram-zooms glass",
      iconButton("zoomIn", "zoomIn", () => this.zoom(ZOOM_STEP)),
      iconButton("zoomOut", "zoomOut", () => this.zoom(1 / ZOOM_STEP)),
    ),
  );
  private readonly drawing: TreeDrawing;
  private chosen?: number;
  /** The species under the mouse, or that the arrow keys have reached. */
  private pointedAt?: number;
  /** Pixels a second, after a flick. */
  private glide = 0;

  constructor(
    private readonly standings: Standings,
    lineages: Lineages,
    private readonly listener: Listener,
  ) {
    const { timeline, canvas } = this;
    this.drawing = new TreeDrawing(timeline, standings, lineages);
    const pick = (branch?: Branch) => branch && listener.picked(branch.species);
    listenForGestures(canvas, {
      tap: ({ x, y }) => {
        const clip = this.clipAt(x, timeline.branchAt(y));
        if (clip) listener.played(clip);
        else pick(timeline.branchAt(y));
      },
      hover: ({ y }) => this.pointAt(timeline.branchAt(y)),
      drag: (dx, dy) => this.move(() => timeline.pan(dx, dy)),
      fling: (_x, y) => (this.glide = y),
      pinch: (factor, about) => this.move(() => timeline.zoom(factor, about)),
      wheel: (factor, about) => this.move(() => timeline.zoom(factor, about)),
    });
    canvas.onpointerdown = () => (this.glide = 0);
    canvas.onpointerleave = canvas.onblur = () => this.pointAt(undefined);
    const keys: Partial<Record<string, () => void>> = {
      ArrowLeft: () => this.move(() => timeline.pan(KEY_PAN_PIXELS, 0)),
      ArrowRight: () => this.move(() => timeline.pan(-KEY_PAN_PIXELS, 0)),
      ArrowUp: () => this.step(-1),
      ArrowDown: () => this.step(1),
      PageUp: () => this.step(-Math.floor(timeline.rowsInView)),
      PageDown: () => this.step(Math.floor(timeline.rowsInView)),
      Home: () => this.step(-Infinity),
      End: () => this.step(Infinity),
      Enter: () => pick(this.branchOf(this.pointedAt ?? this.chosen)),
      "+": () => this.zoom(ZOOM_STEP),
      "=": () => this.zoom(ZOOM_STEP),
      "-": () => this.zoom(1 / ZOOM_STEP),
    };
    canvas.onkeydown = (event) => {
      const act = keys[event.key];
      if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      act();
    };
  }

  get chosenBranch(): Branch | undefined {
    return this.branchOf(this.chosen);
  }

  choose(id: number | undefined): void {
    this.chosen = id;
    this.list();
  }

  show(species: readonly TreeSpecies[]): void {
    const { timeline, chosen } = this;
    this.measure();
    // The answer holds the chosen one's parents and children whenever they lived, which would leave empty rows.
    const order = familyOrder(species).filter((relative) => timeline.showsLife(relative.species));
    timeline.replace(order, chosen);
    this.list();
  }

  animate(tick: number, seconds: number): void {
    const { timeline } = this;
    this.measure();
    timeline.scroll -= (this.glide * GLIDE_SECONDS * easing(seconds, GLIDE_SECONDS)) / timeline.rowHeight;
    this.glide *= 1 - easing(seconds, GLIDE_SECONDS);
    timeline.advance(tick, seconds);
    const pen = freshContext(this.canvas);
    if (pen && timeline.branches.size > 0) this.drawing.draw(pen, this.chosen, this.pointedAt);
  }

  /** When a card or a turned phone takes room away, the chosen species stays in view. */
  private measure(): void {
    const { timeline, canvas, chosenBranch } = this;
    if (timeline.size.width === canvas.clientWidth && timeline.size.height === canvas.clientHeight) return;
    const wasInView = chosenBranch && timeline.showsRow(chosenBranch.row);
    timeline.size = { width: canvas.clientWidth, height: canvas.clientHeight };
    if (wasInView) timeline.reveal(chosenBranch);
  }

  private clipAt(x: number, branch?: Branch): Clip | undefined {
    const { timeline, standings } = this;
    if (!branch || timeline.rowHeight < SHORTEST_LABELLED_ROW) return undefined;
    return standings.clips.get(branch.species.id)?.find(({ tick }) => Math.abs(timeline.xOf(tick) - x) < CLIP_MARK_RADIUS * 1.5);
  }

  private branchOf(id: number | undefined): Branch | undefined {
    return id === undefined ? undefined : this.timeline.branches.get(id);
  }

  private list(): void {
    const option = ({ species }: Branch) =>
      element(
        "div",
        { id: `branch-${species.id}`, role: "option", ariaSelected: String(species.id === this.chosen) },
        `${speciesName(species)}, ${this.standings.describe(species)}`,
      );
    fill(this.canvas, ...[...this.timeline.branches.values()].map(option));
    this.pointAt(this.branchOf(this.pointedAt));
  }

  private pointAt(branch: Branch | undefined): void {
    this.pointedAt = branch?.species.id;
    if (branch) this.canvas.setAttribute("aria-activedescendant", `branch-${branch.species.id}`);
    else this.canvas.removeAttribute("aria-activedescendant");
  }

  private step(rows: number): void {
    const { timeline } = this;
    const branches = [...timeline.branches.values()];
    const from = this.branchOf(this.pointedAt ?? this.chosen)?.row ?? Math.ceil(timeline.scroll) - 1;
    const branch = branches[clamp(from + rows, 0, branches.length - 1)] as Branch | undefined;
    this.pointAt(branch);
    if (branch) timeline.reveal(branch);
  }

  private zoom(factor: number): void {
    this.move(() => this.timeline.zoom(factor, this.timeline.pivot(this.chosenBranch)));
  }

  private move(change: () => void): void {
    const { from, to } = this.timeline;
    change();
    if (from !== this.timeline.from || to !== this.timeline.to) this.listener.moved();
  }
}
