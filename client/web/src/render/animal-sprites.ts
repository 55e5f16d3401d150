// Turns animals and clusters into sprites, a batch for each species in each plane. This is the viewer's hot loop.
import { Anatomy } from "../art/creature/anatomy.ts";
import { contains, easing, fract, hash, mix, ramp } from "../maths.ts";
import { bedAt, MOODS, SPECIES_SLOTS, type Animals, type Clusters, type Land, type Scene, type SpeciesLook } from "../stream/scene.ts";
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
/** Ticks for which an animal's flank still flashes after a turn. */
const FLASH_TICKS = 12;
/** Units. Longer animals are no part of a shoal's body. */
const LONGEST_IN_CROWD = 45;
/** Units: how far the largest animal is drawn from its centre. */
export const LONGEST_REACH = 300;

const moodLevels = (levels: Partial<Record<(typeof MOODS)[number], number>>) =>
  Float32Array.from(MOODS, (mood) => levels[mood] ?? 0);
const FEAR = moodLevels({ afraid: 1 });
const PASSION = moodLevels({ chase: 0.22, frenzy: 1, courting: -1 });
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

/** Points in a square from -1 to 1. Any run of them is evenly spread, as the fish of a shoal are. */
const SCATTER_POINTS = 2048;
const SCATTER = Float32Array.from(
  { length: SCATTER_POINTS * 2 },
  (_, at) => fract((at >> 1) * (at & 1 ? 0.569840291 : 0.754877666)) * 2 - 1,
);
/** From -1 to 1, to ruffle them. */
const JITTER = Float32Array.from({ length: SCATTER_POINTS * 2 }, (_, at) => hash(at) * 2 - 1);
/** Half the side of a box, for each standard deviation of what fills it. */
const BOX = Math.sqrt(3);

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
const COURSE_X = 6;
const COURSE_Y = 7;
const POSE_FLOATS = 8;

export class AnimalSprites {
  readonly batches = Array.from({ length: SPECIES_SLOTS * PLANE_COUNT }, () => new Batch());
  /** For each batch, how many of its first sprites stand for members of clusters. */
  readonly specks = new Map<Batch, number>();
  /** The clusters themselves, for crowd.glsl. */
  readonly boxes = new Batch();
  /** By slot. */
  readonly bodies: Anatomy[] = [];
  /** By slot: whether a crowd of them reads as one body, as small, slender fish do. */
  readonly formsBody: boolean[] = [];
  private readonly looks: (SpeciesLook | undefined)[] = [];
  private readonly restingPitch = new Float32Array(SPECIES_SLOTS);
  private readonly lean = new Float32Array(SPECIES_SLOTS);
  private readonly beats = new Float32Array(SPECIES_SLOTS);
  private readonly stature = new Float32Array(SPECIES_SLOTS);
  /** For one that walks, how far its middle is above its feet, in lengths. */
  private readonly stance = new Float32Array(SPECIES_SLOTS);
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
    for (const batch of this.batches) this.specks.set(batch, batch.count);
    this.addAnimals(scene.animals, scene.land, viewport, viewport.seconds * scene.speed * 60);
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
    this.formsBody[look.slot] = look.length <= LONGEST_IN_CROWD && body.plan.fish > 0.5 && roundness < 0.5;
    this.looks[look.slot] = look;
    this.bodies[look.slot] = body;
    this.stance[look.slot] = body.plan.crab > 0.5 ? body.girth + 0.12 : 0;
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

  private addAnimals(animals: Animals, land: Land | undefined, { view, pixel, seconds }: Viewport, ticks: number): void {
    this.makeRoom(animals.rows);
    const { rows, id, x, y, vx, vy, alpha, slot, length, tint, mood } = animals;
    const { owners, poses, restingPitch, lean, beats, stature, stance, batches, steadyStrokes, steadyPhase } = this;
    const ease = easing(seconds, 0.09);
    const settling = easing(Math.max(ticks, seconds * 60), FLASH_TICKS); // in a paused sea too, or the screens of a wall would differ
    const least = (LEAST_PIXELS * pixel) ** 2;
    const [centreX, centreY] = [view.x + view.width / 2, view.y + view.height / 2];
    // As far as crowd.glsl spreads an animal, or a shoal's body would fade at the screen's edge.
    const spread = 1.3 * Math.max(42, pixel * 9);
    const [halfWidth, halfHeight] = [view.width / 2 + spread, view.height / 2 + spread];
    // Each column is read once, since any store to a typed array would force another read. Which way a fish heads is
    // a coin's toss to the processor, so nothing branches on it.
    for (let row = 0; row < rows; row++) {
      const opacity = alpha[row];
      const placeX = x[row];
      let placeY = y[row];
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
      const pose = row * POSE_FLOATS;
      const plane = owner % PLANE_COUNT;
      const size = units * stature[species] * PLANE_SIZES[plane];
      let pitch = restingPitch[species] + lean[species] * slope(across, down);
      if (stance[species] > 0 && land) {
        const [left, right] = [bedAt(land, placeX - size / 2), bedAt(land, placeX + size / 2)];
        const standing = (left + right) / 2 - stance[species] * Math.hypot(size, right - left) + plane * 2;
        const grounded = ramp(size * 2, size, standing - placeY);
        placeY = mix(placeY, standing, grounded);
        pitch = mix(pitch, Math.atan2(right - left, size) * (poses[pose + SIDE] || 1), grounded);
      }
      if (owners[row] !== owner || poses[pose + SIDE] === 0) this.firstPose(row, owner, across, down, pitch);
      // A fish that swims straight up or down keeps its side until it clearly heads the other way.
      if (across * poses[pose + SIDE] < -0.12 * speed) poses[pose + SIDE] *= -1;
      const side = poses[pose + SIDE];
      const facing = (poses[pose + FACING] += (side - poses[pose + FACING]) * ease);
      const stroke = steadyStrokes
        ? hash(owner) + steadyPhase[species]
        : poses[pose + STROKE] + Math.min(0.25, ticks * strokeRate(speed, beats[species], units));
      // Its course lags behind its velocity, by more the harder it turns.
      const courseX = (poses[pose + COURSE_X] += (across - poses[pose + COURSE_X]) * settling);
      const courseY = (poses[pose + COURSE_Y] += (down - poses[pose + COURSE_Y]) * settling);
      const turn = (courseX * down - courseY * across) / (speed * speed + 0.3);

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
      sprite[at + 10] = poses[pose + RAGE] += (PASSION[feeling] - poses[pose + RAGE]) * ease + 1e-9;
      sprite[at + 11] = (turn * turn) / (turn * turn + 0.05);
    }
  }

  private firstPose(row: number, owner: number, across: number, down: number, pitch: number): void {
    const { poses } = this;
    const pose = row * POSE_FLOATS;
    this.owners[row] = owner;
    poses[pose + FACING] = poses[pose + SIDE] = across < 0 ? -1 : 1;
    poses[pose + PITCH] = pitch;
    poses[pose + COURSE_X] = across;
    poses[pose + COURSE_Y] = down;
    poses[pose + STROKE] = hash(owner);
    poses[pose + ALARM] = poses[pose + RAGE] = 0;
  }

  /** Each cluster becomes a box filled with its members, in all three planes as they will be when they arrive. */
  private addClusters(clusters: Clusters, { view, pixel }: Viewport, cycle: number): void {
    const { rows, id, x, y, vx, vy, alpha, slot, count, spreadX, spreadY } = clusters;
    const inView = (row: number) => alpha[row] > 0 && contains(view, x[row], y[row], (spreadX[row] + spreadY[row]) * 3 + 60);
    let total = 1;
    for (let row = 0; row < rows; row++) if (inView(row)) total += count[row] * alpha[row];
    const share = Math.min(1, SPECK_BUDGET / total);
    for (let row = 0; row < rows; row++) {
      const look = this.looks[slot[row]];
      if (!look || !inView(row)) continue;
      const [middleX, middleY, halfX, halfY] = [x[row], y[row], spreadX[row] * BOX, spreadY[row] * BOX];
      const [across, down, opacity] = [vx[row], vy[row], alpha[row]];
      if (this.formsBody[look.slot]) {
        const speed = Math.sqrt(across * across + down * down) + 0.05;
        const { glow } = this.bodies[look.slot].colours;
        this.boxes.put(middleX, middleY, across / speed, down / speed, halfX, halfY, count[row] * opacity, glow, 0, 0, 0, 0);
      }
      const members = Math.max(Math.min(1, count[row]), count[row] * share);
      const ruffle = (halfX + halfY) * (0.06 + 0.4 / Math.sqrt(members + 1));
      const start = Math.floor(hash(id[row]) * SCATTER_POINTS);
      const pitch = this.restingPitch[look.slot] + this.lean[look.slot] * slope(across, down);
      for (let plane = 0; plane < PLANE_COUNT; plane++) {
        const first = (plane + start) % PLANE_COUNT;
        const size = Math.sqrt((look.length * this.stature[look.slot] * PLANE_SIZES[plane]) ** 2 + (LEAST_PIXELS * pixel) ** 2);
        const batch = this.batchOf(look.slot, plane);
        let at = batch.claim(Math.max(0, Math.ceil((members - first) / PLANE_COUNT)));
        const sprite = batch.data;
        for (let member = first; member < members; member += PLANE_COUNT, at += SPRITE_FLOATS) {
          const point = ((start + member) % SCATTER_POINTS) * 2;
          const u = JITTER[point];
          const v = JITTER[point + 1];
          sprite[at] = middleX + SCATTER[point] * halfX + u * ruffle;
          sprite[at + 1] = middleY + SCATTER[point + 1] * halfY + v * ruffle;
          sprite[at + 2] = pitch + u * 0.16;
          sprite[at + 3] = across < v * 0.15 ? -1 : 1;
          sprite[at + 4] = size;
          sprite[at + 5] = fract(cycle * 1200 + v);
          sprite[at + 6] = opacity * Math.min(1, members - member);
          sprite[at + 8] = 1;
          sprite[at + 7] = sprite[at + 9] = sprite[at + 10] = sprite[at + 11] = 0;
        }
      }
    }
  }
}
