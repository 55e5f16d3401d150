// Draws the part of the tree that is in view.
import { polygon, sample, toward } from "../../art/brush.ts";
import { css, fromHex, lighter } from "../../art/colour.ts";
import { clamp, TAU } from "../../maths.ts";
import type { TreeSpecies } from "../../net/answers.ts";
import { speciesName } from "../../species-names.ts";
import { RARITY_COLOURS } from "../../species.ts";
import { age, figure, text, word } from "../../texts.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../durations.ts";
import { shortened } from "../lettering.ts";
import { portraitOf, repaint } from "../portraits.ts";
import type { Lineages } from "./lineages.ts";
import type { Standings } from "./standings.ts";
import { AXIS_HEIGHT, type Branch, type Timeline } from "./timeline.ts";

type Pen = CanvasRenderingContext2D;

const STEPS = [
  ...[5, 15, 30].map((count) => count * SECOND),
  ...[1, 2, 5, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 7, 30, 100, 365].map((count) => count * DAY),
];
const DASHES = { first: [], second: [4, 5], distant: [0.5, 4] };
const MOST_PORTRAITS = 300;
export const SHORTEST_LABELLED_ROW = 13;
export const CLIP_MARK_RADIUS = 6;

const colourOf = (species: TreeSpecies) => fromHex(RARITY_COLOURS[species.rarity]);

export class TreeDrawing {
  private readonly portraits = new Map<number, HTMLCanvasElement>();

  constructor(
    private readonly timeline: Timeline,
    private readonly standings: Standings,
    private readonly lineages: Lineages,
  ) {}

  /** The species in `chosen` and its line of first parents stand out. */
  draw(pen: Pen, chosen: number | undefined, pointedAt: number | undefined): void {
    const { timeline } = this;
    const descent = this.descent(chosen);
    pen.lineCap = "round";
    pen.textBaseline = "middle";
    this.drawAxis(pen);
    pen.save();
    pen.beginPath();
    pen.rect(0, AXIS_HEIGHT, timeline.size.width, timeline.size.height);
    pen.clip();
    for (const branch of timeline.branches.values()) {
      const marked = branch.species.id === pointedAt || branch.species.id === chosen;
      if (marked) {
        pen.fillStyle = branch.species.id === chosen ? "#7fe3ff22" : "#ffffff14";
        pen.fillRect(0, timeline.yOf(branch.shownRow - 0.5), timeline.size.width, timeline.rowHeight);
      }
      this.drawLinks(pen, branch, marked, descent.has(branch.species.id));
    }
    for (const branch of timeline.branches.values()) {
      const y = timeline.yOf(branch.shownRow);
      if (y > 0 && y < timeline.size.height + timeline.rowHeight) this.drawLife(pen, branch.species, y);
    }
    this.drawScrollBar(pen);
    pen.restore();
  }

  /** Through second parents too, it would soon be most of the tree. */
  private descent(id: number | undefined): Set<number> {
    const found = new Set(id === undefined ? [] : [id]);
    for (const member of found)
      for (const link of this.timeline.branches.get(member)?.links ?? []) if (link.kind !== "second") found.add(link.id);
    return found;
  }

  private drawAxis(pen: Pen): void {
    const { timeline } = this;
    const { from, to, size, left, right } = timeline;
    const spacing = clamp((right - left) / 3.2, 56, 110);
    const step = STEPS.find((ticks) => timeline.xOf(from + ticks) - left > spacing) ?? STEPS[STEPS.length - 1];
    pen.font = "11px Inter";
    for (let tick = Math.ceil(from / step) * step; tick <= to; tick += step) {
      const [x, label] = [Math.round(timeline.xOf(tick)), age(tick, step)];
      const half = pen.measureText(label).width / 2;
      pen.fillStyle = "#ffffff0d";
      pen.fillRect(x, AXIS_HEIGHT, 1, size.height);
      pen.fillStyle = "#8fb3c9";
      if (x > half && !(timeline.live && x + half > right - 4)) pen.fillText(label, x - half, AXIS_HEIGHT / 2);
    }
    if (!timeline.live) return;
    pen.fillStyle = "#7fe8f024";
    pen.fillRect(Math.round(right), AXIS_HEIGHT / 4, 1, size.height);
    pen.fillStyle = "#7fe8f0";
    pen.fillText(text("now"), right + 7, AXIS_HEIGHT / 2);
  }

  private drawScrollBar(pen: Pen): void {
    const { size, scroll, rowsInView, branches } = this.timeline;
    if (branches.size <= rowsInView) return;
    const pixelsToRow = (size.height - AXIS_HEIGHT) / (branches.size + 0.6);
    pen.fillStyle = "#bfe9ff38";
    pen.fillRect(size.width - 5, AXIS_HEIGHT + scroll * pixelsToRow, 3, rowsInView * pixelsToRow);
  }

  /** A curve from the line of each ancestor that it is linked to. */
  private drawLinks(pen: Pen, { species, links, shownRow }: Branch, marked: boolean, ancestral: boolean): void {
    const { timeline } = this;
    if (!timeline.showsLife(species)) return;
    const [x, y] = [Math.min(timeline.right, timeline.xOf(species.born_tick)), timeline.yOf(shownRow)];
    for (const { id, kind } of links) {
      const parent = timeline.branches.get(id);
      if (!parent) continue;
      const parted = Math.min(x, timeline.xOf(parent.species.extinct_tick ?? Infinity));
      const start = Math.max(parted - clamp(timeline.right * 0.06, 20, 46), timeline.xOf(parent.species.born_tick));
      const parentY = timeline.yOf(parent.shownRow);
      const bright = marked || (ancestral && kind !== "second");
      // Second parents lie anywhere, and their long curves would bury the tree.
      const faint = kind === "second" && !bright && id !== species.anchor;
      const endsInView = [y, parentY].filter((end) => end > 0 && end < timeline.size.height).length;
      if (faint && endsInView === 0) continue;
      const bend = (x - start) * 0.75;
      pen.beginPath();
      pen.moveTo(start, parentY);
      pen.bezierCurveTo(start + bend, parentY, x - bend, y, x, y);
      pen.setLineDash(DASHES[kind]);
      pen.lineWidth = bright ? 2 : faint ? 1 : 1.5;
      pen.strokeStyle = css(lighter(colourOf(species), bright ? 0.4 : 0), faint ? 0.11 * endsInView ** 2 : 0.9);
      pen.stroke();
    }
    pen.setLineDash([]);
  }

  /** A line from birth to extinction, in a band of its lineage's colour as wide as it was numerous, then its name. */
  private drawLife(pen: Pen, species: TreeSpecies, y: number): void {
    const { timeline } = this;
    if (!timeline.showsLife(species)) return;
    const outlasts = timeline.outlasts(species);
    const ended = species.extinct_tick !== null && !outlasts;
    const end = Math.min(timeline.right, timeline.xOf(species.extinct_tick ?? timeline.now));
    const start = clamp(timeline.xOf(species.born_tick), -40, end);
    const thickness = clamp(Math.log10(species.peak_population + 1) * 0.19, 0.1, 0.75) * timeline.rowHeight;
    const stroke = (paint: string | CanvasGradient, width: number, to: number) => {
      pen.strokeStyle = paint;
      pen.lineWidth = width;
      pen.beginPath();
      pen.moveTo(start, y);
      pen.lineTo(to, y);
      pen.stroke();
    };
    const band = pen.createLinearGradient(Math.max(0, start), 0, end + 1, 0);
    const tone = this.lineages.colourOf(species.lineage);
    band.addColorStop(0, css(tone, ended ? 0.42 : 0.14));
    band.addColorStop(1, css(tone, ended ? 0.1 : 0.72));
    stroke(band, thickness, end);
    const tip = outlasts ? end + thickness / 2 + 9 : end;
    stroke(css(colourOf(species), ended ? 0.6 : 0.9), species.rarity === "common" ? 1 : 2, tip);
    if (outlasts) this.drawArrowhead(pen, tip, y);
    pen.fillStyle = css(lighter(colourOf(species), 0.3));
    pen.beginPath();
    pen.arc(start, y, Math.min(3.2, timeline.rowHeight * 0.25), 0, TAU);
    pen.fill();
    if (species.origin === "visitor") this.drawVisitorMark(pen, start, y);
    if (timeline.rowHeight < SHORTEST_LABELLED_ROW) return;
    for (const { tick } of this.standings.clips.get(species.id) ?? []) this.drawClipMark(pen, timeline.xOf(tick), y);
    // Today's number would be out of place in the past.
    const number = outlasts ? "" : figure(this.standings.populationOf(species));
    const fates = [this.standings.fates.get(species.id), word(species.extinction_cause ?? "")].map((fate) => `† ${fate}`);
    pen.globalAlpha = ended ? 0.75 : 1;
    this.drawLabel(pen, species, ended ? [...fates, "†"] : [number], end + (outlasts ? timeline.rowHeight * 0.3 + 14 : 10), y);
    pen.globalAlpha = 1;
  }

  /** A star, to the left of any clip of its birth. */
  private drawVisitorMark(pen: Pen, x: number, y: number): void {
    const radius = Math.min(7, this.timeline.rowHeight * 0.5);
    pen.fillStyle = "#ffd766";
    pen.fill(polygon(sample(10, (t) => toward([x - CLIP_MARK_RADIUS - radius, y], (t - 0.25) * TAU, radius * (Math.round(t * 10) % 2 ? 0.45 : 1)))));
  }

  private drawClipMark(pen: Pen, x: number, y: number): void {
    if (x > this.timeline.right) return;
    pen.fillStyle = "#ffcf8a";
    pen.beginPath();
    pen.arc(x, y, CLIP_MARK_RADIUS, 0, TAU);
    pen.fill();
    pen.fillStyle = "#201200";
    pen.beginPath();
    pen.moveTo(x - 2, y - 3.2);
    pen.lineTo(x + 3.4, y);
    pen.lineTo(x - 2, y + 3.2);
    pen.fill();
  }

  private drawArrowhead(pen: Pen, x: number, y: number): void {
    const size = Math.min(4, this.timeline.rowHeight * 0.25);
    pen.beginPath();
    pen.moveTo(x - size, y - size);
    pen.lineTo(x, y);
    pen.lineTo(x - size, y + size);
    pen.stroke();
  }

  /** After the name comes the first of `notes` that fits. */
  private drawLabel(pen: Pen, species: TreeSpecies, notes: string[], x: number, y: number): void {
    const { rowHeight, size, right } = this.timeline;
    const height = Math.min(rowHeight * 1.08, (size.width - right) / 6.2);
    const width = (height * 5) / 3;
    const room = size.width - 8 - (x + width + 5);
    pen.drawImage(this.portrait(species), x, y - height / 2, width, height);
    pen.font = `italic ${clamp(height * 0.52, 11, 18)}px Newsreader`;
    pen.fillStyle = css(lighter(colourOf(species), 0.6));
    const name = shortened(pen, speciesName(species), room);
    pen.fillText(name, x + width + 5, y + 1);
    const used = pen.measureText(name).width + 7;
    pen.font = "10.5px Inter";
    pen.fillStyle = notes[0].startsWith("†") ? "#f0a898" : "#8fb3c9";
    const fitting = notes.find((form) => used + pen.measureText(form).width <= room);
    if (fitting) pen.fillText(fitting, x + width + 5 + used, y + 1);
  }

  private portrait(species: TreeSpecies): HTMLCanvasElement {
    const { portraits } = this;
    const appearance = this.standings.appearanceOf(species);
    const canvas = portraits.get(species.id) ?? portraitOf(appearance, 60, 36, (own) => portraits.get(species.id) === own);
    repaint(canvas, appearance);
    // Inserting it again keeps the map in order of use.
    portraits.delete(species.id);
    portraits.set(species.id, canvas);
    if (portraits.size > MOST_PORTRAITS) portraits.delete(portraits.keys().next().value ?? 0);
    return canvas;
  }
}
