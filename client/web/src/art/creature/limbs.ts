// Arms, streamers, legs, pincers and feelers.
import { mix, ramp, seeded } from "../../maths.ts";
import { arc, between, line, oval, ribbon, sample, toward, wander, type Brush, type Vec } from "../brush.ts";
import { blend, css, darker, lighter } from "../colour.ts";
import type { Anatomy } from "./anatomy.ts";

/** The outer arms first, so that the inner ones lie over them. */
const ARM_SIDES = [-1, 1, -0.14, 0.43, -0.71, 0.71, -0.43, 0.14];

function arms(brush: Brush, body: Anatomy): void {
  const { genes, plan, colours } = body;
  const random = seeded(4);
  const muscle = 1 - plan.dome;
  ARM_SIDES.forEach((side, index) => {
    // Two of a squid's arms are far longer than the rest.
    const length = genes.tentacles ** 0.7 * random(0.66, 0.86) * mix(1, index === 2 || index === 3 ? 1.1 : 0.68, plan.squid);
    const phase = random(0, 6);
    const coil = Math.sign(side) * random(5, 8) * muscle * mix(1, 0.35, plan.squid);
    const spread = mix(mix(0.75, 0.25, genes.tailFork), 0.2, plan.squid);
    const angleAt = (t: number) =>
      body.aft(1) -
      side * mix(0.06, spread * (1 + Math.sin(t * 5.5 + 0.6) * 0.67), muscle) +
      Math.sin(t * mix(13, 6, muscle) + phase + genes.taper * 6) * mix(0.36, 0.22, muscle) -
      coil * t ** 4.5;
    const spine = wander(body.at(0.93, side * mix(0.36, 0.68, muscle)), length, angleAt, 48);
    const thickness = length * mix(0.036, 0.052, muscle);
    const widthAt = (t: number) => thickness * (1.04 - t) ** 0.9 * (1 + plan.dome * 0.55 * Math.sin(t * 70 + phase));
    const colour = blend(darker(colours.flank, index < 4 ? 0.28 : 0.04), lighter(colours.flank, 0.45), plan.dome);
    brush.fill(ribbon(spine, widthAt), css(colour, 1 - plan.dome * 0.6));
    brush.fill(
      ribbon(spine, (t) => widthAt(t) * 0.4),
      css(lighter(colour, 0.3), 0.4),
    );
    for (let step = 8; step < 46; step += 2) {
      const t = step / 48;
      const sucker = toward(spine[step], angleAt(t) + (Math.sign(side) * Math.PI) / 2, widthAt(t) * 0.75);
      brush.fill(oval(sucker, widthAt(t) * 0.4), css(lighter(colours.accent, 0.7), muscle * 0.9));
    }
  });
}

/** The frills round a jellyfish's mouth, which are what its jaw becomes. */
function frills(brush: Brush, body: Anatomy): void {
  const { genes, colours } = body;
  const length = 0.2 + genes.jaw * 0.55;
  const colour = lighter(blend(colours.flank, colours.accent, genes.contrast), 0.4);
  for (const side of [-0.3, 0.3, -0.1, 0.1]) {
    const root = body.at(0.85, side);
    const spine = wander(root, length * (1.1 - Math.abs(side)), (t) => Math.PI - side * 0.5 + Math.sin(t * 7 + side * 9) * 0.3, 60);
    const widthAt = (t: number) => (0.014 + genes.jaw * 0.03) * (1 - t * t) * (1 + 0.35 * Math.sin(t * 50 + side * 20));
    const outline = ribbon(spine, widthAt);
    brush.fill(outline, css(colour, 0.6));
    brush.stroke(outline, css(lighter(colour, 0.6), 0.6), 0.004);
  }
}

/** The fringe and threads below a bell. */
function streamers(brush: Brush, body: Anatomy): void {
  const pale = lighter(body.colours.flank, 0.6);
  const random = seeded(9);
  for (const side of sample(12, (u) => u * 1.86 - 0.93)) {
    const root = body.at(0.99, side);
    const phase = random(0, 6);
    const length = body.plan.dome * (0.08 + body.genes.tentacles * random(0.4, 0.95));
    const thread = wander(root, length, (t) => body.aft(1) + side * 0.12 + Math.sin(t * 9 + phase) * 0.25);
    brush.stroke(line(thread), brush.linear(root, thread[24], [0, pale, 0.75], [1, pale, 0.1]), 0.006);
    brush.fill(oval(root, body.girth * 0.1), css(pale, 0.5));
  }
}

function segment(brush: Brush, body: Anatomy, from: Vec, to: Vec, widths: [number, number], shade: number): void {
  const spine = arc(from, toward(between(from, to, 0.5), -Math.PI / 2, widths[0] * 0.8), to, 8);
  const widthAt = (t: number) => mix(widths[0], widths[1], t) * (0.8 + 0.35 * Math.sin(t * Math.PI));
  brush.fill(oval(from, widths[0] * 0.85), css(darker(body.colours.flank, shade + 0.15)));
  brush.fill(ribbon(spine, widthAt), css(darker(body.colours.flank, shade)));
  brush.fill(
    ribbon(spine, (t) => widthAt(t) * 0.35),
    css(lighter(body.colours.flank, 0.5), 0.35),
  );
}

/** A shrimp's legs hang in a row. As it turns crab, half of them swing round to each side. */
function legs(brush: Brush, body: Anatomy): void {
  const { crab } = body.plan;
  const length = Math.sqrt(body.genes.claws) * mix(0.13, 0.19, crab);
  const width = body.genes.claws * 0.021;
  for (const side of [-1, 1]) {
    for (let leg = 0; leg < 4; leg++) {
      const hip = body.at(
        mix(0.32 - side * (0.02 + leg * 0.04), 0.5 - side * (0.2 + leg * 0.075), crab),
        mix(0.8, 0.75 - leg * 0.2, crab),
      );
      const angle = Math.PI / 2 - side * mix(0.1 + leg * 0.17, 0.75 + leg * 0.33, crab) - (1 - crab) * 0.3;
      const knee = toward(hip, angle, length);
      const foot = toward(knee, angle + mix(0.7, side * 0.95, crab), length * 1.05);
      segment(brush, body, knee, foot, [width * 0.85, 0.002], 0.1);
      segment(brush, body, hip, knee, [width, width * 0.85], 0.2);
    }
  }
}

function pincer(brush: Brush, body: Anatomy, side: number): void {
  const { crab } = body.plan;
  const size = body.genes.claws ** 1.3;
  const shoulder = body.at(mix(0.16, 0.5 - side * 0.38, crab), mix(0.7, -0.4, crab));
  const reach = mix(0.75 + side * 0.2, -Math.PI / 2 + side * 1.0, crab);
  const elbow = toward(shoulder, reach, size * 0.17);
  const angle = reach - mix(0.7, side * 1.15, crab);
  const knuckle = toward(elbow, angle, size * 0.15);
  segment(brush, body, shoulder, elbow, [size * 0.03, size * 0.03], 0.15);
  for (const jaw of [-1, 1]) {
    const root = toward(knuckle, angle + jaw * 2.3, size * 0.045);
    const finger = wander(root, size * 0.19, (t) => angle + jaw * (0.6 - t * 1.35), 10);
    const paint = brush.linear(root, finger[10], [0.3, body.colours.flank], [1, lighter(body.colours.accent, 0.7)]);
    brush.fill(
      ribbon(finger, (t) => size * 0.036 * (1 - t * t)),
      paint,
    );
  }
  const palm = between(elbow, knuckle, 0.55);
  const shine = brush.radial(
    toward(palm, -2, size * 0.03),
    size * 0.11,
    [0, lighter(body.colours.flank, 0.3)],
    [1, body.colours.back],
  );
  brush.fill(oval(palm, size * 0.09, size * 0.066, angle), shine);
}

/** What antennae are on a fish or a turtle: whiskers that sweep back from its lips. */
function barbels(brush: Brush, body: Anatomy): void {
  for (const [start, share] of [
    [1.2, 1],
    [1.75, 0.7],
  ]) {
    const length = (0.12 + body.genes.antennae * 0.45) * share;
    const whisker = wander(body.at(0.04, 0.6), length, (t) => mix(start, 2.95, ramp(-0.1, 0.7, t)) - t ** 3 * 0.5);
    brush.fill(
      ribbon(whisker, (t) => mix(0.007, 0.0015, t)),
      css(lighter(body.colours.belly, 0.3), 0.9),
    );
  }
}

function antennae(brush: Brush, body: Anatomy): void {
  const length = body.genes.antennae * 1.1;
  const root = between(body.at(0.04, -0.5), body.at(0.5, -0.9), body.plan.crab);
  const pale = lighter(body.colours.flank, 0.4);
  for (const [start, bend, share] of [
    [-0.6, -2.8, 1],
    [-0.3, -2.8, 0.9],
    [0.1, 0.9, 0.3],
  ]) {
    const feeler = wander(
      root,
      length * share,
      (t) => start - body.plan.crab + bend * ramp(-0.05, 0.42, t) * body.genes.antennae * 1.05,
    );
    brush.fill(
      ribbon(feeler, (t) => mix(0.006, 0.002, t)),
      css(pale, 0.9),
    );
  }
}

/** All the limbs, which lie behind the trunk. */
export function paintLimbs(brush: Brush, body: Anatomy): void {
  const { genes, plan } = body;
  brush.faded(ramp(0, 0.3, plan.dome), () => streamers(brush, body));
  brush.faded(ramp(0.03, 0.2, genes.tentacles), () => arms(brush, body));
  brush.faded(plan.dome, () => frills(brush, body));
  brush.faded(ramp(0.03, 0.2, genes.claws), () => {
    legs(brush, body);
    for (const side of [-1, 1]) pincer(brush, body, side);
  });
  const feelers = ramp(0.02, 0.15, genes.antennae);
  brush.faded(feelers * plan.jointed, () => antennae(brush, body));
  brush.faded(feelers * (1 - plan.jointed - plan.seal), () => barbels(brush, body));
}
