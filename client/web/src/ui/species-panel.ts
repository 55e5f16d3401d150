// The living species, most numerous first, under a chart of their numbers.
import { css } from "../art/colour.ts";
import { speciesName } from "../species-names.ts";
import { toneOf } from "../species.ts";
import { RARITIES, type SpeciesLook } from "../stream/scene.ts";
import { figure } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { box, button, element, fill, panel, write, type Part } from "./dom.ts";
import { netActs } from "./net-acts.ts";
import { PopulationChart } from "./population-chart.ts";
import { portraitOf, rarityBadge, repaint } from "./portraits.ts";

interface Row {
  readonly root: HTMLElement;
  show(look: SpeciesLook, population: number, most: number): void;
}

export class SpeciesPanel implements Part {
  readonly root: HTMLElement;
  private readonly chart: PopulationChart;
  private readonly acts: Part;
  private readonly list = box("species-list");
  private rows = new Map<number, Row>();

  constructor(private readonly viewer: Viewer) {
    this.chart = new PopulationChart(viewer);
    this.acts = netActs(viewer);
    this.root = panel("species", () => viewer.show(), this.chart.root, box("roll", this.acts.root, this.list));
  }

  refresh(): void {
    const { populations } = this.viewer.scene;
    const living = this.viewer.living.sort((a, b) => populations[b.slot] - populations[a.slot]);
    // The order is settled only when the species change, so that no row slips from under a finger.
    if (living.length !== this.rows.size || living.some(({ id }) => !this.rows.has(id))) this.arrange(living);
    for (const look of living) this.rows.get(look.id)?.show(look, populations[look.slot], populations[living[0].slot]);
    this.chart.refresh();
    this.acts.refresh?.();
  }

  dispose(): void {
    this.chart.dispose();
    this.acts.dispose?.();
  }

  private arrange(living: SpeciesLook[]): void {
    const focused = [...this.rows.values()].find(({ root }) => root === document.activeElement);
    this.rows = new Map(living.map((look) => [look.id, this.rows.get(look.id) ?? this.row(look)]));
    fill(this.list, ...[...this.rows.values()].map(({ root }) => root));
    focused?.root.focus({ preventScroll: true });
  }

  private row(first: SpeciesLook): Row {
    const { id, rarity } = first;
    const [portrait, name, count] = [portraitOf(first, 64, 40), element("strong"), element("span", { className: "count" })];
    const title = box("name", name, rarity > 0 && rarityBadge(RARITIES[rarity]));
    const root = button("", () => this.viewer.select(id), portrait, title, count);
    root.onpointerenter = root.onfocus = () => this.chart.mark(id);
    const show = (look: SpeciesLook, population: number, most: number) => {
      repaint(portrait, look);
      write(name, speciesName(look));
      write(count, figure(population));
      root.style.setProperty("--tone", css(toneOf(look)));
      root.style.setProperty("--share", (population / most).toFixed(3));
      root.classList.toggle("chosen", id === this.viewer.selection?.species);
    };
    return { root, show };
  }
}
