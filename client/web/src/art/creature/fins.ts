import { mix, ramp, reversed } from "../../maths.ts";
import { arc, between, line, oval, polygon, ribbon, sample, toward, wander, type Brush, type Vec } from "../brush.ts";
import { blend, css, darker, lighter, type Rgb } from "../colour.ts";
import type { Anatomy } from "./anatomy.ts";
import { paintHindFlippers } from "./seal.ts";

/** A membrane from `roots` to `tips`, with a ray for each pair. Its first and last edges bow out through `bows`. */
function membrane(brush: Brush, body: Anatomy, roots: Vec[], tips: Vec[], bows: [Vec, Vec]): void {
  const { finRays } = body.genes;
  const { fin, back } = body.colours;
  const last = roots.length - 1;
  const middle = last >> 1;
  const outline = polygon([
    ...arc(roots[0], bows[0], tips[0]),
    ...tips,
    ...arc(tips[last], bows[1], roots[last]),
    ...reversed(roots),
  ]);
  const clear = finRays * 0.42;
  brush.fill(
    outline,
    brush.linear(roots[middle], tips[middle], [0, blend(fin, back, 0.4), 1 - clear * 0.3], [1, fin, 1 - clear]),
  );
  brush.within(outline, () => {
    for (let ray = 1; ray < last; ray += 2) {
      brush.stroke(line([roots[ray], tips[ray]]), css(darker(fin, 0.5), finRays * 0.5), 0.003);
    }
    brush.stroke(outline, css(lighter(fin, 0.45), 0.2 + finRays * 0.25), 0.007);
  });
}

/** A fin on the back (side -1) or the belly (side 1). A short one is a sickle, and a long one an even sail. */
function medianFin(brush: Brush, body: Anatomy, side: number, from: number, to: number, height: number): void {
  if (height < 0.004) return;
  const sail = ramp(0.22, 0.55, to - from);
  const angleAt = (u: number) => body.aft(mix(from, to, u)) - side * mix(0.98, 0.55, u);
  const heightAt = (u: number) =>
    height * mix(0.16 + 0.84 * (1 - u) ** 2.4, 0.42 + 0.5 * Math.sin(Math.PI * u ** 1.3), sail);
  const roots = sample(26, (u) => body.at(mix(from, to, u), side * 0.9));
  const tips = roots.map((root, index) => toward(root, angleAt(index / 26), heightAt(index / 26)));
  const bow = toward(roots[0], angleAt(0) - side * 0.3, heightAt(0) * 0.7);
  membrane(brush, body, roots, tips, [bow, between(roots[26], tips[26], 0.5)]);
  thread(brush, body, tips[0], angleAt(0), body.plan.threads * ramp(0.03, 0.06, height) * 0.42);
}

function tailFin(brush: Brush, body: Anatomy): void {
  const { tailSpan, tailFork } = body.genes;
  const { shark, whale, glass, threads } = body.plan;
  const presence = ramp(0.02, 0.3, tailSpan) * (1 - body.plan.seal);
  if (presence === 0) return;
  const span = presence * (0.04 + tailSpan * 0.13 + body.girth * 0.14) * mix(1, 0.8, whale);
  const length = presence * mix(0.2, 0.165, tailFork ** 4) * (1 + glass * 0.55);
  const aft = body.aft(1);
  const point = (behind: number, aside: number) => toward(toward(body.at(1), aft, behind), aft + Math.PI / 2, aside);
  const lobe = (side: number) => 1 + shark * (side > 0 ? 0.2 : -0.3) * Math.abs(side);
  const tip = (side: number) => {
    const forked = mix(1 - 0.36 * side * side, 0.26 + 0.78 * Math.abs(side) ** 1.5, ramp(0.05, 0.85, tailFork));
    const fluked = 0.52 + 0.22 * ramp(0, 0.3, Math.abs(side)) + 0.2 * side ** 6;
    return point(length * mix(forked, fluked, whale) * lobe(side), side * span * lobe(side));
  };
  const bow = (side: number) => point(length * mix(0.28, 0.1, whale), side * span * 0.72 * lobe(side));
  const roots = sample(32, (u) => body.at(0.97, (1 - u * 2) * 0.95));
  membrane(
    brush,
    body,
    roots,
    sample(32, (u) => tip(u * 2 - 1)),
    [bow(-1), bow(1)],
  );
  for (const side of [-1, 1]) thread(brush, body, tip(side * 0.96), aft + side * 0.3, threads * 0.3);
}

/** A ray that has outgrown its fin, and streams behind. */
function thread(brush: Brush, body: Anatomy, root: Vec, angle: number, length: number): void {
  if (length < 0.01) return;
  const colour = lighter(body.colours.fin, 0.35);
  const spine = wander(root, length, (t) => mix(angle, Math.PI, ramp(0, 0.6, t)) + Math.sin(t * 7) * 0.3 * t);
  brush.fill(
    ribbon(spine, (t) => mix(0.008, 0.0015, t)),
    brush.linear(root, spine[spine.length - 1], [0, colour, 0.9], [1, lighter(colour, 0.5), 0.6]),
  );
}

/** The pair of fins at the tip of a squid's mantle. */
function mantleFins(brush: Brush, body: Anatomy): void {
  const reach = mix(0.4, 0.66, body.genes.dorsalLength);
  for (const side of [-1, 1]) {
    const roots = sample(26, (u) => body.at(u * reach, side * 0.8));
    const span = (u: number) => body.plan.squid * 0.13 * Math.sin(Math.PI * u ** 1.2) ** 1.1;
    const tips = sample(26, (u) => body.offset(u * reach, side * (body.half(u * reach) * 0.8 + span(u))));
    membrane(brush, body, roots, tips, [roots[0], roots[26]]);
  }
}

/** A paired fin: a fan where it has rays, and a swept flipper where it is fleshy. */
function pairedFin(brush: Brush, body: Anatomy, root: Vec, angle: number, length: number, colour: Rgb): void {
  if (length < 0.006) return;
  const { finRays } = body.genes;
  const { whale, turtle } = body.plan;
  const spine = wander(root, length, (t) => angle + (t - 0.5) * mix(0.45, 1.15, turtle));
  const blade = (t: number) =>
    mix(0.21 * (1 - t ** 1.6), 0.135 * Math.sin(Math.PI * (0.14 + t * 0.86)) ** 0.8, Math.max(whale, turtle));
  const fan = (t: number) => 0.25 * Math.sin(Math.PI * (0.04 + 0.96 * t ** 1.5)) ** 0.7;
  const outline = ribbon(spine, (t) => length * mix(blade(Math.min(t, 0.999)), fan(Math.min(t, 0.999)), finRays));
  const tip = spine[spine.length - 1];
  const tipColour = lighter(colour, 0.1 + whale * 0.55);
  const opacity = 1 - finRays * 0.5;
  brush.fill(
    outline,
    brush.linear(root, tip, [0, colour, finRays * 0.6], [0.24, colour, opacity], [1, tipColour, opacity]),
  );
  brush.within(outline, () => {
    for (let ray = -3; ray <= 3; ray++) {
      const end = toward(root, angle + ray * 0.11, length);
      brush.stroke(line([root, end]), css(darker(colour, 0.55), finRays * 0.45), 0.0025);
    }
    brush.stroke(outline, brush.linear(root, tip, [0.1, colour, 0], [0.5, lighter(colour, 0.55), 0.55]), 0.007);
    for (const [index, point] of spine.entries()) {
      const scale = toward(point, angle + Math.PI / 2, Math.sin(index * 2.4) * length * 0.09);
      if (index > 3) brush.haze(scale, length * 0.07, darker(colour, 0.7), turtle * 0.9);
    }
  });
}

const flipperLength = ({ genes, plan }: Anatomy) =>
  ramp(0, 0.15, genes.pectoral) *
  (0.05 + genes.pectoral * mix(0.23, 0.42, plan.turtle) + genes.width * 0.03 + plan.whale * 0.04);

const flipperAngle = ({ genes }: Anatomy) => Math.PI - mix(0.72, 0.3, genes.finRays);

/** Every fin that the body partly hides. */
export function paintFarFins(brush: Brush, body: Anatomy): void {
  const { genes, plan, colours } = body;
  brush.faded(plan.squid, () => mantleFins(brush, body));
  for (const side of [-1, 1]) {
    const ear = oval(body.at(0.3, side * (0.8 + plan.ears * 0.45)), plan.ears * 0.095, plan.ears * 0.055, side * 1.1);
    brush.fill(ear, css(blend(colours.flank, colours.fin, 0.5)));
    brush.stroke(ear, css(lighter(colours.fin, 0.45), 0.5), plan.ears * 0.007);
  }
  const far = darker(blend(colours.fin, colours.back, 0.5), 0.3);
  pairedFin(
    brush,
    body,
    body.at(0.27, 0.6),
    flipperAngle(body) - 0.3,
    flipperLength(body) * (1 - genes.finRays) * 0.75,
    far,
  );
  const pelvis = mix(0.46, 0.82, Math.max(plan.turtle, plan.shark * 0.5));
  const pelvicLength = genes.ventral * mix(0.27, 0.36, plan.turtle) * (1 - plan.jointed * 0.6);
  pairedFin(brush, body, body.at(pelvis, 0.8), body.aft(pelvis) - 0.6, pelvicLength, colours.fin);

  const dorsalLength = 0.14 + genes.dorsalLength * 0.6;
  const dorsalStart =
    mix(0.35, 0.17, genes.dorsalLength) + (plan.whale * 0.28 + genes.width * 0.16) * (1 - genes.dorsalLength) ** 3;
  medianFin(
    brush,
    body,
    -1,
    dorsalStart,
    dorsalStart + dorsalLength,
    genes.dorsalHeight ** 0.8 * (0.19 + genes.dorsalLength * 0.12),
  );
  medianFin(
    brush,
    body,
    -1,
    0.74,
    0.83,
    genes.dorsalHeight * 0.05 * ramp(0.55, 0.8, genes.elongation) * plan.fish * (2.5 - genes.dorsalHeight * 1.7),
  );
  const analHeight = genes.anal * 0.2 * (1 - plan.jointed * 0.7);
  medianFin(brush, body, 1, mix(0.76, 0.42, ramp(0.3, 0.8, genes.anal)), 0.88, analHeight * mix(1.3, 0.7, genes.anal));
  for (let finlet = 0.7; finlet < 0.93; finlet += 0.05) {
    const height = 0.028 * ramp(0.86, 0.98, genes.tailFork);
    for (const side of [-1, 1]) medianFin(brush, body, side, finlet, finlet + 0.035, height);
  }
  tailFin(brush, body);
  brush.faded(plan.seal, () => paintHindFlippers(brush, body));
}

/** The flipper on the viewer's side, which is painted apart so that it can row. */
export function paintNearFlipper(brush: Brush, body: Anatomy): void {
  pairedFin(brush, body, body.shoulder, flipperAngle(body), flipperLength(body), body.colours.fin);
}
