// Draws the part of the tree that is in view.
import { css, fromHex, lighter, pigment } from "../../art/colour.ts";
import { clamp, TAU } from "../../maths.ts";
import { appearanceOf, type TreeSpecies } from "../../net/answers.ts";
import { RARITY_COLOURS } from "../../species.ts";
import { age, figure, word } from "../../texts.ts";
import { portraitOf } from "../portraits.ts";
import { AXIS_HEIGHT, type Branch, type Timeline } from "./timeline.ts";

type Pen = CanvasRenderingContext2D;

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
// prettier-ignore
const STEPS = [
  5, 15, 30, MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, 30 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY,
  7 * DAY, 30 * DAY, 100 * DAY, 365 * DAY,
].map((seconds) => seconds * 60);
const MOST_PORTRAITS = 300;
const SHORTEST_LABELLED_ROW = 13;

const colourOf = (species: TreeSpecies) => fromHex(RARITY_COLOURS[species.rarity]);

export class TreeDrawing {
  private readonly portraits = new Map<number, HTMLCanvasElement>();

  constructor(private readonly timeline: Timeline) {}

  /** The species in `chosen` and its ancestors stand out. */
  draw(pen: Pen, chosen: number | undefined, hovered: Branch | undefined): void {
    const { timeline } = this;
    const lineage = this.lineage(chosen);
    pen.lineCap = "round";
    pen.textBaseline = "middle";
    this.drawAxis(pen);
    pen.save();
    pen.beginPath();
    pen.rect(0, AXIS_HEIGHT, timeline.size.width, timeline.size.height);
    pen.clip();
    for (const branch of timeline.branches.values()) {
      const marked = branch === hovered || branch.species.id === chosen;
      if (marked) {
        pen.fillStyle = branch.species.id === chosen ? "#7fe3ff22" : "#ffffff0c";
        pen.fillRect(0, timeline.yOf(branch.shownRow - 0.5), timeline.size.width, timeline.rowHeight);
      }
      this.drawLinks(pen, branch, marked || lineage.has(branch.species.id));
    }
    for (const branch of timeline.branches.values()) {
      const y = timeline.yOf(branch.shownRow);
      if (y > 0 && y < timeline.size.height + timeline.rowHeight) this.drawLife(pen, branch.species, y);
    }
    pen.restore();
  }

  private lineage(id: number | undefined): Set<number> {
    const found = new Set(id === undefined ? [] : [id]);
    for (const member of found) {
      const species = this.timeline.branches.get(member)?.species;
      for (const parent of [species?.anchor, species?.parent_b]) if (parent) found.add(parent);
    }
    return found;
  }

  private drawAxis(pen: Pen): void {
    const { timeline } = this;
    const { from, to, size } = timeline;
    const step =
      STEPS.find((ticks) => timeline.xOf(from + ticks) - timeline.xOf(from) > 110) ?? STEPS[STEPS.length - 1];
    pen.font = "11px Inter";
    pen.textAlign = "center";
    for (let tick = Math.ceil(from / step) * step; tick <= to; tick += step) {
      pen.fillStyle = "#ffffff0d";
      pen.fillRect(Math.round(timeline.xOf(tick)), AXIS_HEIGHT, 1, size.height);
      pen.fillStyle = "#8fb3c9";
      pen.fillText(age(tick, step), timeline.xOf(tick), AXIS_HEIGHT / 2);
    }
    pen.textAlign = "left";
  }

  /** A curve from each parent's line: solid from the first, unless ancestors are left out, and dashed from the second. */
  private drawLinks(pen: Pen, { species, shownRow }: Branch, bright: boolean): void {
    const { timeline } = this;
    const [x, y] = [timeline.xOf(species.born_tick), timeline.yOf(shownRow)];
    [species.anchor, species.parent_b].forEach((id, second) => {
      const parent = id === null ? undefined : timeline.branches.get(id);
      if (!parent) return;
      const parted = timeline.xOf(Math.min(species.born_tick, parent.species.extinct_tick ?? Infinity));
      const start = Math.max(parted - 46, timeline.xOf(parent.species.born_tick));
      const parentY = timeline.yOf(parent.shownRow);
      const endsInView = [y, parentY].filter((end) => end > 0 && end < timeline.size.height).length;
      if (second && !bright && endsInView === 0) return;
      const bend = (x - start) * 0.75;
      pen.beginPath();
      pen.moveTo(start, parentY);
      pen.bezierCurveTo(start + bend, parentY, x - bend, y, x, y);
      pen.setLineDash(second ? [4, 5] : species.skipped > 0 ? [0.5, 4] : []);
      pen.lineWidth = bright ? 2 : second ? 1 : 1.5;
      pen.strokeStyle = css(
        lighter(colourOf(species), bright ? 0.4 : 0),
        bright ? 1 : second ? 0.11 * endsInView ** 2 : 0.85,
      );
      pen.stroke();
    });
    pen.setLineDash([]);
  }

  /** A line from birth to extinction, in a band as wide as the species was numerous, then its portrait and name. */
  private drawLife(pen: Pen, species: TreeSpecies, y: number): void {
    const { timeline } = this;
    const extinct = species.extinct_tick !== null;
    const start = timeline.xOf(species.born_tick);
    const end = clamp(timeline.xOf(species.extinct_tick ?? timeline.now), -300, timeline.right);
    if (start > timeline.right + 2) return;
    const thickness = clamp(Math.log10(species.peak_population + 1) * 0.19, 0.1, 0.75) * timeline.rowHeight;
    const stroke = (paint: string | CanvasGradient, width: number) => {
      pen.strokeStyle = paint;
      pen.lineWidth = width;
      pen.beginPath();
      pen.moveTo(Math.max(-20, start), y);
      pen.lineTo(end, y);
      pen.stroke();
    };
    const band = pen.createLinearGradient(Math.max(0, start), 0, end + 1, 0);
    const tone = pigment(species.hue, 0.35 + species.saturation * 0.6, 0.56);
    band.addColorStop(0, css(tone, extinct ? 0.42 : 0.14));
    band.addColorStop(1, css(tone, extinct ? 0.1 : 0.72));
    stroke(band, thickness);
    stroke(css(colourOf(species), extinct ? 0.6 : 0.9), species.rarity === "common" ? 1 : 2);
    pen.fillStyle = css(lighter(colourOf(species), 0.3));
    pen.beginPath();
    pen.arc(Math.max(-20, start), y, Math.min(3.2, timeline.rowHeight * 0.25), 0, TAU);
    pen.fill();
    pen.globalAlpha = extinct ? 0.7 : 1;
    if (timeline.rowHeight >= SHORTEST_LABELLED_ROW) this.drawLabel(pen, species, end + 12, y);
    pen.globalAlpha = 1;
  }

  private drawLabel(pen: Pen, species: TreeSpecies, x: number, y: number): void {
    const height = Math.min(48, this.timeline.rowHeight * 1.08);
    const width = (height * 5) / 3;
    pen.drawImage(this.portrait(species), x, y - height / 2, width, height);
    pen.font = `italic ${clamp(height * 0.56, 11, 18)}px Newsreader`;
    pen.fillStyle = css(lighter(colourOf(species), 0.6));
    pen.fillText(species.name, x + width + 6, y + 1);
    const after = x + width + 14 + pen.measureText(species.name).width;
    pen.font = "10.5px Inter";
    pen.fillStyle = species.extinction_cause ? "#f0a898" : "#7fa3ba";
    const fate = species.extinction_cause ? `† ${word(species.extinction_cause)}` : figure(species.population);
    const fits = after + pen.measureText(fate).width < this.timeline.size.width;
    if (fits || species.extinction_cause) pen.fillText(fits ? fate : "†", after, y + 1);
  }

  private portrait(species: TreeSpecies): HTMLCanvasElement {
    const { portraits } = this;
    const canvas =
      portraits.get(species.id) ??
      portraitOf(appearanceOf(species), 60, 36, (own) => portraits.get(species.id) === own);
    // Inserting it again keeps the map in order of use.
    portraits.delete(species.id);
    portraits.set(species.id, canvas);
    if (portraits.size > MOST_PORTRAITS) portraits.delete(portraits.keys().next().value ?? 0);
    return canvas;
  }
}
