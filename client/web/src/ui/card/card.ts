// A species' card. The stream gives a living one's looks and number at once, and the history gives the rest.
import type { Appearance } from "../../art/creature/anatomy.ts";
import { appearanceOf, type Species, type SpeciesDetail } from "../../net/answers.ts";
import { request } from "../../net/api.ts";
import { speciesName } from "../../species-names.ts";
import type { Rarity } from "../../species.ts";
import { RARITIES, type SpeciesLook } from "../../stream/scene.ts";
import { figure, percent, text, word, type TextKey } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, fill, iconButton, write, type Child, type Part } from "../dom.ts";
import { duration, timeAgo } from "../durations.ts";
import { storyOfEnd } from "../fates.ts";
import { Loader } from "../loader.ts";
import { portraitOf, rarityBadge, repaint } from "../portraits.ts";
import { Changes } from "./changes.ts";
import { speciesClips } from "./clips.ts";
import { MealList } from "./meals.ts";
import { sparkline } from "./sparkline.ts";

const RELOAD_MS = 10000;
/** The history learns of a birth or an extinction up to a second after the stream does. */
const LAG_MS = 1500;

export class Card implements Part {
  readonly root: HTMLElement;
  private readonly heading = box("card-heading");
  private readonly record = box("card-record");
  private readonly actions = box("actions");
  private readonly followButton = button("primary", () => this.toggleFollowing());
  private readonly loader: Loader<SpeciesDetail>;
  private readonly clips: Part;
  private portrait?: HTMLCanvasElement;
  private detail?: SpeciesDetail;
  /** The highest number seen here, which the history may not have counted. */
  private peak = 0;
  private wasAlive: boolean;
  /** What the elements were built from. Figures change in place, so that no button is replaced under a finger. */
  private builtFrom = "";
  private figures: (() => void)[] = [];

  /** With `putAway`, it lies in the tree's or the food web's panel, and closing it leaves the species chosen. */
  constructor(
    private readonly viewer: Viewer,
    private readonly id: number,
    putAway?: () => void,
  ) {
    this.wasAlive = !!this.look;
    this.clips = speciesClips(viewer, id);
    this.loader = new Loader(viewer.connection, {
      load: (signal) => request(`species/${id}`, {}, signal),
      show: (detail) => {
        this.detail = detail;
        this.refresh();
      },
      topics: ["species"],
      everyMs: () => (!this.look && this.detail?.extinct_tick === null ? LAG_MS : RELOAD_MS),
    });
    this.root = element(
      "section",
      { className: putAway ? "species-card" : "species-card card glass" },
      iconButton("close", "close", putAway ?? (() => viewer.select())),
      element("div", { className: "card-body", tabIndex: 0 }, this.heading, this.loader.root, this.record),
      this.actions,
    );
  }

  refresh(): void {
    const { look, detail, loader } = this;
    if (this.wasAlive !== !!look) loader.reload();
    this.wasAlive = !!look;
    loader.refresh();
    if (detail) this.clips.refresh?.();
    if (look && loader.refusal?.code === "not_found") loader.root.hidden = true;
    this.peak = Math.max(this.peak, this.population, detail?.peak_population ?? 0);

    const names = [look?.name ?? detail?.name, detail?.parents.map(({ name }) => name), detail?.extinction_species?.name];
    const parts = [detail?.extinct_tick, detail?.restock_count, !!detail?.descendant_count, detail?.parasite_burden === null];
    const source = JSON.stringify([names, parts, !!look]);
    if (source !== this.builtFrom) this.build();
    this.builtFrom = source;
    if (this.portrait && this.appearance) repaint(this.portrait, this.appearance);
    for (const update of this.figures) update();
    write(this.followButton, text(this.following ? "letGo" : "follow"));
    this.followButton.hidden = !look;
  }

  dispose(): void {
    this.loader.dispose();
    this.clips.dispose?.();
  }

  private get look(): SpeciesLook | undefined {
    return this.viewer.lookOf(this.id);
  }

  private get appearance(): Appearance | undefined {
    return this.look ?? (this.detail && appearanceOf(this.detail));
  }

  private get population(): number {
    const { look, detail, viewer } = this;
    if (look) return viewer.scene.populations[look.slot];
    return viewer.scene.speciesComplete ? 0 : (detail?.population ?? 0);
  }

  private get following(): boolean {
    const { follower, scene } = this.viewer;
    const row = follower.following === undefined ? -1 : scene.animals.find(follower.following);
    return row >= 0 && scene.animals.slot[row] === this.look?.slot;
  }

  private toggleFollowing(): void {
    const { viewer, look } = this;
    const tapped = viewer.selection?.animal;
    const row = tapped === undefined ? -1 : viewer.scene.animals.find(tapped);
    if (this.following) viewer.follower.stop();
    else if (row >= 0) viewer.follower.follow(row);
    else if (look) viewer.follower.seekSpecies(look);
    viewer.show();
  }

  private build(): void {
    const { viewer, look, detail } = this;
    const opens = (panel: "tree" | "lab", label: TextKey) =>
      viewer.allows(panel) && button("", () => viewer.show(panel), text(label));
    this.figures = [];
    if (look) this.buildHeading(speciesName(look), RARITIES[look.rarity], look);
    else if (detail) this.buildHeading(speciesName(detail), detail.rarity, appearanceOf(detail));
    else this.root.ariaLabel = text("species");
    fill(this.record, ...(detail ? this.recordOf(detail) : [look && element("dl", {}, this.populationFact())]));
    fill(
      this.actions,
      viewer.allows("move") && this.followButton,
      viewer.panel !== "tree" && opens("tree", "inTree"),
      look && opens("lab", "cross"),
    );
  }

  private buildHeading(name: string, rarity: Rarity, appearance: Appearance): void {
    if (this.root.ariaLabel === name && this.heading.hasChildNodes()) return;
    this.root.ariaLabel = name;
    this.portrait = portraitOf(appearance, 280, 150);
    fill(this.heading, box("backdrop", this.portrait), box("title", element("h2", {}, name), rarityBadge(rarity)));
  }

  private recordOf(species: SpeciesDetail): Child[] {
    const { born_tick: born, extinct_tick: extinct } = species;
    const latest = () => this.detail ?? species;
    const way = () => `${word(latest().diet)} · ${text("trophicTier", latest().trophic_tier)}`;
    const { viewer } = this;
    const changes = new Changes();
    const [eats, eatenBy] = [new MealList(viewer, extinct === null ? "eats" : "ate"), new MealList(viewer, "eatenBy")];
    this.figures.push(() => {
      changes.show(latest(), this.look ?? appearanceOf(latest()));
      eats.show(latest().eats);
      eatenBy.show(latest().eaten_by);
    });
    return [
      this.live(element("p", { className: "diet" }), way),
      ...this.deathsOf(species),
      this.clips.root,
      box("lineage", element("h3", {}, text(species.origin === "visitor" ? "madeAfter" : `origin ${species.origin}`)), ...species.parents.map((one) => this.chip(one))),
      element(
        "dl",
        {},
        extinct === null ? this.populationFact() : this.fact("lived", () => duration(extinct - born)),
        this.fact("peak", () => figure(this.peak)),
        this.fact("arose", () => this.since(born)),
        this.fact("generations", () => figure(latest().generations)),
        this.fact("defence", () => word(latest().defence)),
        this.fact("water", () => `${figure(Math.round(latest().traits.temperature))} °C`),
        species.gift !== "none" && this.fact("gift", () => word(species.gift)),
        species.descendant_count > 0 && this.fact("descendants", () => figure(latest().descendant_count)),
      ),
      changes.root,
      eats.root,
      eatenBy.root,
      species.parasite_burden !== null && this.parasites(latest),
      this.look && viewer.panel !== "web" && viewer.allows("web") && button("", () => viewer.show("web"), text("web")),
    ];
  }

  /** Its extinction, and the times that it died out and was brought back. */
  private deathsOf(species: SpeciesDetail): Child[] {
    const { extinct_tick: extinct, extinction_cause: cause, restock_count: count, last_restock_tick: last } = species;
    const note = (className: string, content: () => string) => this.live(element("p", { className }), content);
    const culprit = species.extinction_species;
    const story = storyOfEnd(species, culprit ? speciesName(culprit) : undefined);
    const ending = cause === "lost in recovery" ? text("lostInRecovery") : text("lastDeaths", word(cause ?? ""));
    const fate = (when: string) => (story ? text("extinctHow", when, story) : `${text("extinctSince", when)} ${ending}`);
    return [
      extinct !== null && box("ending", note("note extinct", () => fate(this.since(extinct))), !!culprit && this.chip(culprit)),
      count > 0 && note("note", () => text(count === 1 ? "restockedOnce" : "restocked", this.since(last ?? 0), count)),
    ];
  }

  /** Leads to another species' card. */
  private chip(other: Species): HTMLElement {
    const appearance = () => this.viewer.lookOf(other.id) ?? appearanceOf(other);
    const portrait = portraitOf(appearance(), 72, 36);
    this.figures.push(() => repaint(portrait, appearance()));
    return button("relative", () => this.viewer.select(other.id), portrait, element("span", {}, speciesName(other)));
  }

  private parasites(latest: () => SpeciesDetail): HTMLElement {
    const root = box("trend parasites");
    let shown: SpeciesDetail | undefined;
    this.figures.push(() => {
      if (shown === latest()) return;
      const { history, parasite_burden: burden } = (shown = latest());
      const curve = sparkline(history.ticks, history.parasite_burden, { floor: 0 });
      fill(root, element("h3", {}, text("parasiteBurden")), curve, element("b", {}, percent(burden ?? 0)));
    });
    return root;
  }

  private since(tick: number): string {
    return timeAgo(this.viewer.scene.tick - tick);
  }

  private populationFact(): HTMLElement {
    return this.fact("population", () => figure(this.population));
  }

  private fact(label: TextKey, value: () => string): HTMLElement {
    return box("fact", element("dt", {}, text(label)), this.live(element("dd"), value));
  }

  private live(target: HTMLElement, content: () => string): HTMLElement {
    this.figures.push(() => write(target, content()));
    return target;
  }
}
