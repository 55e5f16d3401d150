// What a seal has in place of a whale's face and flukes.
import { mix } from "../../maths.ts";
import { arc, line, oval, ribbon, toward, wander, type Brush } from "../brush.ts";
import { blend, css, darker, INK, lighter, WHITE } from "../colour.ts";
import type { Anatomy } from "./anatomy.ts";

/** Two webbed feet, held sole to sole. */
export function paintHindFlippers(brush: Brush, body: Anatomy): void {
  const { back, flank } = body.colours;
  const length = mix(0.15, 0.23, body.genes.tailSpan);
  for (const side of [-1, 1]) {
    const root = body.at(0.95, -side * 0.2);
    const angle = body.aft(1) + side * 0.27;
    const colour = darker(blend(back, flank, 0.4), side > 0 ? 0.4 : 0.15);
    const width = (t: number) => mix(0.02, 0.052, Math.min(1, t / 0.85)) * Math.sqrt(1 - Math.max(0, (t - 0.8) / 0.2) ** 2);
    const foot = ribbon(wander(root, length, (t) => angle + side * (t - 0.5) * 0.3), width);
    brush.fill(foot, css(colour));
    brush.within(foot, () => {
      for (const toe of [-1.5, -0.5, 0.5, 1.5])
        brush.stroke(line([toward(root, angle, length * 0.45), toward(root, angle + toe * 0.11, length)]), css(darker(colour, 0.5), 0.6), 0.003);
      brush.stroke(foot, css(lighter(colour, 0.4), 0.5), 0.006);
    });
  }
}

export function paintMuzzle(brush: Brush, body: Anatomy): void {
  const { belly, marking } = body.colours;
  const cheek = body.at(0.04, 0.2);
  brush.fill(oval(cheek, 0.034, 0.024), brush.radial(cheek, 0.036, [0.3, lighter(belly, 0.4), 0.9], [1, belly, 0]));
  brush.stroke(line(arc(body.at(0.008, 0.3), body.at(0.04, 0.95), body.at(0.085, 0.3))), css(darker(marking, 0.4), 0.85), 0.004);
  brush.fill(oval(body.at(0.011, -0.35), 0.013, 0.01, 0.6), css(INK));
  for (const droop of [0.1, 0.4, 0.7, 1]) {
    const root = toward(cheek, Math.PI / 2, droop * 0.012 - 0.006);
    const whisker = wander(root, 0.05 + body.genes.antennae * 0.12, (t) => Math.PI - droop * 0.9 - t * 0.45);
    brush.fill(ribbon(whisker, (t) => mix(0.0018, 0.0007, t)), css(WHITE, 0.9));
  }
}
