// What the genes make of a body, before any of it is painted. Everything here is continuous in the genes, so that a
// child looks like its parents. Lengths are in body lengths; the head is toward +x, and y grows downward.
import { clamp, mix, ramp, TAU } from "../../maths.ts";
import { between, polygon, sample, toward, wander, type Vec } from "../brush.ts";
import { blend, darker, hsl, lighter, pigment } from "../colour.ts";
import { express, type BodyPlan, type Genes } from "./expression.ts";

export interface Appearance {
  readonly genes: ArrayLike<number>;
  readonly hue: number;
  readonly saturation: number;
}

function colours({ hue, saturation }: Appearance, genes: Genes, fish: number) {
  const glow = ramp(0.78, 0.92, genes.luminance);
  const silver = ramp(0.5, 0.72, genes.luminance) * (1 - glow) * fish;
  const tone = mix(0.27, 0.62, ramp(0, 0.75, genes.luminance)) - glow * fish * 0.24;
  // Pure colours would glare, and greens most of all.
  const glare = ramp(0.55, 1, saturation) * (0.12 + 0.3 * ramp(0.18, 0.06, Math.abs(hue - 0.34)));
  const flank = blend(pigment(hue, saturation * (1 - glare), tone), [0.8, 0.88, 0.93], silver * 0.6);
  const accent = pigment(genes.accentHue, 0.95, 0.58);
  const countershade = ramp(1, 0.55, saturation) * ramp(0.15, 0.45, genes.luminance) * (1 - glow * 0.7);
  const back = pigment(hue + 0.015, clamp(saturation * 1.15) * (1 - glare * 0.7), tone * mix(0.85, 0.56, fish));
  const vivid = ramp(0.65, 0.95, saturation);
  const sheen = pigment(hue + Math.sin((genes.accentHue - hue) * TAU) * 0.13, 0.85, Math.min(0.78, tone + 0.2));
  const fleshy = blend(back, flank, 0.3);
  const showy = ramp(0.4, 0.75, genes.contrast) * ramp(0.35, 0.7, saturation) * ramp(0.02, 0.25, genes.finRays);
  return {
    back,
    flank,
    accent,
    // A vivid body is too bright to pale toward its belly, and turns to a neighbouring hue instead.
    belly: lighter(blend(flank, sheen, vivid * 0.75), countershade * mix(0.4, 0.88, fish)),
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
  readonly plan: BodyPlan;
  readonly colours: ReturnType<typeof colours>;
  /** From the nose to the root of the tail. */
  readonly trunk: number;
  /** Half the height of the deepest part. */
  readonly girth: number;
  private readonly spine: Vec[];

  constructor(appearance: Appearance) {
    const { genes, plan } = express(appearance.genes);
    this.genes = genes;
    this.plan = plan;
    this.colours = colours(appearance, genes, plan.fish);
    const swimmer = mix(0.95, 0.82, ramp(0, 0.4, genes.tailSpan));
    const mantle = mix(0.52, 0.68, plan.squid);
    const bell = mix(0.26, 0.6, genes.elongation) * mix(1.1, 0.95, genes.width);
    this.trunk = mix(mix(mix(swimmer, 0.62, plan.crab), mantle, plan.arms), bell, plan.dome);
    const depth = (0.075 + 0.24 * genes.width ** 1.3) * mix(1.4, 0.68, genes.elongation) * mix(1, 0.86, plan.whale);
    const softDepth = mix(mix(0.24, 0.34, genes.width), mix(0.12, 0.2, genes.width), plan.squid);
    this.girth = mix(this.trunk * mix(depth, softDepth, plan.arms), mix(0.22, 0.34, genes.width) * mix(1.05, 0.8, genes.elongation), plan.dome);
    const nose: Vec = [mix(0.5, this.trunk / 2, plan.crab), 0];
    this.spine = wander(nose, this.trunk, (t) => this.aft(t), SPINE_STEPS);
  }

  /** The direction toward the tail at `t`, which runs from 0 at the nose to 1 at the tail's root. */
  aft(t: number): number {
    return Math.PI - this.plan.curl * (t * t * 1.75 - 0.25) + this.plan.whale * (ramp(0.55, 1, t) * 0.22 - 0.04) - this.plan.seal * ramp(0.45, 0.1, t) * 0.2;
  }

  /** Half the body's height at `t`. */
  half(t: number): number {
    const { genes, plan } = this;
    const plump = mix(1, ramp(0.45, 0.85, genes.width) * (1 - genes.taper ** 4 * 0.7), plan.fish);
    const round = ramp(0.35, 0.05, genes.elongation) * plump;
    const widest = mix(mix(mix(0.48, 0.27, genes.taper), 0.46, Math.max(plan.arms, plan.seal, round)), 0.86, plan.dome);
    const fore = clamp(t / widest);
    const hind = clamp((t - widest) / (1 - widest));
    const snout = mix(0.46, 0.92, genes.headPoint ** mix(1.5, 0.5, genes.width));
    const head = (1 - (1 - fore) ** 2) ** mix(mix(snout, 1.05, plan.squid), mix(0.38, 0.85, genes.headPoint), plan.dome);
    const rump = mix(
      Math.cos((hind * Math.PI) / 2) ** 1.45,
      Math.sqrt(1 - hind * hind),
      Math.max(round * 0.85, plan.seal * 0.35, plan.crab),
    );
    const tailRoot = (0.016 + this.girth * 0.09) * ramp(0, 0.25, genes.tailSpan) * (1 + plan.curl * 0.4);
    const root = mix(tailRoot, this.girth * mix(0.62, 0.9, plan.dome), plan.soft);
    const waist = 1 - plan.arms * 0.24 * Math.exp(-(((t - 0.76) / 0.12) ** 2));
    const skirt = 1 + plan.dome * genes.tailFork * (0.5 * ramp(0.62, 1.1, t) - 0.14);
    const trunk = head * mix(root, this.girth, rump) * waist * skirt;
    const skull = this.girth * 0.33 * Math.sqrt(1 - (1 - clamp(t / 0.1)) ** 2) * (1 - 0.2 * ramp(0.1, 0.2, t));
    const brow = this.girth * 0.58 * Math.sqrt(1 - (1 - clamp((t - 0.03) / 0.115)) ** 2);
    const muzzle = this.girth * 0.27 * Math.sqrt(1 - (1 - clamp(t / 0.035)) ** 2);
    const sealHead = (brow ** 4 + muzzle ** 4) ** 0.25;
    const swimmer = mix(trunk, mix(sealHead, trunk, ramp(0.1, 0.5, t)), plan.seal);
    return mix(swimmer, mix(skull, trunk * 0.62, ramp(0.2, 0.5, t)), plan.turtle);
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
    const { soft, dome, squid, crab, turtle, whale, fish, jointed } = this.plan;
    return {
      /** Its pitch at rest: soft bodies hang from their heads. */
      pitch: -(soft ** 2) * mix(mix(0.95, 0.2, squid), 1.4, dome),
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
