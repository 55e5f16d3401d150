// A species' card.
import { appearanceOf, type Species, type SpeciesDetail } from "../net/answers.ts";
import { ask } from "../net/api.ts";
import { ago, figure, text, word, type TextKey } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { box, button, element, fill, iconButton, write, type Child, type Part } from "./dom.ts";
import { portraitOf, rarityBadge } from "./portraits.ts";

const RETRY_MS = 1500;

const fact = (label: TextKey, value: Child) => box("fact", element("dt", {}, text(label)), element("dd", {}, value));

export class Card implements Part {
  readonly root = element("section", { className: "card glass", hidden: true });
  private readonly population = element("span");
  private readonly followButton = button("primary", () => this.toggleFollowing());
  private detail?: SpeciesDetail;
  private askedAt = 0;

  constructor(
    private readonly viewer: Viewer,
    private readonly id: number,
  ) {}

  private get look() {
    return this.viewer.living.find(({ id }) => id === this.id);
  }

  refresh(): void {
    const { look, detail, viewer } = this;
    // The history learns of an extinction up to a second after the stream does.
    const stale = !detail || (!look && detail.extinct_tick === null);
    if (stale && performance.now() - this.askedAt > RETRY_MS) void this.load();
    write(this.population, figure(look ? viewer.scene.populations[look.slot] : 0));
    write(this.followButton, text(this.following ? "letGo" : "follow"));
    this.followButton.hidden = !look;
  }

  private get following(): boolean {
    const { follower, scene } = this.viewer;
    return follower.following !== undefined && scene.animals.slot[scene.animals.find(follower.following)] === this.look?.slot;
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

  private async load(): Promise<void> {
    this.askedAt = performance.now();
    const detail = await ask(`species/${this.id}`);
    if (!detail || detail.extinct_tick === this.detail?.extinct_tick) return;
    this.detail = detail;
    this.root.ariaLabel = detail.name;
    this.root.hidden = false;
    fill(this.root, ...this.contents(detail));
  }

  private contents(species: SpeciesDetail): Child[] {
    const { viewer } = this;
    const since = (tick: number) => ago(viewer.scene.tick - tick);
    const opens = (panel: "tree" | "lab" | "share", label: TextKey) =>
      viewer.allows(panel) && button("", () => viewer.show(panel), text(label));
    return [
      iconButton("close", "close", () => viewer.select()),
      box("stage", portraitOf(appearanceOf(species), 280, 150)),
      box("title", element("h2", {}, species.name), rarityBadge(species.rarity)),
      element("p", { className: "way" }, `${word(species.diet)} · ${text("tier", species.trophic_tier)}`),
      species.extinct_tick !== null &&
        element(
          "p",
          { className: "epitaph" },
          text("extinctOf", since(species.extinct_tick), word(species.extinction_cause ?? "")),
        ),
      element(
        "dl",
        {},
        fact("population", this.population),
        fact("peak", figure(species.peak_population)),
        fact("arose", since(species.born_tick)),
        fact("generations", figure(species.generations)),
        fact("defence", word(species.defence)),
        fact("water", `${Math.round(species.traits.temperature)} °C`),
        species.gift !== "none" && fact("gift", word(species.gift)),
        species.descendant_count > 0 && fact("descendants", figure(species.descendant_count)),
      ),
      this.lineage(species.parents),
      box(
        "actions",
        viewer.allows("move") && this.followButton,
        opens("tree", "inTree"),
        species.extinct_tick === null && opens("lab", "cross"),
      ),
    ];
  }

  private lineage(parents: readonly Species[]): HTMLElement {
    const chip = (parent: Species) =>
      button(
        "parent",
        () => this.viewer.select(parent.id),
        portraitOf(appearanceOf(parent), 72, 36),
        element("span", {}, parent.name),
      );
    const heading = (["founder", "descendedFrom", "hybridOf"] as const)[parents.length];
    return box("lineage", element("h3", {}, text(heading)), ...parents.map(chip));
  }
}
