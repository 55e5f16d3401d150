// Which genes show. A body that was a little of everything would be no animal at all, so one body plan prevails, and
// the genes of the others show as ornaments on it. The changes from plan to plan are steep, but never sudden.
import { mix, ramp } from "../../maths.ts";
import { GENES } from "../../stream/genes.ts";

export type Genes = Record<(typeof GENES)[number], number>;

const beyond = (threshold: number, gene: number) => ramp(threshold - 0.02, threshold + 0.02, gene);

/** Leaves a gene alone from twice the floor upward. */
const atLeast = (floor: number, gene: number) => (gene >= floor * 2 ? gene : floor + (gene * gene) / (floor * 4));

/** How far the body has gone toward each plan and ornament, in [0, 1]. */
function bodyPlan(genes: Genes) {
  const dome = beyond(0.72, genes.bell);
  const arms = beyond(0.42, genes.tentacles) * (1 - dome);
  const squid = arms * Math.max(1 - beyond(0.72, genes.tentacles), beyond(0.4, genes.elongation));
  const soft = dome + arms;
  const jointed = beyond(0.3, genes.claws) * (1 - soft);
  const crab = jointed * beyond(0.55, genes.claws) * (1 - beyond(0.38, genes.elongation));
  const turtle = beyond(0.62, genes.shell) * (1 - soft - jointed);
  const fish = 1 - soft - jointed - turtle;
  const whale = ramp(0.42, 0.58, genes.fluke) * fish;
  const seal = whale * beyond(0.2, genes.antennae) * (1 - beyond(0.2, genes.dorsalHeight));
  const glass = ramp(0.2, 0.5, genes.bell) * (1 - dome) * (1 - turtle) * (1 - whale);
  const shark = ramp(0.25, 0.08, genes.finRays) * ramp(0.4, 0.7, genes.headPoint) * (fish - whale) * (1 - glass);
  return {
    dome,
    arms,
    squid,
    soft,
    jointed,
    crab,
    /** A shrimp's back. */
    curl: (jointed - crab) * mix(0.55, 1, ramp(0.2, 0.6, genes.elongation)),
    turtle,
    fish,
    whale,
    /** A whale with whiskers, and no fin on its back. */
    seal,
    shark,
    /** A bell too slight for a dome makes the body clear, and its fins veils. */
    glass,
    /** Tentacles too slight for arms trail from the fins. */
    threads: ramp(0.14, 0.34, genes.tentacles) * fish,
    /** What fins are on an octopus. */
    ears: ramp(0.12, 0.26, genes.pectoral) * (arms - squid),
    /** A shell too slight for a carapace is rows of bony plates. */
    scutes: ramp(0.2, 0.4, genes.shell) * fish,
  };
}

export type BodyPlan = ReturnType<typeof bodyPlan>;

/** The body plan, and the genes as they are drawn: it has all the parts that it needs, and none of another's. */
export function express(genome: ArrayLike<number>): { plan: BodyPlan; genes: Genes } {
  const genes = Object.fromEntries(GENES.map((name, index) => [name, genome[index]])) as Genes;
  const plan = bodyPlan(genes);
  const { dome, arms, soft, jointed, crab, turtle, fish, whale, seal, shark, glass } = plan;
  const bony = fish - whale - shark;
  const shrimp = jointed - crab;
  const veil = glass * fish;
  return {
    plan,
    genes: {
      ...genes,
      width: mix(atLeast(0.14 + (turtle + crab) * 0.3, genes.width), 0.14 + genes.width * 0.45, shrimp),
      elongation: mix(genes.elongation, genes.elongation * 0.3 + 0.2, turtle),
      jaw: genes.jaw * (fish + dome + turtle * 0.3 + jointed * 0.2),
      dorsalHeight: atLeast(bony * 0.24 + veil * 0.3, genes.dorsalHeight) * (fish - seal),
      dorsalLength: atLeast(veil * 0.36, genes.dorsalLength),
      tailSpan: atLeast(fish * 0.3 + veil * 0.3 + shrimp * 0.25, genes.tailSpan) * (1 - soft - crab - turtle * 0.8),
      pectoral: atLeast(fish * 0.2 + turtle * 0.6, genes.pectoral) * (fish + turtle),
      anal: atLeast(bony * 0.15 + veil * 0.42, genes.anal) * (fish + shrimp + turtle * 0.2),
      ventral: atLeast(veil * 0.25 + turtle * 0.4, genes.ventral) * (1 - soft - crab),
      eye: atLeast((1 - whale) * (1 - shark) * 0.28 + arms * 0.2 + 0.07, genes.eye) * (1 - dome),
      finRays: mix(genes.finRays, 1, veil * 0.6) * (1 - turtle),
      tentacles: atLeast(arms * 0.55 + dome * 0.25, genes.tentacles) * soft,
      claws: atLeast(0.2 + crab * 0.4, genes.claws) * jointed,
      shell: atLeast(jointed * 0.3, genes.shell) * (jointed + turtle + arms),
      antennae: atLeast(shrimp * 0.45, genes.antennae) * mix(beyond(0.2, genes.antennae), 1, jointed) * (1 - soft),
      spines: genes.spines * ramp(0.08, 0.16, genes.spines) * (1 - soft),
      lure: atLeast(0.55, genes.lure) * beyond(0.25, genes.lure) * (1 - dome) * (1 - arms),
    },
  };
}
