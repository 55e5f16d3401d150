// Each lineage's share of the sea, stacked above the tree on the same axis of time, with the largest listed beside it.
import { css, darker } from "../../art/colour.ts";
import type { Appearance } from "../../art/creature/anatomy.ts";
import { clamp } from "../../maths.ts";
import type { Lineage } from "../../net/answers.ts";
import { speciesName } from "../../species-names.ts";
import { percent, text } from "../../texts.ts";
import { box, button, element, fill, freshContext, write } from "../dom.ts";
import { portraitOf, repaint } from "../portraits.ts";
import { UNLISTED, type Lineages } from "./lineages.ts";
import type { Timeline } from "./timeline.ts";

/** CSS pixels. */
const NAME_HEIGHT = 14;

interface Band {
  readonly lineage: Lineage;
  /** At each sample, the shares of the bands above it, without and with its own. */
  readonly tops: readonly number[];
  readonly bottoms: readonly number[];
}

interface Entry {
  readonly root: HTMLElement;
  show(lineage: Lineage, appearance?: Appearance): void;
}

export class LineageChart {
  private readonly canvas = element("canvas", { role: "img", ariaLabel: text("lineages") });
  private readonly list = box("lineage-list");
  readonly root = box("lineages", element("h3", {}, text("lineages")), this.canvas, this.list);
  private bands: Band[] = [];
  private entries = new Map<number, Entry>();

  constructor(
    private readonly timeline: Timeline,
    private readonly lineages: Lineages,
    private readonly picked: (species: number) => void,
  ) {
    this.canvas.onclick = (event) => {
      const lineage = this.lineageAt(event);
      if (lineage) picked(lineage.id);
    };
    this.canvas.onpointermove = (event) => {
      const lineage = this.lineageAt(event);
      this.canvas.title = lineage ? speciesName(lineage) : "";
    };
  }

  /** `appearanceOf` gives the looks of a species, if the page has them. */
  show(appearanceOf: (species: number) => Appearance | undefined): void {
    const { lineages } = this;
    let tops = lineages.answer.ticks.map(() => 0);
    this.bands = lineages.answer.lineages.map((lineage) => ({
      lineage,
      tops,
      bottoms: (tops = tops.map((top, sample) => top + lineages.shareOf(lineage, sample))),
    }));
    const listed = lineages.answer.lineages
      .filter((lineage) => lineages.shareOf(lineage) > 0)
      .sort((a, b) => lineages.shareOf(b) - lineages.shareOf(a));
    const entries = new Map(listed.map((lineage) => [lineage.id, this.entries.get(lineage.id) ?? this.entry(lineage)]));
    if (String([...entries.keys()]) !== String([...this.entries.keys()])) {
      const focused = [...entries.values()].find(({ root }) => root === document.activeElement);
      fill(this.list, ...[...entries.values()].map(({ root }) => root));
      focused?.root.focus({ preventScroll: true });
    }
    this.entries = entries;
    for (const lineage of listed) entries.get(lineage.id)?.show(lineage, appearanceOf(lineage.leader.id));
  }

  draw(): void {
    const { timeline, canvas, lineages, root } = this;
    root.style.setProperty("--from", `${timeline.left}px`);
    root.style.setProperty("--to", `${timeline.right}px`);
    const pen = freshContext(canvas);
    const { clientWidth: width, clientHeight: height } = canvas;
    if (!pen || this.bands.length === 0) return;
    const xs = this.places();
    pen.fillStyle = css(UNLISTED, 0.35);
    pen.fillRect(xs[0], 0, xs[xs.length - 1] - xs[0], height);
    pen.strokeStyle = "#06182a80";
    pen.lineWidth = 0.6;
    for (const { lineage, tops, bottoms } of this.bands) {
      const outline = new Path2D();
      for (let at = 0; at < xs.length; at++) outline.lineTo(xs[at], tops[at] * height);
      for (let at = xs.length - 1; at >= 0; at--) outline.lineTo(xs[at], bottoms[at] * height);
      pen.fillStyle = css(lineages.colourOf(lineage.id), 0.88);
      pen.fill(outline);
      pen.stroke(outline);
    }
    for (const band of this.bands) this.drawName(pen, band, xs, { width, height });
  }

  /** Of the samples, across the canvas. The last holds until the window's end, which may be a census later. */
  private places(): number[] {
    const { timeline } = this;
    const xs = this.lineages.answer.ticks.map((tick) => timeline.xOf(tick) - timeline.left);
    if (timeline.live) xs[xs.length - 1] = timeline.right - timeline.left;
    return xs;
  }

  /** Writes it where the band has most room for it, if it has any. */
  private drawName(pen: CanvasRenderingContext2D, band: Band, xs: number[], size: { width: number; height: number }): void {
    pen.font = "italic 14px Newsreader";
    const width = pen.measureText(speciesName(band.lineage)).width + 8;
    let best = { room: NAME_HEIGHT / size.height, x: NaN, y: 0 };
    xs.forEach((x, first) => {
      let [top, bottom, at] = [0, 1, first];
      for (; at < xs.length && (at === first || xs[at - 1] < x + width); at++)
        [top, bottom] = [Math.max(top, band.tops[at]), Math.min(bottom, band.bottoms[at])];
      if (x >= 0 && x + width <= size.width && bottom - top > best.room) best = { room: bottom - top, x, y: (top + bottom) / 2 };
    });
    pen.textBaseline = "middle";
    pen.fillStyle = css(darker(this.lineages.colourOf(band.lineage.id), 0.85));
    if (best.x >= 0) pen.fillText(speciesName(band.lineage), best.x + 4, best.y * size.height + 1);
  }

  private lineageAt({ offsetX, offsetY }: MouseEvent): Lineage | undefined {
    const xs = this.places();
    const sample = clamp(xs.filter((x) => x < offsetX).length, 0, xs.length - 1);
    return this.bands.find(({ bottoms }) => bottoms[sample] * this.canvas.clientHeight > offsetY)?.lineage;
  }

  /** It shows the lineage's largest species, and leads to that. */
  private entry(first: Lineage): Entry {
    let leader = first.leader;
    let portrait: HTMLCanvasElement | undefined;
    const picture = box("picture");
    const [name, state] = [element("strong"), element("small")];
    const root = button("", () => this.picked(leader.id), picture, box("caption-lines", name, state));
    const show = (lineage: Lineage, appearance?: Appearance) => {
      leader = lineage.leader;
      if (appearance && portrait) repaint(portrait, appearance);
      else fill(picture, (portrait = appearance && portraitOf(appearance, 36, 26)));
      write(name, speciesName(lineage));
      write(state, percent(this.lineages.shareOf(lineage)) + (leader.id === lineage.id ? "" : ` · ${speciesName(leader)}`));
      root.title = text("lineageAbout", speciesName(lineage), speciesName({ id: lineage.founder, name: lineage.founder_name }), speciesName(leader));
      root.style.setProperty("--tone", css(this.lineages.colourOf(lineage.id)));
    };
    return { root, show };
  }
}
