// The last hour's populations, stacked. A band is named beside its end if there is room, and when it is pointed at.
import uPlot from "uplot";
import { css, type Rgb } from "../art/colour.ts";
import type { Census } from "../net/answers.ts";
import { request } from "../net/api.ts";
import { speciesName } from "../species-names.ts";
import { toneOf } from "../species.ts";
import { age, figure, locales, text } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { box, element, fill, type Part } from "./dom.ts";
import { HOUR, MINUTE, SECOND, timeAgo } from "./durations.ts";
import { shortened } from "./lettering.ts";
import { Loader } from "./loader.ts";

const RELOAD_MS = 5000;
const SAMPLES = 120;
const AXIS = { stroke: "#9dbfd3", font: "11px Inter", ticks: { show: false }, grid: { stroke: "#ffffff12", width: 1 } };
const TIME_STEPS = [SECOND, 5 * SECOND, 10 * SECOND, 30 * SECOND, ...[1, 2, 5, 10, 15, 30].map((n) => n * MINUTE)];
const OTHERS_TONE: Rgb = [0.36, 0.45, 0.53];
/** CSS pixels. */
const NAME_HEIGHT = 12;
const NAME_WIDTH = 78;

interface Band {
  /** Undefined for the extinct species that are too small to have their own. */
  readonly id?: number;
  readonly name: string;
  readonly tone: Rgb;
  readonly counts: readonly number[];
  /** Its counts plus those of the bands below. */
  readonly tops: number[];
}

export class PopulationChart implements Part {
  readonly root: HTMLElement;
  private readonly area = element("div", { className: "chart", role: "img", ariaLabel: text("chart") });
  private readonly readout = element("p", { className: "readout" }, text("chartHint"));
  private readonly loader: Loader<Census>;
  private plot?: uPlot;
  /** Of each sample, in ticks from the present: all are 0 or less. */
  private times: number[] = [];
  /** From the bottom up. */
  private bands: Band[] = [];
  /** The bands that are named, and how far down the plot. */
  private names: { readonly band: Band; readonly y: number }[] = [];
  private marked?: { readonly id?: number; readonly time: number };

  constructor(private readonly viewer: Viewer) {
    this.loader = new Loader(viewer.connection, {
      load: (signal) => {
        const from = Math.max(0, Math.floor(viewer.scene.tick) - HOUR);
        const include = viewer.living.map(({ id }) => id).join() || undefined;
        return request("census", { from, limit: SAMPLES, include }, signal);
      },
      show: (census) => this.show(census),
      topics: ["species"],
      everyMs: RELOAD_MS,
    });
    this.area.onpointermove = (event) => this.point(event);
    this.area.onclick = (event) => {
      const id = this.point(event)?.id;
      if (id !== undefined) viewer.select(id);
    };
    const heading = element("h3", {}, text("chart"));
    this.root = box("populations", heading, box("chart-frame", this.area, this.loader.root), this.readout);
  }

  refresh(): void {
    const { plot, size } = this;
    // Asking before the stream has told the time would fetch the whole history.
    if (this.viewer.scene.speciesComplete || !this.viewer.connection.online) this.loader.refresh();
    if (plot && (plot.width !== size.width || plot.height !== size.height)) plot.setSize(size);
  }

  dispose(): void {
    this.loader.dispose();
    this.plot?.destroy();
  }

  /** Makes a species' band stand out, and gives its name and its number at a time. */
  mark(id: number | undefined, time = 0): void {
    this.marked = { id, time };
    this.plot?.redraw(false);
    this.describeMarked();
  }

  private get size() {
    return { width: this.area.clientWidth, height: this.area.clientHeight };
  }

  private get markedBand(): Band | undefined {
    return this.marked && this.bands.find(({ id }) => id === this.marked?.id);
  }

  private sampleAt(time: number): number {
    const miss = (sample: number) => Math.abs(this.times[sample] - time);
    return this.times.reduce((best, _, sample) => (miss(sample) < miss(best) ? sample : best), 0);
  }

  private describeMarked(): void {
    const band = this.markedBand;
    if (!band) return fill(this.readout, text("chartHint"));
    const sample = this.sampleAt(this.marked?.time ?? 0);
    const when = this.times[sample] === 0 ? text("now") : timeAgo(-this.times[sample]);
    const swatch = element("span", { className: "swatch" });
    swatch.style.background = css(band.tone);
    fill(this.readout, swatch, element("strong", {}, band.name), `${figure(band.counts[sample])} · ${when}`);
  }

  /** The stream adds a last sample, so that a species younger than the last census is there too. */
  private show(census: Census): void {
    const { scene, living } = this.viewer;
    const now = Math.max(scene.frameTick, ...census.ticks.map((tick) => tick + 1));
    const present = new Map(living.map(({ id, slot }) => [id, scene.populations[slot]]));
    const uncounted = living
      .filter(({ id }) => !census.species.some((species) => species.id === id))
      .map((look) => ({ ...look, population: census.ticks.map(() => 0) }));
    const series = [...census.species, ...uncounted].sort((a, b) => a.id - b.id);
    const others = census.total.map((all, at) => series.reduce((left, { population }) => left - population[at], all));

    this.times = [...census.ticks.map((tick) => tick - now), 0];
    let tops = this.times.map(() => 0);
    const stack = (counts: number[]) => ({ counts, tops: (tops = tops.map((top, at) => top + counts[at])) });
    this.bands = series.map(({ id, name, population, ...colour }) => ({
      id,
      name: speciesName({ id, name }),
      tone: toneOf(colour),
      ...stack([...population, present.get(id) ?? 0]),
    }));
    if (others.some(Boolean))
      this.bands.push({ name: text("chartOthers"), tone: OTHERS_TONE, ...stack([...others, 0]) });
    this.draw();
    this.describeMarked();
  }

  private draw(): void {
    // Each band is filled down to the axis, so the highest goes first.
    const bands = [...this.bands].reverse();
    const brief = new Intl.NumberFormat(locales, { notation: "compact" });
    const timeLabel = (time: number, step: number) => (time === 0 ? "0" : `−${age(-time, step)}`);
    const options: uPlot.Options = {
      ...this.size,
      padding: [6, NAME_WIDTH, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: () => [Math.min(this.times[0], -SECOND), 0] },
        y: { range: (_plot, _least, most) => [0, Math.max(1, most) * 1.03] },
      },
      axes: [
        {
          ...AXIS,
          size: 22,
          gap: 4,
          space: 44,
          incrs: TIME_STEPS,
          values: (_plot, times, _axis, _space, step) => times.map((time) => timeLabel(time, step)),
        },
        { ...AXIS, size: 44, gap: 4, space: 28, values: (_plot, counts) => counts.map((count) => brief.format(count)) },
      ],
      series: [
        {},
        ...bands.map(({ tone }) => ({ fill: css(tone), stroke: "#06182a66", width: 0.6, points: { show: false } })),
      ],
      hooks: { draw: [(plot) => this.drawMark(plot), (plot) => this.drawNames(plot)] },
    };
    // A plot's series are fixed when it is made.
    this.plot?.destroy();
    this.plot = new uPlot(options, [this.times, ...bands.map(({ tops }) => tops)], this.area);
  }

  /** Marks the band under the pointer, or the one whose name is. */
  private point({ clientX, clientY }: MouseEvent): Band | undefined {
    const { plot } = this;
    if (!plot) return undefined;
    const { left, top, right, bottom } = plot.over.getBoundingClientRect();
    if (clientX < left || clientY > bottom) return undefined;
    const sample = this.sampleAt(plot.posToVal(clientX - left, "x"));
    const height = plot.posToVal(clientY - top, "y");
    const band =
      clientX > right
        ? this.names.find(({ y }) => Math.abs(top + y - clientY) <= NAME_HEIGHT * 0.6)?.band
        : this.bands.find(({ tops, counts }) => counts[sample] > 0 && tops[sample] >= height);
    if (band) this.mark(band.id, this.times[sample]);
    return band;
  }

  /** Where a sample's number lies on the canvas. */
  private place(plot: uPlot, sample: number, count: number): [number, number] {
    return [plot.valToPos(this.times[sample], "x", true), plot.valToPos(count, "y", true)];
  }

  /** Outlines the marked band, so that even one thinner than a pixel shows. */
  private drawMark(plot: uPlot): void {
    const band = this.markedBand;
    if (!band) return;
    const { tops, counts } = band;
    const lived = [...counts.keys()].filter((at) => counts[at] || counts[at - 1] || counts[at + 1]);
    const outline = new Path2D();
    for (const at of lived) outline.lineTo(...this.place(plot, at, tops[at]));
    for (const at of lived.reverse()) outline.lineTo(...this.place(plot, at, tops[at] - counts[at]));
    outline.closePath();
    const { ctx: pen } = plot;
    pen.save();
    pen.lineJoin = "round";
    for (const [colour, width] of [["#04142a", 3] as const, ["#ffffff", 1.25] as const]) {
      pen.strokeStyle = colour;
      pen.lineWidth = width * devicePixelRatio;
      pen.stroke(outline);
    }
    pen.restore();
  }

  /** Writes names beside the ends of the bands: the most numerous first, and then as many as find room. */
  private drawNames(plot: uPlot): void {
    const { ctx: pen, bbox } = plot;
    const last = this.times.length - 1;
    const living = this.bands.filter(({ counts }) => counts[last] > 0).sort((a, b) => b.counts[last] - a.counts[last]);
    this.names = [];
    for (const band of living) {
      const y = plot.valToPos(band.tops[last] - band.counts[last] / 2, "y");
      if (this.names.every((other) => Math.abs(other.y - y) >= NAME_HEIGHT)) this.names.push({ band, y });
    }
    pen.save();
    pen.translate(bbox.left + bbox.width, bbox.top);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "italic 12.5px Newsreader";
    pen.textAlign = "left";
    pen.textBaseline = "middle";
    for (const { band, y } of this.names) {
      pen.fillStyle = band === this.markedBand ? "#ffffff" : css(band.tone);
      pen.fillText(shortened(pen, band.name, NAME_WIDTH - 5), 5, y + 1);
    }
    pen.restore();
  }
}
