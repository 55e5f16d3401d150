// The face, and the lights that some creatures carry.
import { mix, ramp, reversed } from "../../maths.ts";
import { arc, between, line, oval, polygon, ribbon, toward, type Brush, type Vec } from "../brush.ts";
import { blend, css, darker, INK, lighter, WHITE, type Rgb } from "../colour.ts";
import type { Anatomy } from "./anatomy.ts";
import { paintMuzzle } from "./seal.ts";

const GULLET: Rgb = [0.13, 0.02, 0.06];
const IVORY: Rgb = [0.98, 0.97, 0.9];

function eyeball(brush: Brush, body: Anatomy, centre: Vec, radius: number): void {
  const { accent, marking } = body.colours;
  const iris = blend(IVORY, accent, 0.3);
  const pupil = radius * mix(mix(0.85, 0.62, ramp(0.15, 0.45, body.genes.eye)), 0.95, body.plan.seal);
  brush.haze(centre, radius * 1.9, marking, 0.6);
  brush.fill(oval(centre, radius), brush.radial(centre, radius, [0.6, iris], [1, darker(iris, 0.45)]));
  brush.fill(oval(toward(centre, 0, radius * 0.06), pupil), css(INK));
  brush.fill(oval(toward(centre, -1.1, radius * 0.38), radius * 0.2), css(WHITE, 0.95));
}

function eyes(brush: Brush, body: Anatomy): void {
  const { genes, plan, colours } = body;
  const size = (0.005 + genes.eye * 0.036) * mix(0.8, 1.5, ramp(0.05, 0.35, body.girth)) * mix(1.15, 0.8, genes.bulk);
  const radius = size * ramp(0, 0.08, genes.eye) * mix(1, 1.2, plan.arms) * mix(1, 1.3, plan.squid);
  const gape = ramp(0.5, 1, genes.jaw) * ramp(0.1, 0.3, body.girth);
  const t = mix(0.075 + size * 1.3 + gape * 0.07, 0.26, plan.whale - plan.seal) - plan.turtle * 0.03;
  const side = mix(-0.22 - gape * 0.42, 0.14, plan.whale - plan.seal);
  // A second eye comes into view as the face turns toward us, in crabs and octopuses.
  const facing = Math.max(plan.crab, plan.arms - plan.squid);
  for (const which of [-1, 1]) {
    const onMantle = between(body.at(t, side), body.at(0.88, which * 0.6 * (1 - plan.squid)), plan.arms);
    const socket = between(onMantle, body.at(0.5 - which * 0.13, -0.85), plan.crab);
    const centre = toward(socket, -Math.PI / 2 + which * 0.2, plan.jointed * mix(0.035, 0.09, plan.crab));
    brush.faded(which > 0 ? 1 : ramp(0.5, 0.8, facing), () => {
      brush.stroke(line([socket, centre]), css(colours.flank), radius * plan.jointed * 0.9);
      eyeball(brush, body, centre, radius);
    });
  }
}

function teeth(brush: Brush, lip: Vec[], angle: number, length: number): void {
  lip.slice(0, -2).forEach((root, index) => {
    const size = length * (index % 2 ? 0.6 : 1) * (1 - (index / lip.length) * 0.6);
    brush.fill(
      ribbon([root, toward(root, angle, size)], (t) => Math.min(size * 0.4, 0.009) * (1 - t)),
      css(IVORY),
    );
  });
}

function mouth(brush: Brush, body: Anatomy): void {
  const { genes, plan, colours } = body;
  const gape = ramp(0.35, 1, genes.jaw) * (1 - plan.whale);
  const upturned = gape * ramp(0.1, 0.3, body.girth);
  const reach =
    mix(0.025 + genes.jaw * mix(0.15, 0.22, upturned), 0.24, plan.whale) + plan.turtle * 0.05 + plan.shark * 0.03;
  const corner = body.at(reach, 0.3);
  const upper = body.at(plan.shark * 0.07 + upturned * 0.035, mix(-0.1 - upturned * 0.8, 0.85, plan.shark));
  const lower = between(upper, body.at(0.012 + gape * 0.03 + plan.shark * 0.09, 1), ramp(0, 0.8, gape));
  const upperLip = arc(
    upper,
    toward(between(upper, corner, 0.55), -Math.PI / 2, 0.03 * plan.whale + upturned * 0.03),
    corner,
    10,
  );
  const lowerLip = arc(lower, toward(between(lower, corner, 0.5), Math.PI / 2, upturned * 0.07), corner, 10);
  brush.faded(ramp(0, 0.2, gape), () => {
    brush.fill(polygon([...upperLip, ...reversed(lowerLip)]), css(GULLET));
    const length = gape * (0.008 + body.girth * mix(0.1, 0.27, upturned));
    teeth(brush, upperLip, Math.PI / 2 - upturned * 0.2, length);
    teeth(brush, lowerLip, -Math.PI / 2 + upturned * 0.25, length);
    brush.stroke(line(lowerLip), css(lighter(colours.belly, 0.12)), 0.003 + upturned * 0.022);
  });
  brush.stroke(
    line(upperLip),
    css(blend(colours.marking, lighter(colours.flank, 0.12), upturned), 0.85),
    0.005 + upturned * 0.012,
  );
}

function gills(brush: Brush, body: Anatomy): void {
  const { plan, colours } = body;
  const slit = (t: number, from: number, to: number, bow: number) =>
    line(arc(body.at(t, from), body.at(t + bow, (from + to) / 2), body.at(t - bow * 0.3, to)));
  brush.faded(plan.fish * (1 - plan.shark) * (1 - plan.whale) * ramp(0.36, 0.2, body.girth), () => {
    brush.stroke(slit(0.21, -0.55, 0.85, 0.08), css(colours.marking, 0.45), 0.005);
    brush.stroke(slit(0.2, -0.5, 0.8, 0.08), css(WHITE, 0.3), 0.005);
  });
  for (let index = 0; index < 5; index++) {
    brush.stroke(
      slit(0.225 + index * 0.017, -0.3 + index * 0.03, 0.32, 0.014),
      css(colours.marking, plan.shark * 0.75),
      0.004,
    );
  }
}

function lureStalk(body: Anatomy): Vec[] {
  const root = body.at(0.2, -0.95);
  const length = body.genes.lure;
  return arc(root, toward(root, -1.15, length * 0.36), toward(root, -0.2, length * 0.32));
}

export function paintHead(brush: Brush, body: Anatomy): void {
  const { genes, plan, colours } = body;
  gills(brush, body);
  brush.faded(1 - plan.soft - plan.crab - plan.seal, () => mouth(brush, body));
  brush.faded(plan.seal, () => paintMuzzle(brush, body));
  eyes(brush, body);
  brush.faded(ramp(0.05, 0.25, genes.lure), () => {
    const stalk = lureStalk(body);
    brush.fill(
      ribbon(stalk, (t) => mix(0.011, 0.004, t)),
      css(lighter(colours.flank, 0.2)),
    );
    brush.fill(oval(stalk[stalk.length - 1], genes.lure * 0.03), css(lighter(colours.lamp, 0.75)));
  });
}

/** What shines by itself: a lure, rows of lamps along the belly, the heart of a bell. */
export function paintLights(brush: Brush, body: Anatomy): void {
  const { lamp, glow } = body.colours;
  const light = (centre: Vec, radius: number, alpha: number) => {
    if (alpha < 0.01) return;
    brush.haze(centre, radius * 5, lamp, alpha * 0.65);
    brush.haze(centre, radius * 1.7, lighter(lamp, 0.8), alpha);
  };
  light(lureStalk(body)[12], body.genes.lure * 0.045, ramp(0.05, 0.4, body.genes.lure));
  const lamps = glow * (1 - body.plan.dome);
  for (let t = 0.16; t < 0.95; t += 0.085) {
    light(body.at(t, 0.68), 0.014, lamps);
    light(body.at(t + 0.04, 0.2), 0.008, lamps * 0.8);
  }
  brush.haze(body.at(0.55), body.girth * 1.45, lamp, glow * mix(0.6, 0.35, body.plan.glass));
  for (let side = -0.9; side < 1; side += 0.225) light(body.at(0.98, side), 0.011, glow * body.plan.dome);
}
