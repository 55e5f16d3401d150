// The evolution lab. The server does the breeding, and keeps none of it.
import type { GeneMap } from "../creatures/genes.ts";
import { appearanceOf, type Portrayed } from "../net/answers.ts";
import { Failure, OFFLINE, type Refusal } from "../net/failure.ts";
import { speciesName } from "../species-names.ts";
import type { SpeciesLook } from "../stream/scene.ts";
import { percent, text, type TextKey } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { box, button, element, fill, panel, write, type Part } from "./dom.ts";
import { icon } from "./icons.ts";
import { Loader } from "./loader.ts";
import { portraitOf, rarityBadge, repaint } from "./portraits.ts";
import { Slider } from "./slider.ts";

interface Offspring extends Portrayed {
  readonly divergence: number;
  readonly all_genes: GeneMap;
}

const BROOD = 6;
/** The divergence that fills its bar. */
const WIDE_DIVERGENCE = 0.35;
const RATES = Array.from({ length: 101 }, (_, percent) => percent / 100);
/** Two founders that differ enough to make a striking first brood. */
const OPENING_PARENTS = { a: 14, b: 10 };
const NO_PARENTS: Refusal = { code: "not_found", reason: "sea_empty", message: "" };

function offspringTile(child: Offspring, adopt: (() => void) | false): HTMLElement {
  const divergence = text("divergence", child.divergence);
  return box(
    "offspring",
    portraitOf(appearanceOf(child), 200, 110),
    box("title", element("strong", {}, child.name), rarityBadge(child.rarity)),
    element("progress", { max: WIDE_DIVERGENCE, value: child.divergence, ariaLabel: divergence }),
    element("small", {}, divergence),
    adopt && button("adopt", adopt, icon("create"), text("toStudio")),
  );
}

const roll = (looks: SpeciesLook[]) => JSON.stringify(looks.map(({ id, name }) => [id, name]));

/** One parent: a list of the living, under the picture of the one chosen. */
class ParentChoice {
  chosen?: SpeciesLook;
  readonly root: HTMLElement;
  private readonly picture = box("backdrop");
  private readonly list: HTMLSelectElement;
  private portrait?: HTMLCanvasElement;
  private candidates: SpeciesLook[] = [];

  constructor(label: TextKey, onChange: () => void) {
    this.list = element("select", { ariaLabel: text(label), disabled: true });
    this.list.onchange = () => {
      this.choose(this.candidates[this.list.selectedIndex]);
      onChange();
    };
    this.root = box("mate", this.picture, this.list);
  }

  /** Keeps the species chosen for as long as it lives. */
  offer(candidates: SpeciesLook[], otherwise?: SpeciesLook): void {
    const [listed, before] = [this.candidates, this.chosen];
    this.candidates = candidates;
    this.choose(candidates.find(({ id }) => id === this.chosen?.id) ?? otherwise);
    this.list.disabled = candidates.length === 0;
    // Filling it would close a list that is open, so new looks alone do not.
    if (before?.id === this.chosen?.id && roll(listed) === roll(candidates)) return;
    fill(this.list, ...candidates.map((look) => element("option", { selected: look === this.chosen }, speciesName(look))));
  }

  private choose(look?: SpeciesLook): void {
    if (look?.id !== this.chosen?.id) fill(this.picture, (this.portrait = look && portraitOf(look, 220, 120)));
    else if (look && this.portrait) repaint(this.portrait, look);
    this.chosen = look;
  }
}

export class Lab implements Part {
  readonly root: HTMLElement;
  private readonly first = new ParentChoice("firstParent", () => this.loader.reload());
  private readonly second = new ParentChoice("secondParent", () => this.loader.reload());
  private readonly cross = { mutation: 0.3, drift: 0.05, count: BROOD, seed: 1 };
  private readonly brood = box("brood");
  private readonly loader: Loader<{ children: Offspring[] }>;
  private candidates: SpeciesLook[] = [];

  constructor(private readonly viewer: Viewer) {
    this.loader = new Loader(viewer.connection, {
      load: () => this.askForBrood(),
      show: ({ children }) => fill(this.brood, ...children.map((child) => offspringTile(child, viewer.allows("create") && (() => this.takeToStudio(child))))),
      fail: () => fill(this.brood),
    });
    const again = button("primary", () => this.breed({ seed: this.cross.seed + 1 }), text("breedAgain"));
    this.root = panel(
      "lab",
      () => viewer.show(),
      element("p", {}, text("labAbout")),
      box("bench", this.first.root, box("rates", this.rate("mutation"), this.rate("drift"), again), this.second.root),
      this.loader.root,
      this.brood,
    );
  }

  refresh(): void {
    if (this.viewer.scene.speciesComplete) this.offerTheLiving();
    this.loader.refresh();
    this.brood.classList.toggle("outdated", !this.loader.current);
  }

  dispose(): void {
    this.loader.dispose();
  }

  private async askForBrood(): Promise<{ children: Offspring[] }> {
    const { connection, scene } = this.viewer;
    const [a, b] = [this.first.chosen?.id, this.second.chosen?.id];
    if (a === undefined) throw new Failure(scene.speciesComplete ? NO_PARENTS : OFFLINE);
    return connection.request("cross", { ...this.cross, a, b });
  }

  private takeToStudio({ all_genes }: Offspring): void {
    if (!this.loader.current) return;
    this.viewer.creatures.draft = { like: this.first.chosen?.id, base: all_genes, chosen: {} };
    this.viewer.show("create");
  }

  private breed(change: Partial<Lab["cross"]>): void {
    Object.assign(this.cross, change);
    this.loader.reload();
  }

  private offerTheLiving(): void {
    const { first, second, viewer } = this;
    const living = viewer.living.sort((a, b) => a.id - b.id);
    if (living.length === this.candidates.length && living.every((look) => this.candidates.includes(look))) return;
    this.candidates = living;
    const [a, b] = [first.chosen, second.chosen];
    const selected = living.find(({ id }) => id === viewer.selection?.species);
    first.offer(living, selected ?? living[Math.min(OPENING_PARENTS.a, living.length - 1)]);
    const others = living.filter((look) => look !== first.chosen);
    second.offer(living, others[Math.min(OPENING_PARENTS.b, others.length - 1)] ?? first.chosen);
    if (a !== first.chosen || b !== second.chosen) this.loader.reload();
  }

  private rate(name: "mutation" | "drift"): HTMLElement {
    const shown = element("span", { className: "shown" }, percent(this.cross[name]));
    const slider = new Slider(text(name), {
      describe: percent,
      preview: (rate) => write(shown, percent(rate)),
      commit: (rate) => this.breed({ [name]: rate }),
    });
    slider.show(RATES, this.cross[name]);
    return box("rate", element("span", {}, text(name)), shown, slider.root);
  }
}
