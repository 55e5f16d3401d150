// The living species, most numerous first, under a chart of their numbers.
import uPlot from "uplot";
import { css } from "../art/colour.ts";
import { ask } from "../net/api.ts";
import { toneOf } from "../species.ts";
import { RARITIES, type SpeciesLook } from "../stream/scene.ts";
import { age, figure, text } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { box, button, element, fill, panel, write, type Part } from "./dom.ts";
import { portraitOf, rarityBadge } from "./portraits.ts";

const CHART_MS = 5000;
const CHART_TICKS = 60 * 3600;
const AXIS = { stroke: "#8fb3c9", font: "11px Inter", ticks: { show: false }, grid: { stroke: "#ffffff12", width: 1 } };
const TIME_STEPS = [10, 30, 60, 120, 300, 600, 900, 1800].map((seconds) => seconds * 60);

interface Row {
  readonly root: HTMLElement;
  readonly count: HTMLElement;
}

export class SpeciesPanel implements Part {
  readonly root: HTMLElement;
  private readonly chartBox = box("chart");
  private readonly list = box("roll");
  private rows = new Map<SpeciesLook, Row>();
  private chart?: uPlot;
  private chartedAt = -Infinity;

  constructor(private readonly viewer: Viewer) {
    this.root = panel("species", () => viewer.show(), element("h3", {}, text("chart")), this.chartBox, this.list);
  }

  refresh(): void {
    const { populations } = this.viewer.scene;
    const living = this.viewer.living.sort((a, b) => populations[b.slot] - populations[a.slot]);
    // The order is settled only when the species change, so that no row slips from under a finger.
    if (living.length !== this.rows.size || living.some((look) => !this.rows.has(look))) {
      this.rows = new Map(living.map((look) => [look, this.rows.get(look) ?? this.row(look)]));
      fill(this.list, ...[...this.rows.values()].map(({ root }) => root));
    }
    for (const [{ slot }, { root, count }] of this.rows) {
      write(count, figure(populations[slot]));
      root.style.setProperty("--share", (populations[slot] / populations[living[0].slot]).toFixed(3));
    }
    if (performance.now() - this.chartedAt > CHART_MS) void this.drawChart();
  }

  dispose(): void {
    this.chart?.destroy();
  }

  private row(look: SpeciesLook): Row {
    const count = element("span", { className: "count" });
    const name = box("name", element("strong", {}, look.name), look.rarity > 0 && rarityBadge(RARITIES[look.rarity]));
    const root = button("", () => this.viewer.select(look.id), portraitOf(look, 64, 40), name, count);
    root.style.setProperty("--tone", css(toneOf(look)));
    return { root, count };
  }

  private async drawChart(): Promise<void> {
    this.chartedAt = performance.now();
    const census = await ask("census", {
      from: Math.max(0, Math.floor(this.viewer.scene.tick) - CHART_TICKS),
      limit: 120,
    });
    if (!census || !this.root.isConnected) return;
    // Each band is drawn over the running total below it, from the top of the stack down.
    let total = census.ticks.map(() => 0);
    const bands = census.species
      .sort((a, b) => a.id - b.id)
      .map((species) => ({
        tone: toneOf(species),
        tops: (total = total.map((sum, index) => sum + species.population[index])),
      }))
      .reverse();
    const options: uPlot.Options = {
      width: this.chartBox.clientWidth,
      height: 170,
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false }, y: { range: (_plot, _least, most) => [0, most * 1.05] } },
      axes: [
        {
          ...AXIS,
          size: 24,
          space: 60,
          incrs: TIME_STEPS,
          values: (_plot, ticks, _axis, _space, step) => ticks.map((tick) => age(tick, step)),
        },
        { ...AXIS, size: 52, values: (_plot, counts) => counts.map(figure) },
      ],
      series: [
        {},
        ...bands.map(({ tone }) => ({ fill: css(tone), stroke: "#06182a66", width: 0.6, points: { show: false } })),
      ],
    };
    this.chart?.destroy();
    this.chart = new uPlot(options, [census.ticks, ...bands.map(({ tops }) => tops)], this.chartBox);
  }
}
