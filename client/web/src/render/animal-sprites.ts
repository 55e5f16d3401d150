// Turns animals and clusters into sprites, a batch for each species in each plane. This is the viewer's hot loop.
import { Anatomy } from "../art/creature/anatomy.ts";
import { contains, easing, fract, hash, mix, ramp, seeded, TAU } from "../maths.ts";
import { MOODS, SPECIES_SLOTS, type Animals, type Clusters, type Scene, type SpeciesLook } from "../stream/scene.ts";
import { Batch, SPRITE_FLOATS } from "./batch.ts";
import { cycleAt, type Viewport } from "./viewport.ts";

/**
 * The sea is flat, so its depth is feigned: each animal keeps to one of these planes, far to near, by its id.
 * `size` is against its true length, and `haze` is how much of its colour the water takes.
 */
export const PLANES = [
  { size: 0.9, haze: 0.52 },
  { size: 1.1, haze: 0.27 },
  { size: 1.35, haze: 0.03 },
] as const;
const PLANE_COUNT: (typeof PLANES)["length"] = 3; // a literal, so that a remainder needs no division
const PLANE_SIZES = Float32Array.from(PLANES, ({ size }) => size);
/** Species shorter than this many pixels are drawn as specks. */
export const SPECK_PIXELS = 7;
const LEAST_PIXELS = 2.6;
/** The most specks that stand for the members of clusters. */
const SPECK_BUDGET = 30000;
const NARROWEST_TURN = 0.22;
/** Units a tick. Added to the speed, so that a tail never quite stops. */
const IDLING_SPEED = 0.2;
/** Units a tick: the speed that a steady stroke suits. */
const USUAL_SPEED = 0.9;
/** Units: how far the largest animal is drawn from its centre. */
export const LONGEST_REACH = 300;

const moodLevels = (levels: Partial<Record<(typeof MOODS)[number], number>>) =>
  Float32Array.from(MOODS, (mood) => levels[mood] ?? 0);
const FEAR = moodLevels({ afraid: 1 });
const FURY = moodLevels({ chase: 0.22, frenzy: 1 });
const LOVE = moodLevels({ courting: 1 });
const EFFORT = moodLevels({
  calm: 1,
  feeding: 1.15,
  courting: 1.3,
  afraid: 1.5,
  patrol: 1,
  chase: 1.35,
  frenzy: 1.6,
  rest: 0.55,
});

/** Pairs of normally distributed offsets, with their far tails cut. */
const SCATTER_POINTS = 2048;
const SCATTER = (() => {
  const random = seeded(1);
  return Float32Array.from({ length: SCATTER_POINTS * 2 }, () => (random() + random() + random() - 1.5) * 2);
})();

/** The angle of climb or dive, within a few degrees, without the cost of an arc tangent. */
const slope = (vx: number, vy: number) => ((Math.PI / 2) * vy) / (Math.abs(vx) + Math.abs(vy) + 1e-4);

/** Strokes a tick, for an animal that makes so many `beats` for each length swum. */
const strokeRate = (speed: number, beats: number, length: number) => ((speed + IDLING_SPEED) * beats) / (length + 3);

/** What is remembered of each row of the animals' table, in groups of this many numbers. */
const FACING = 0;
const SIDE = 1;
const PITCH = 2;
const STROKE = 3;
const ALARM = 4;
const RAGE = 5;
const POSE_FLOATS = 6;

export class AnimalSprites {
  readonly batches = Array.from({ length: SPECIES_SLOTS * PLANE_COUNT }, () => new Batch());
  private readonly looks: (SpeciesLook | undefined)[] = [];
  private readonly restingPitch = new Float32Array(SPECIES_SLOTS);
  private readonly lean = new Float32Array(SPECIES_SLOTS);
  private readonly beats = new Float32Array(SPECIES_SLOTS);
  private readonly stature = new Float32Array(SPECIES_SLOTS);
  private readonly steadyPhase = new Float32Array(SPECIES_SLOTS);
  private owners = new Uint32Array(0);
  private poses = new Float32Array(0);

  /**
   * A stroke that follows an animal's speed depends on all that this page has seen of it. `steadyStrokes` depend on the
   * tick alone, so that the screens of a wall bend an animal on their seam alike.
   */
  constructor(private readonly steadyStrokes: boolean) {}

  prepare(scene: Scene, viewport: Viewport): void {
    for (const look of scene.species) {
      if (!look) continue;
      const { slot, length } = look;
      if (look !== this.looks[slot]) this.learn(look);
      this.steadyPhase[slot] = fract(scene.tick * strokeRate(USUAL_SPEED, this.beats[slot], length));
    }
    this.addClusters(scene.clusters, viewport, cycleAt(scene.tick));
    this.addAnimals(scene.animals, viewport, viewport.seconds * scene.speed * 60);
  }

  batchOf(slot: number, plane: number): Batch {
    return this.batches[slot * PLANE_COUNT + plane];
  }

  /** How many units long an adult is drawn in the nearest plane. */
  drawnLength(look: SpeciesLook): number {
    return look.length * this.stature[look.slot] * PLANES[2].size;
  }

  private learn(look: SpeciesLook): void {
    const body = new Anatomy(look);
    const { pitch, lean, beats } = body.gait;
    // At their true lengths, round fish would crowd out the slender schools, and giants would not awe.
    const roundness = ramp(0.12, 0.3, body.girth) * body.plan.fish;
    this.stature[look.slot] = mix(1.1, 0.72, roundness) * mix(1, 1.45, ramp(45, 110, look.length));
    this.looks[look.slot] = look;
    this.restingPitch[look.slot] = pitch;
    this.lean[look.slot] = lean;
    this.beats[look.slot] = beats;
  }

  private makeRoom(rows: number): void {
    if (rows <= this.owners.length) return;
    const { owners, poses } = this;
    this.owners = new Uint32Array(rows * 2);
    this.poses = new Float32Array(rows * 2 * POSE_FLOATS);
    this.owners.set(owners);
    this.poses.set(poses);
  }

  private addAnimals(animals: Animals, { view, pixel, seconds }: Viewport, ticks: number): void {
    this.makeRoom(animals.rows);
    const { rows, id, x, y, vx, vy, alpha, slot, length, tint, mood } = animals;
    const { owners, poses, restingPitch, lean, beats, stature, batches, steadyStrokes, steadyPhase } = this;
    const ease = easing(seconds, 0.09);
    const least = (LEAST_PIXELS * pixel) ** 2;
    const [halfWidth, halfHeight] = [view.width / 2, view.height / 2];
    const [centreX, centreY] = [view.x + halfWidth, view.y + halfHeight];
    // Each column is read once, since any store to a typed array would force another read. Which way a fish heads is
    // a coin's toss to the processor, so nothing branches on it.
    for (let row = 0; row < rows; row++) {
      const opacity = alpha[row];
      const placeX = x[row];
      const placeY = y[row];
      const units = length[row];
      const outside =
        Math.abs(placeX - centreX) > halfWidth + units * 2 || Math.abs(placeY - centreY) > halfHeight + units * 2;
      if (opacity === 0 || outside) continue;
      const owner = id[row];
      const species = slot[row];
      const feeling = mood[row];
      const across = vx[row];
      const down = vy[row];
      const speed = Math.sqrt(across * across + down * down);
      const pitch = restingPitch[species] + lean[species] * slope(across, down);
      const pose = row * POSE_FLOATS;
      if (owners[row] !== owner || poses[pose + SIDE] === 0) this.firstPose(row, owner, across, pitch);
      // A fish that swims straight up or down keeps its side until it clearly heads the other way.
      if (across * poses[pose + SIDE] < -0.12 * speed) poses[pose + SIDE] *= -1;
      const side = poses[pose + SIDE];
      const facing = (poses[pose + FACING] += (side - poses[pose + FACING]) * ease);
      const stroke = steadyStrokes
        ? hash(owner) + steadyPhase[species]
        : poses[pose + STROKE] + Math.min(0.25, ticks * strokeRate(speed, beats[species], units));

      const plane = owner % PLANE_COUNT;
      const size = units * stature[species] * PLANE_SIZES[plane];
      const batch = batches[species * PLANE_COUNT + plane];
      const at = batch.claim();
      const sprite = batch.data;
      sprite[at] = placeX;
      sprite[at + 1] = placeY;
      sprite[at + 2] = poses[pose + PITCH] += (pitch - poses[pose + PITCH]) * ease;
      sprite[at + 3] = Math.abs(facing) > NARROWEST_TURN ? facing : facing < 0 ? -NARROWEST_TURN : NARROWEST_TURN;
      sprite[at + 4] = Math.sqrt(size * size + least);
      sprite[at + 5] = poses[pose + STROKE] = stroke - Math.floor(stroke);
      sprite[at + 6] = opacity;
      sprite[at + 7] = (tint[row] - 128) * 0.002;
      sprite[at + 8] = EFFORT[feeling];
      sprite[at + 9] = poses[pose + ALARM] += (FEAR[feeling] - poses[pose + ALARM]) * ease + 1e-9;
      sprite[at + 10] = poses[pose + RAGE] += (FURY[feeling] - poses[pose + RAGE]) * ease + 1e-9;
      sprite[at + 11] = LOVE[feeling];
    }
  }

  private firstPose(row: number, owner: number, across: number, pitch: number): void {
    const { poses } = this;
    const pose = row * POSE_FLOATS;
    this.owners[row] = owner;
    poses[pose + FACING] = poses[pose + SIDE] = across < 0 ? -1 : 1;
    poses[pose + PITCH] = pitch;
    poses[pose + STROKE] = hash(owner);
    poses[pose + ALARM] = poses[pose + RAGE] = 0;
  }

  /** Each cluster becomes a cloud of its members, which mill slowly about its centre. */
  private addClusters(clusters: Clusters, { view, pixel }: Viewport, cycle: number): void {
    const { rows, id, x, y, vx, vy, alpha, slot, count, spreadX, spreadY } = clusters;
    let total = 1;
    for (let row = 0; row < rows; row++) total += count[row] * alpha[row];
    const share = Math.min(1, SPECK_BUDGET / total);
    for (let row = 0; row < rows; row++) {
      const look = this.looks[slot[row]];
      if (alpha[row] === 0 || !look || !contains(view, x[row], y[row], (spreadX[row] + spreadY[row]) * 3)) continue;
      const members = Math.max(Math.min(1, count[row]), count[row] * share);
      const luck = hash(id[row]);
      const start = Math.floor(luck * SCATTER_POINTS);
      const turn = TAU * cycle * (luck < 0.5 ? 9 : -9);
      const cosine = Math.cos(turn);
      const sine = Math.sin(turn);
      const pitch = this.restingPitch[look.slot] + this.lean[look.slot] * slope(vx[row], vy[row]);
      const size = Math.hypot(look.length * this.stature[look.slot] * PLANE_SIZES[1], LEAST_PIXELS * pixel);
      const batch = this.batchOf(look.slot, 1);
      let at = batch.claim(Math.ceil(members));
      const sprite = batch.data;
      for (let member = 0; member < members; member++, at += SPRITE_FLOATS) {
        const point = ((start + member) % SCATTER_POINTS) * 2;
        const u = SCATTER[point];
        const v = SCATTER[point + 1];
        const whirl = member & 1 ? sine : -sine;
        sprite[at] = x[row] + (u * cosine - v * whirl) * spreadX[row];
        sprite[at + 1] = y[row] + (u * whirl + v * cosine) * spreadY[row];
        sprite[at + 2] = pitch + u * 0.12;
        sprite[at + 3] = vx[row] < 0 ? -1 : 1;
        sprite[at + 4] = size;
        sprite[at + 5] = (cycle * 1200 + v + 3) % 1;
        sprite[at + 6] = alpha[row] * Math.min(1, members - member);
        sprite[at + 8] = 1;
        sprite[at + 7] = sprite[at + 9] = sprite[at + 10] = sprite[at + 11] = 0;
      }
    }
  }
}
