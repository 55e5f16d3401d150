// The curves of the food web, from what is eaten to what eats it.
import type { Point } from "../../maths.ts";
import { fill } from "../dom.ts";
import { shape } from "../svg.ts";
import type { Key, Link } from "./web.ts";

/** With nothing singled out, more strands than these to a hunter would be a tangle. */
const CHIEF_PREY = 3;

export class Strands {
  readonly root = shape("svg", { class: "strands", "aria-hidden": "true" });

  /** Draws all the links of `subject`, or without one each hunter's chief prey. `ends` holds what each is tied to. */
  draw(links: readonly Link[], ends: (key: Key) => Element | undefined, subject: Key | undefined): void {
    const hunts = links.filter(({ eaten }) => typeof eaten === "number");
    const shown =
      subject === undefined
        ? hunts.filter((link) => hunts.filter(({ eater }) => eater === link.eater).indexOf(link) < CHIEF_PREY)
        : links.filter(({ eater, eaten }) => eater === subject || eaten === subject);
    const corner = this.root.getBoundingClientRect();
    const paths = shown.map(({ eater, eaten, share }) => {
      const [mouth, meal] = [eater, eaten].map((key) => ends(key)?.getBoundingClientRect());
      if (!mouth || !meal || eater === eaten) return undefined;
      const at = (end: DOMRect, y: number): Point => ({ x: end.x + end.width / 2 - corner.x, y: y - corner.y });
      // One that eats its neighbour reaches it by an arch.
      const above = meal.top >= mouth.bottom;
      const [from, to] = [at(meal, meal.top + 6), at(mouth, above ? mouth.bottom : mouth.top + 6)];
      const bend = above ? (from.y - to.y) / 2 : 36;
      const d = `M${from.x} ${from.y}C${from.x} ${from.y - bend} ${to.x} ${to.y + (above ? bend : -bend)} ${to.x} ${to.y}`;
      return shape(
        "g",
        { class: subject === undefined ? "" : eater === subject ? "eats" : "eaten" },
        shape("path", { d, "stroke-width": (1 + share * 5).toFixed(1) }),
        shape("circle", { cx: String(from.x), cy: String(from.y), r: "3" }),
      );
    });
    fill(this.root, ...paths);
  }
}
