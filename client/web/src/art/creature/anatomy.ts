// What the genes make of a body, before any of it is painted. Everything here is continuous in the genes, so that a
// hybrid lies between its parents. Lengths are in body lengths; the head is toward +x, and y grows downward.
import { clamp, mix, ramp } from "../../maths.ts";
import { GENES } from "../../stream/genes.ts";
import { between, polygon, sample, toward, wander, type Vec } from "../brush.ts";
import { blend, darker, hsl, lighter, pigment } from "../colour.ts";

export type Genes = Record<(typeof GENES)[number], number>;

export interface Appearance {
  readonly genes: ArrayLike<number>;
  readonly hue: number;
  readonly saturation: number;
}

/** How far the body has gone toward each plan that is not a fish's, in [0, 1]. */
function bodyPlan(genes: Genes) {
  // A body with fins stays partly a fish's, and trails its arms.
  const finned = 1 - 0.62 * ramp(0.1, 0.6, Math.max(genes.dorsalHeight, genes.tailSpan));
  const arms = ramp(0.1, 0.8, genes.tentacles) * finned;
  const dome = ramp(0.15, 0.9, genes.bell) * mix(finned, 1, 0.4);
  const soft = Math.max(arms, dome);
  const jointed = ramp(0.08, 0.42, genes.claws) * (1 - soft);
  const crab = ramp(0.4, 0.95, genes.claws) * ramp(0.65, 0.15, genes.elongation) * (1 - soft);
  const turtle = ramp(0.4, 0.95, genes.shell) * (1 - jointed) * (1 - soft);
  const curl = jointed * (1 - crab) * ramp(0.2, 0.6, genes.elongation);
  const whale = ramp(0.15, 0.9, genes.fluke);
  const fish = (1 - soft) * (1 - jointed) * (1 - turtle);
  const shark = ramp(0.35, 0.03, genes.finRays) * ramp(0.3, 0.8, genes.headPoint) * (1 - whale) * fish;
  return { arms, dome, soft, jointed, crab, turtle, curl, whale, fish, shark };
}

function colours({ hue, saturation }: Appearance, genes: Genes, fish: number) {
  const glow = ramp(0.78, 0.92, genes.luminance);
  const silver = ramp(0.5, 0.72, genes.luminance) * (1 - glow) * fish;
  const tone = mix(0.27, 0.62, ramp(0, 0.75, genes.luminance)) - glow * fish * 0.24;
  const flank = blend(pigment(hue, saturation, tone), [0.8, 0.88, 0.93], silver * 0.6);
  const accent = pigment(genes.accentHue, 0.95, 0.58);
  const countershade = ramp(1, 0.55, saturation) * ramp(0.15, 0.45, genes.luminance) * (1 - glow * 0.7);
  const back = pigment(hue + 0.015, clamp(saturation * 1.15), tone * mix(0.85, 0.56, fish));
  const fleshy = blend(back, flank, 0.3);
  const showy = ramp(0.4, 0.75, genes.contrast) * ramp(0.35, 0.7, saturation) * ramp(0.02, 0.25, genes.finRays);
  return {
    back,
    flank,
    accent,
    belly: lighter(flank, countershade * mix(0.4, 0.88, fish)),
    marking: blend(darker(back, 0.55), accent, 0.1),
    fin: blend(blend(fleshy, flank, genes.finRays * 0.7), accent, showy),
    lamp: hsl(genes.accentHue, 1, 0.66),
    glow,
    silver,
  };
}

const SPINE_STEPS = 48;

export class Anatomy {
  readonly genes: Genes;
  readonly plan: ReturnType<typeof bodyPlan>;
  readonly colours: ReturnType<typeof colours>;
  /** From the nose to the root of the tail. */
  readonly trunk: number;
  /** Half the height of the deepest part. */
  readonly girth: number;
  private readonly spine: Vec[];

  constructor(appearance: Appearance) {
    const genes = Object.fromEntries(GENES.map((name, index) => [name, appearance.genes[index]])) as Genes;
    const plan = bodyPlan(genes);
    this.genes = genes;
    this.plan = plan;
    this.colours = colours(appearance, genes, plan.fish);
    const swimmer = mix(0.95, 0.82, ramp(0, 0.4, genes.tailSpan));
    this.trunk = mix(mix(mix(swimmer, 0.62, plan.crab), 0.52, plan.arms), 0.38, plan.dome);
    const depth = (0.075 + 0.24 * genes.width ** 1.3) * mix(1.4, 0.68, genes.elongation) * mix(1, 0.86, plan.whale);
    this.girth = this.trunk * depth * mix(1, 2.2, plan.dome);
    const nose: Vec = [mix(0.5, this.trunk / 2, plan.crab), 0];
    this.spine = wander(nose, this.trunk, (t) => this.aft(t), SPINE_STEPS);
  }

  /** The direction toward the tail at `t`, which runs from 0 at the nose to 1 at the tail's root. */
  aft(t: number): number {
    return Math.PI - this.plan.curl * (t * t * 1.75 - 0.25) + this.plan.whale * (ramp(0.55, 1, t) * 0.22 - 0.04);
  }

  /** Half the body's height at `t`. */
  half(t: number): number {
    const { genes, plan } = this;
    const round = ramp(0.35, 0.05, genes.elongation) * (1 - genes.taper ** 4 * 0.7 * plan.fish);
    const widest = mix(mix(mix(0.48, 0.27, genes.taper), 0.46, Math.max(plan.arms, round)), 0.86, plan.dome);
    const fore = clamp(t / widest);
    const hind = clamp((t - widest) / (1 - widest));
    const head = (1 - (1 - fore) ** 2) ** mix(0.46, 0.92, genes.headPoint ** mix(1.5, 0.5, genes.width));
    const rump = mix(
      Math.cos((hind * Math.PI) / 2) ** 1.45,
      Math.sqrt(1 - hind * hind),
      Math.max(round * 0.85, plan.crab),
    );
    const tailRoot = (0.016 + this.girth * 0.09) * ramp(0, 0.25, genes.tailSpan) * (1 + plan.curl * 0.4);
    const root = mix(tailRoot, this.girth * mix(0.62, 0.9, plan.dome), plan.soft);
    const waist = 1 - plan.arms * (1 - plan.dome) * 0.24 * Math.exp(-(((t - 0.76) / 0.12) ** 2));
    const trunk = head * mix(root, this.girth, rump) * waist;
    const skull = this.girth * 0.33 * Math.sqrt(1 - (1 - clamp(t / 0.1)) ** 2) * (1 - 0.2 * ramp(0.1, 0.2, t));
    return mix(trunk, mix(skull, trunk * 0.62, ramp(0.2, 0.5, t)), plan.turtle);
  }

  /** A point of the body: `side` is -1 on the back and 1 on the belly. */
  at(t: number, side = 0): Vec {
    return this.offset(t, side * this.half(t));
  }

  /** The point that lies `below` the spine at `t`. */
  offset(t: number, below: number): Vec {
    const step = clamp(t) * SPINE_STEPS;
    const index = Math.min(SPINE_STEPS - 1, Math.floor(step));
    return toward(between(this.spine[index], this.spine[index + 1], step - index), this.aft(t) - Math.PI / 2, below);
  }

  /** Points along the body, at a side that may vary. */
  along(from: number, to: number, side: (t: number) => number): Vec[] {
    // Closer together at the ends, where the outline turns fastest.
    return sample(44, (step) => mix(from, to, ramp(0, 1, step))).map((t) => this.at(t, side(t)));
  }

  /** The part of the body between two sides. */
  band(upper: (t: number) => number, lower: (t: number) => number): Path2D {
    return polygon([...this.along(0, 1, upper), ...this.along(1, 0, lower)]);
  }

  get shoulder(): Vec {
    return this.at(mix(0.29, 0.34, Math.max(this.plan.turtle, this.plan.whale)), mix(0.55, 0.25, this.genes.finRays));
  }

  /** How it holds itself and moves. */
  get gait() {
    const { soft, dome, crab, turtle, whale, fish, jointed } = this.plan;
    return {
      /** Its pitch at rest: soft bodies hang from their heads. */
      pitch: -(soft ** 2) * mix(0.95, 1.4, dome),
      /** How much of a climb or dive it leans into. */
      lean: mix(
        mix(0.78, 0.4, Math.max(whale, turtle, jointed, ramp(0.1, 0.3, this.girth))),
        0.18,
        Math.max(soft, crab),
      ),
      sweep: fish * (1 - whale),
      undulation: mix(0.1, 0.17, whale) * (1 - turtle * 0.85) * (1 - crab * 0.7) * (1 - soft * 0.6),
      pulse: soft * 0.11,
      flipper: 0.14 + turtle * 0.36,
      /** Beats of the tail or bell for each body length swum. */
      beats: mix(0.62, 0.3, Math.max(soft, turtle)),
    };
  }
}
