// Who is joined to whom, among the species that the tree shows, and in what order they stand.
import { reversed } from "../../maths.ts";
import type { TreeSpecies } from "../../net/answers.ts";

export interface Link {
  readonly id: number;
  /** `distant` stands for a line of ancestors that are not shown. */
  readonly kind: "first" | "second" | "distant";
}

export interface Relative {
  readonly species: TreeSpecies;
  /** To its ancestors among the others. */
  readonly links: readonly Link[];
}

function linksOf({ parent_a: first, parent_b: second, anchor }: TreeSpecies, shown: Set<number | null>): Link[] {
  const links: Link[] = [];
  if (first !== null && shown.has(first)) links.push({ id: first, kind: "first" });
  else if (anchor !== null && anchor !== second) links.push({ id: anchor, kind: "distant" });
  if (second !== null && shown.has(second)) links.push({ id: second, kind: "second" });
  return links;
}

/** Each species comes below its parent, the youngest child nearest, so that no first parent's link crosses a line. */
export function familyOrder(species: readonly TreeSpecies[]): Relative[] {
  const shown = new Set(species.map(({ id }) => id));
  const children = new Map<number | undefined, Relative[]>();
  for (const one of species) {
    const links = linksOf(one, shown);
    // In the whole tree, one whose first parent is not shown stays a root, rather than join its second's family.
    const above = links.find(({ id, kind }) => kind !== "second" || id === one.anchor)?.id;
    children.set(above, [...(children.get(above) ?? []), { species: one, links }]);
  }
  const order: Relative[] = [];
  const pending = reversed(children.get(undefined) ?? []);
  for (let next = pending.pop(); next; next = pending.pop()) {
    order.push(next);
    pending.push(...(children.get(next.species.id) ?? []));
  }
  return order;
}
