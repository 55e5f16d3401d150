// The tree of life. It asks only for the most notable species of the time in view, so its cost does not grow with
// the history.
import { clamp } from "../../maths.ts";
import type { Answers, Clip, Species } from "../../net/answers.ts";
import { request } from "../../net/api.ts";
import { highlightsAmong } from "../../past/reel.ts";
import { RARITIES } from "../../stream/scene.ts";
import { text } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, panel, write, type Part } from "../dom.ts";
import { HOUR, MINUTE } from "../durations.ts";
import { fatesOf } from "../fates.ts";
import { Inspector } from "../inspector.ts";
import { Loader } from "../loader.ts";
import { rarityBadge } from "../portraits.ts";
import { TreeDiagram } from "./diagram.ts";
import { LineageChart } from "./lineage-chart.ts";
import { Lineages, MOST_LINEAGES } from "./lineages.ts";
import { SpeciesSearch } from "./search.ts";
import { Standings } from "./standings.ts";

const MOST_SPECIES = 240;
const MOST_CLIPS = 500;
const OPENING_TICKS = 2 * HOUR;
/** After a pan or a zoom, the next question waits this long for the hand to settle. */
const SETTLE_MS = 200;

interface History {
  readonly tree: Answers["tree"];
  readonly fates: Map<number, string>;
  readonly clips: readonly Clip[];
}

export class TreePanel implements Part {
  readonly root: HTMLElement;
  private readonly standings: Standings;
  private readonly diagram: TreeDiagram;
  private readonly lineages = new Lineages();
  private readonly chart: LineageChart;
  private readonly search: SpeciesSearch;
  private readonly inspector: Inspector;
  private readonly loader: Loader<History>;
  private readonly tally = element("span", { className: "tally" });
  private readonly livingButton = button("", () => this.toggleLiving(), text("treeLiving"));
  private readonly branchButton = button("", () => this.toggleBranch(), text("treeBranch"));
  private readonly watchButton = button("watch", () => this.viewer.reel.play(highlightsAmong(this.clips)), `▶\ufe0e ${text("clipsWatch")}`);
  private living = false;
  private branch = false;
  /** The tree's own choice, since a kiosk may allow the tree and no cards. */
  private chosen?: { readonly id: number; species?: Species };
  /** The viewer's selection when it was last looked at. */
  private selected?: number;
  /** Whether the window has yet to be put round the chosen species, or on the last hours. */
  private unframed = true;
  /** Whether the next answer's rows are to be fitted to the picture afresh. */
  private unfitted = true;

  constructor(private readonly viewer: Viewer) {
    this.standings = new Standings(viewer);
    this.diagram = new TreeDiagram(this.standings, this.lineages, {
      played: (clip) => viewer.reel.play([clip]),
      moved: () => this.loader.reload(SETTLE_MS),
      picked: (species) => (species.id === this.chosen?.id ? this.inspector.expand(true) : this.pick({ id: species.id, species }, false)),
    });
    const { canvas, timeline } = this.diagram;
    this.chart = new LineageChart(timeline, this.lineages, (id) => this.pick({ id }, true));
    this.search = new SpeciesSearch(viewer.connection, (species) => {
      canvas.focus();
      this.pick({ id: species.id, species }, true);
    });
    this.inspector = new Inspector(viewer, canvas, () => this.pick(undefined, false));
    this.loader = new Loader(viewer.connection, {
      load: (signal) => this.load(signal),
      show: (history) => this.show(history),
      topics: ["species"],
      // The longer the time in view, the dearer the question and the less a minute changes it.
      everyMs: () => clamp((timeline.to - timeline.from) / 100, 4000, 60000),
    });
    this.diagram.root.append(this.loader.root);
    const allButton = button("", () => this.showSince(timeline.first), text("treeAll"));
    const legend = box(
      "tree-legend",
      ...RARITIES.map(rarityBadge),
      element("span", { className: "dashes" }, text("treeSecondParent")),
      element("span", { className: "star" }, text("treeVisitor")),
      element("span", { className: "dagger" }, text("treeCause")),
      this.tally,
    );
    this.root = panel(
      "tree",
      () => viewer.show(),
      this.search.root,
      box("filters", this.livingButton, this.branchButton, allButton, this.watchButton),
      box("inspected", box("tree-view", this.chart.root, this.diagram.root), this.inspector.root),
      legend,
    );
    requestAnimationFrame(() => canvas.focus({ preventScroll: true }));
  }

  refresh(): void {
    const selected = this.viewer.selection?.species;
    if (selected !== this.selected) {
      this.selected = selected;
      this.choose(selected === undefined ? undefined : { id: selected }, true);
    }
    this.livingButton.ariaPressed = String(this.living);
    this.branchButton.ariaPressed = String(this.branch);
    this.branchButton.disabled = !this.chosen;
    this.branchButton.title = this.chosen ? "" : text("treeBranchHint");
    this.watchButton.hidden = this.standings.clips.size === 0;
    this.watchButton.disabled = this.clips.length === 0;
    this.watchButton.title = text("clipsWatchHint");
    this.loader.refresh();
    this.search.refresh();
    this.inspector.refresh();
    const species = this.chosen?.species;
    if (species) this.inspector.describe(species, this.standings.describe(species));
  }

  animate(seconds: number): void {
    const { seq, tick } = this.viewer.scene;
    this.diagram.animate(seq > 0 ? tick : this.diagram.timeline.now, seconds);
    this.chart.draw();
  }

  dispose(): void {
    for (const part of [this.loader, this.search, this.inspector]) part.dispose();
  }

  /** Those of the chosen species, or else of all that are shown. */
  private get clips(): Clip[] {
    const { clips } = this.standings;
    return this.chosen ? (clips.get(this.chosen.id) ?? []) : [...clips.values()].flat();
  }

  /** A choice made in the tree, which the rest of the page follows. */
  private pick(chosen: TreePanel["chosen"], seek: boolean): void {
    this.choose(chosen, seek);
    this.selected = this.viewer.allows("card") ? chosen?.id : undefined;
    this.viewer.select(chosen?.id);
  }

  /** `seek` moves the window to the species. A branch follows its root in any case. */
  private choose(chosen: TreePanel["chosen"], seek: boolean): void {
    this.chosen = chosen;
    this.diagram.choose(chosen?.id);
    this.inspector.choose(chosen?.id);
    if (chosen && (seek || this.branch)) this.unframed = this.unfitted = true;
    this.branch &&= !!chosen;
    this.loader.reload();
  }

  private toggleLiving(): void {
    this.living = !this.living;
    // Most ancestors lived before the time in view.
    if (this.living && !this.branch) this.diagram.timeline.showSince(this.diagram.timeline.first);
    this.refit();
  }

  private toggleBranch(): void {
    this.branch = !this.branch;
    this.unframed ||= this.branch;
    this.refit();
  }

  private showSince(tick: number): void {
    this.diagram.timeline.showSince(tick);
    this.refit();
  }

  private refit(): void {
    this.unfitted = true;
    this.loader.reload();
    this.refresh();
  }

  private async frame(signal: AbortSignal): Promise<void> {
    const { chosen } = this;
    const { timeline } = this.diagram;
    const species = chosen && (chosen.species ??= await request(`species/${chosen.id}`, {}, signal));
    // Until its first frame, the page does not know what time it is.
    timeline.now =
      this.viewer.scene.seq > 0 ? this.viewer.scene.tick : (await request("tree", { limit: 1 }, signal)).tick;
    if (signal.aborted) return;
    if (!species) timeline.showSince(timeline.now - OPENING_TICKS);
    else if (this.branch) timeline.showSince(species.born_tick - (timeline.now - species.born_tick) / 8 - MINUTE);
    else timeline.showLife(species);
    this.unframed = false;
  }

  private async load(signal: AbortSignal): Promise<History> {
    const { timeline } = this.diagram;
    if (this.unframed) await this.frame(signal);
    const { id, species } = this.chosen ?? {};
    const window = { from: Math.floor(timeline.from), to: timeline.live ? undefined : Math.ceil(timeline.to) };
    const filter = { living: this.living ? 1 : undefined, root: this.branch ? id : undefined };
    // A focus brings all its children, and Living lines must leave out those whose lines have ended.
    const kept = [id, ...(this.branch ? [species?.parent_a, species?.parent_b] : [])].filter(Boolean);
    const choice = this.living ? { include: kept.join() || undefined } : { focus: id };
    const sizes = { limit: MOST_SPECIES, lineages: MOST_LINEAGES };
    const tree = await request("tree", { ...window, ...filter, ...choice, ...sizes, portraits: 1 }, signal);
    const ids = tree.species.map((shown) => shown.id).join();
    const recorded = ids && this.viewer.allows("clips") ? request("clips", { ids, order: "best", limit: MOST_CLIPS }, signal) : { clips: [] };
    const [fates, { clips }] = await Promise.all([fatesOf(tree.species, signal), recorded]);
    return { tree, fates, clips: clips.filter(({ kind }) => kind !== "attack") };
  }

  private show({ tree, fates, clips }: History): void {
    const { diagram, chosen } = this;
    const { timeline } = diagram;
    timeline.first = tree.first_tick;
    timeline.from = Math.max(timeline.from, timeline.first);
    this.standings.fates = fates;
    this.standings.clips = new Map(clips.map(({ species_id: id }) => [id, clips.filter((clip) => clip.species_id === id)]));
    this.lineages.replace(tree.lineages);
    this.chart.show((leader) => {
      const species = tree.species.find(({ id }) => id === leader);
      return species ? this.standings.appearanceOf(species) : this.viewer.lookOf(leader);
    });
    diagram.show(tree.species);
    if (this.unfitted) {
      timeline.fitRows();
      timeline.scroll = 0;
      if (diagram.chosenBranch) timeline.centreOn(diagram.chosenBranch);
      this.unfitted = false;
    }
    if (chosen) chosen.species = tree.species.find(({ id }) => id === chosen.id) ?? chosen.species;
    const shown = timeline.branches.size;
    write(this.tally, text("treeShowing", shown, Math.max(tree.total, shown)));
  }
}
