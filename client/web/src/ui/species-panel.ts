// The living species, most numerous first, under a chart of their numbers.
import { css } from "../art/colour.ts";
import { toneOf } from "../species.ts";
import { RARITIES, type SpeciesLook } from "../stream/scene.ts";
import { figure } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { box, button, element, fill, panel, write, type Part } from "./dom.ts";
import { PopulationChart } from "./population-chart.ts";
import { portraitOf, rarityBadge } from "./portraits.ts";

interface Row {
  readonly root: HTMLElement;
  readonly count: HTMLElement;
}

export class SpeciesPanel implements Part {
  readonly root: HTMLElement;
  private readonly chart: PopulationChart;
  private readonly list = box("species-list");
  private rows = new Map<SpeciesLook, Row>();

  constructor(private readonly viewer: Viewer) {
    this.chart = new PopulationChart(viewer);
    this.root = panel("species", () => viewer.show(), this.chart.root, this.list);
  }

  refresh(): void {
    const { populations } = this.viewer.scene;
    const living = this.viewer.living.sort((a, b) => populations[b.slot] - populations[a.slot]);
    // The order is settled only when the species change, so that no row slips from under a finger.
    if (living.length !== this.rows.size || living.some((look) => !this.rows.has(look))) this.arrange(living);
    for (const [{ id, slot }, { root, count }] of this.rows) {
      write(count, figure(populations[slot]));
      root.style.setProperty("--share", (populations[slot] / populations[living[0].slot]).toFixed(3));
      root.classList.toggle("chosen", id === this.viewer.selection?.species);
    }
    this.chart.refresh();
  }

  dispose(): void {
    this.chart.dispose();
  }

  private arrange(living: SpeciesLook[]): void {
    const focused = [...this.rows.values()].find(({ root }) => root === document.activeElement);
    this.rows = new Map(living.map((look) => [look, this.rows.get(look) ?? this.row(look)]));
    fill(this.list, ...[...this.rows.values()].map(({ root }) => root));
    focused?.root.focus({ preventScroll: true });
  }

  private row(look: SpeciesLook): Row {
    const count = element("span", { className: "count" });
    const name = box("name", element("strong", {}, look.name), look.rarity > 0 && rarityBadge(RARITIES[look.rarity]));
    const root = button("", () => this.viewer.select(look.id), portraitOf(look, 64, 40), name, count);
    root.onpointerenter = root.onfocus = () => this.chart.mark(look.id);
    root.style.setProperty("--tone", css(toneOf(look)));
    return { root, count };
  }
}
