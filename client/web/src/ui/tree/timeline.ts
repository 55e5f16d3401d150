// The tree's geometry: a row for each species shown, and a window on time that pans and zooms.
import { clamp, easing, mix, type Point } from "../../maths.ts";
import type { Species } from "../../net/answers.ts";
import { MINUTE, SECOND } from "../durations.ts";
import type { Relative } from "./family.ts";

export interface Branch extends Relative {
  /** Where it belongs. */
  readonly row: number;
  /** Where it is drawn, on its way there. */
  shownRow: number;
}

type Life = Pick<Species, "born_tick" | "extinct_tick">;

// CSS pixels.
export const AXIS_HEIGHT = 30;
const TALLEST_ROW = 64;
const READABLE_ROW = 28;
const CHOSEN_ROW = 36;

const SHORTEST_SPAN = 20 * SECOND;
/** The least time shown on either side of a life. */
const LEAST_MARGIN = 30 * MINUTE;

export class Timeline {
  /** By id, from the top down. */
  branches = new Map<number, Branch>();
  size = { width: 1, height: 1 };
  /** The world's first and latest ticks. */
  first = 0;
  now = 0;
  from = 0;
  to = SHORTEST_SPAN;
  rowHeight = READABLE_ROW;
  /** The row at the top of the picture. */
  scroll = 0;
  /** Whether the window keeps up with the present. */
  live = true;

  /** Where the window's first tick lies. */
  get left(): number {
    return clamp(this.size.width * 0.04, 16, 36);
  }

  /** Where the window's last tick lies, which leaves room for the names of the living. */
  get right(): number {
    return this.size.width - clamp(this.size.width * 0.42, 175, 290);
  }

  get rowsInView(): number {
    return (this.size.height - AXIS_HEIGHT) / this.rowHeight;
  }

  xOf(tick: number): number {
    return mix(this.left, this.right, (tick - this.from) / (this.to - this.from));
  }

  yOf(row: number): number {
    return AXIS_HEIGHT + (row - this.scroll + 0.5) * this.rowHeight;
  }

  showsRow(row: number): boolean {
    return row + 0.5 > this.scroll && row + 0.5 < this.scroll + this.rowsInView;
  }

  showsLife({ born_tick: born, extinct_tick: extinct }: Life): boolean {
    return (this.live || born <= this.to) && (extinct ?? Infinity) >= this.from;
  }

  /** Whether a life goes on beyond a window on the past. */
  outlasts({ extinct_tick: extinct }: Life): boolean {
    return !this.live && (extinct ?? Infinity) > this.to;
  }

  branchAt(y: number): Branch | undefined {
    if (y < AXIS_HEIGHT) return undefined;
    return [...this.branches.values()].find(({ row }) => Math.abs(this.yOf(row) - y) <= this.rowHeight / 2);
  }

  /** Takes new rows, holding still the chosen one if it is in view, or else whichever was nearest the middle. */
  replace(order: readonly Relative[], chosen?: number): void {
    const old = this.branches;
    const oldRow = (row: number) => old.get(order[row]?.species.id)?.row ?? Infinity;
    const offCentre = (row: number) => Math.abs(oldRow(row) - this.scroll - this.rowsInView / 2);
    const chosenRow = order.findIndex(({ species }, row) => species.id === chosen && this.showsRow(oldRow(row)));
    const middleRow = order.reduce((best, _, row) => (offCentre(row) < offCentre(best) ? row : best), 0);
    const held = chosenRow >= 0 ? chosenRow : this.scroll > 0 ? middleRow : -1;
    const shift = Number.isFinite(oldRow(held)) ? held - oldRow(held) : 0;
    this.scroll += shift;
    this.branches = new Map(
      order.map((relative, row) => {
        const { id } = relative.species;
        return [id, { ...relative, row, shownRow: (old.get(id)?.shownRow ?? row - shift) + shift }];
      }),
    );
  }

  /** Shows the time from a tick to the present. */
  showSince(tick: number): void {
    [this.from, this.to] = [Math.max(this.first, tick), Math.max(this.now, tick + 1)];
    this.live = true;
  }

  /** Brings a life into the window, with some time on either side. */
  showLife({ born_tick: born, extinct_tick: extinct }: Life): void {
    const margin = Math.max((extinct ?? this.now) - born, LEAST_MARGIN);
    this.showSince(born - margin);
    this.live = (extinct ?? Infinity) + margin * 1.5 >= this.now;
    if (!this.live) this.to = (extinct ?? 0) + margin;
  }

  fitRows(): void {
    this.rowHeight = clamp((this.size.height - AXIS_HEIGHT) / (this.branches.size + 1), READABLE_ROW, TALLEST_ROW);
  }

  centreOn({ row }: Branch): void {
    this.rowHeight = Math.max(this.rowHeight, CHOSEN_ROW);
    this.scroll = row + 0.5 - this.rowsInView / 2;
  }

  /** Scrolls no further than it takes to show a row whole. */
  reveal({ row }: Branch): void {
    this.scroll = clamp(this.scroll, row + 1.5 - this.rowsInView, row - 0.5);
  }

  pan(dx: number, dy: number): void {
    const span = this.to - this.from;
    const from = this.from - (dx / (this.right - this.left)) * span;
    this.from = clamp(from, this.first, Math.max(this.first, this.now - span));
    this.to = this.from + span;
    this.live = this.to >= this.now - 1;
    this.scroll -= dy / this.rowHeight;
  }

  /** The point that a zoom with no pointer holds still: the end of the chosen life, where its name is written. */
  pivot(chosen?: Branch): Point {
    const middle = { x: this.live ? this.right : (this.left + this.right) / 2, y: this.size.height / 2 };
    if (!chosen || !this.showsLife(chosen.species) || !this.showsRow(chosen.row)) return middle;
    return { x: Math.min(this.right, this.xOf(chosen.species.extinct_tick ?? this.now)), y: this.yOf(chosen.row) };
  }

  zoom(factor: number, about: Point): void {
    const share = clamp((about.x - this.left) / (this.right - this.left));
    const span = clamp((this.to - this.from) / factor, SHORTEST_SPAN, Math.max(SHORTEST_SPAN, this.now - this.first));
    this.from = mix(this.from, this.to, share) - span * share;
    this.to = this.from + span;
    const allInView = (this.size.height - AXIS_HEIGHT) / (this.branches.size + 1);
    const rowHeight = clamp(this.rowHeight * Math.sqrt(factor), Math.min(allInView, READABLE_ROW), TALLEST_ROW);
    this.scroll += (about.y - AXIS_HEIGHT) * (1 / this.rowHeight - 1 / rowHeight);
    this.rowHeight = rowHeight;
    this.pan(0, 0);
  }

  advance(now: number, seconds: number): void {
    this.now = now;
    if (this.live) {
      if (this.from > this.first) this.from = Math.max(this.first, this.from + now - this.to);
      this.to = Math.max(now, this.from + 1);
    }
    this.scroll = clamp(this.scroll, 0, Math.max(0, this.branches.size + 0.6 - this.rowsInView));
    for (const branch of this.branches.values())
      branch.shownRow = mix(branch.shownRow, branch.row, easing(seconds, 0.15));
  }
}
