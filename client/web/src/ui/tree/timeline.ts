// The tree's geometry: a row for each species shown, and a window on time that pans and zooms.
import { clamp, easing, mix, reversed, type Point } from "../../maths.ts";
import type { TreeSpecies } from "../../net/answers.ts";

export interface Branch {
  readonly species: TreeSpecies;
  /** Where it belongs. */
  readonly row: number;
  /** Where it is drawn, on its way there. */
  shownRow: number;
}

export const AXIS_HEIGHT = 34;
const LEFT_MARGIN = 36;
const SHORTEST_SPAN = 60 * 20;
const TALLEST_ROW = 64;
const READABLE_ROW = 26;

/** Each species comes below its parent, the youngest child nearest, so that no first parent's link crosses a line. */
export function familyOrder(species: readonly TreeSpecies[]): TreeSpecies[] {
  const children = new Map<number | null, TreeSpecies[]>();
  for (const one of species) children.set(one.anchor, [...(children.get(one.anchor) ?? []), one]);
  const order: TreeSpecies[] = [];
  const pending = reversed(children.get(null) ?? []);
  for (let next = pending.pop(); next; next = pending.pop()) {
    order.push(next);
    pending.push(...(children.get(next.id) ?? []));
  }
  return order;
}

export class Timeline {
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
  private live = true;

  /** Where the window's last tick lies, which leaves room for the names of the living. */
  get right(): number {
    return this.size.width - clamp(this.size.width * 0.5, 0, 290);
  }

  get rowsInView(): number {
    return (this.size.height - AXIS_HEIGHT) / this.rowHeight;
  }

  xOf(tick: number): number {
    return mix(LEFT_MARGIN, this.right, (tick - this.from) / (this.to - this.from));
  }

  yOf(row: number): number {
    return AXIS_HEIGHT + (row - this.scroll + 0.5) * this.rowHeight;
  }

  branchAt(y: number): Branch | undefined {
    return [...this.branches.values()].find(({ row }) => Math.abs(this.yOf(row) - y) <= this.rowHeight / 2);
  }

  /** Takes a new set of species, holding still whichever of the old was nearest the middle. */
  replace(species: readonly TreeSpecies[]): void {
    const old = this.branches;
    const order = familyOrder(species);
    const offCentre = (id: number) => Math.abs((old.get(id)?.row ?? Infinity) - this.scroll - this.rowsInView / 2);
    const held = order.reduce((best, one, row) => (offCentre(one.id) < offCentre(order[best].id) ? row : best), 0);
    const shift = this.scroll > 0 ? held - (old.get(order[held]?.id)?.row ?? held) : 0;
    this.scroll += shift;
    this.branches = new Map(
      order.map((one, row) => [
        one.id,
        { species: one, row, shownRow: (old.get(one.id)?.shownRow ?? row - shift) + shift },
      ]),
    );
  }

  showAll(): void {
    this.live = true;
    [this.from, this.to] = [this.first, this.now];
    this.fitRows();
  }

  fitRows(): void {
    this.rowHeight = clamp((this.size.height - AXIS_HEIGHT) / (this.branches.size + 1), READABLE_ROW, TALLEST_ROW);
  }

  /** Brings a species' life into the window, with some time on either side. */
  frame({ born_tick: born, extinct_tick: extinct }: Pick<TreeSpecies, "born_tick" | "extinct_tick">): void {
    const margin = Math.max((extinct ?? this.now) - born, 60 * 1800);
    [this.from, this.to] = [Math.max(this.first, born - margin), Math.min(this.now, (extinct ?? this.now) + margin)];
    this.live = this.to === this.now;
  }

  centreOn(id: number): void {
    const row = this.branches.get(id)?.row;
    this.rowHeight = Math.max(this.rowHeight, READABLE_ROW * 1.4);
    if (row !== undefined) this.scroll = row + 0.5 - this.rowsInView / 2;
  }

  pan(dx: number, dy: number): void {
    const span = this.to - this.from;
    this.from = clamp(
      this.from - (dx / (this.right - LEFT_MARGIN)) * span,
      this.first,
      Math.max(this.first, this.now - span),
    );
    this.to = this.from + span;
    this.live = this.to >= this.now - 1;
    this.scroll -= dy / this.rowHeight;
  }

  zoom(factor: number, about: Point): void {
    const share = clamp((about.x - LEFT_MARGIN) / (this.right - LEFT_MARGIN));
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
