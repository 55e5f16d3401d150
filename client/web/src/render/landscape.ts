// The stream gives one line for the sea bed. This makes a landscape of it: hazy ridges behind, and ledges that step
// down in front. They are decoration, and only the first ledge, which is the line itself, stops an animal.
import { bedNamed, BEDS, type Bed } from "../art/beds.ts";
import { clamp, mix, noise, ramp } from "../maths.ts";
import { bedAt, PLACES, type Land } from "../stream/scene.ts";

/** In each outline. No GPU's widest texture is narrower. */
export const OUTLINE_POINTS = 2048;
/** Rows of ground.glsl's table for each outline. */
export const OUTLINE_ROWS = 3;

/** Far to near. `range` is how far behind the animals it lies, `rise` its height over the bed, `shade` its darkness. */
export const RIDGES = [
  { range: 3400, rise: 1500, shade: 0.16 },
  { range: 1200, rise: 620, shade: 0.25 },
  { range: 330, rise: 190, shade: 0.38 },
] as const;
/** Units below the bed, in the default sea. */
export const LEDGES = [0, 60, 190, 460, 950, 1750, 3000, 4800] as const;

const DEFAULT_HEIGHT = 11250;
/** Units: nothing that needs the sun grows farther below the bed. */
const SUNLIT_FACE = 1100;

function smoothed(line: Float32Array, reach: number): Float32Array {
  const steps = Math.max(1, Math.round(reach));
  const pass = (from: Float32Array) => {
    const at = (point: number) => from[clamp(point, 0, from.length - 1)];
    let sum = 0;
    for (let point = -steps - 1; point < steps; point++) sum += at(point);
    return from.map((_, point) => (sum += at(point + steps) - at(point - steps - 1)) / (2 * steps + 1));
  };
  return pass(pass(line));
}

/** About -1 to 1: rounded tops with sharp clefts between them, since y grows downward. */
function crags(at: number, seed: number): number {
  let sum = 0;
  for (let octave = 0; octave < 5; octave++) {
    sum += (0.4 - Math.abs(noise(at * 2.17 ** octave, seed + octave) * 2 - 1)) * 0.44 ** octave;
  }
  return sum * 1.3;
}

export class Landscape {
  /** Units between the points of an outline. */
  readonly step: number;
  /** Of its hills against those of the default sea. */
  readonly scale: number;
  readonly ridges: readonly Float32Array[];
  readonly ledges: readonly Float32Array[];
  private readonly seed: number;

  constructor(readonly land: Land) {
    this.step = land.width / (OUTLINE_POINTS - 1);
    this.scale = Math.min(1, (land.height / DEFAULT_HEIGHT) ** 0.7);
    this.seed = land.y.reduce((sum, y) => sum + y, 0) % 1000;
    const line = Float32Array.from({ length: OUTLINE_POINTS }, (_, point) => bedAt(land, point * this.step));
    const bed = smoothed(line, 8 / this.step);
    this.ridges = RIDGES.map(({ rise }, index) => this.ridge(bed, rise * this.scale, this.seed + 100 + index * 10));
    let above = bed;
    this.ledges = LEDGES.map((drop, index) =>
      index === 0 ? bed : (above = this.ledge(bed, above, drop * this.scale, this.seed + index * 10)),
    );
  }

  heightOn(outline: Float32Array, x: number): number {
    const at = clamp(x / this.step, 0, OUTLINE_POINTS - 1.001);
    return mix(outline[Math.floor(at)], outline[Math.floor(at) + 1], at % 1);
  }

  /** Its fall for each unit to the right. */
  slopeOn(outline: Float32Array, x: number, reach = 20): number {
    return (this.heightOn(outline, x + reach) - this.heightOn(outline, x - reach)) / (2 * reach);
  }

  bedAt(x: number, y: number): Bed {
    const { bed, width } = this.land;
    const inward = y - this.heightOn(this.ledges[0], x);
    // Borders wander as they go down the face.
    const across = x + (noise(y / 130, this.seed) - 0.5) * Math.min(inward * 3, 700) * this.scale;
    const kind = bedNamed(PLACES[bed[Math.round(clamp(across / width) * (bed.length - 1))]]);
    const sunlit = kind === BEDS.reef || kind === BEDS.kelp;
    return sunlit && inward > SUNLIT_FACE * this.scale ? BEDS.slope : kind;
  }

  /** How much of an outline is sand at `x`. It lies where the ground is level, in patches. */
  sandOn(outline: Float32Array, x: number): number {
    const y = this.heightOn(outline, x);
    const level = ramp(0.62, 0.22, Math.abs(this.slopeOn(outline, x, 70)));
    const inward = ramp(150, 600, (y - this.heightOn(this.ledges[0], x)) / this.scale);
    return ramp(-0.2, 0.2, this.bedAt(x, y).sand * 1.2 * level * (1 - inward) - 0.2 - noise((x + y * 1.5) / 380, this.seed) * 0.75);
  }

  /** What ground.glsl reads: for each ridge and then each ledge, three rows with four numbers to a point. */
  table(): Float32Array {
    const outlines = [...this.ridges, ...this.ledges];
    const table = new Float32Array(outlines.length * OUTLINE_ROWS * OUTLINE_POINTS * 4);
    outlines.forEach((outline, index) => {
      const next = index < RIDGES.length ? undefined : outlines[index + 1];
      const beds = Array.from(outline, (y, point) => this.bedAt(point * this.step, y));
      const column = (valueAt: (point: number) => number, blur: number) =>
        smoothed(outline.map((_, point) => valueAt(point)), blur / this.step);
      const columns = [
        outline,
        next ?? outline.map(() => this.land.height * 4),
        column((point) => this.slopeOn(outline, point * this.step), 24 + (LEDGES[index - RIDGES.length] ?? 0) * 0.05),
        column((point) => this.sandOn(outline, point * this.step), 40),
        ...[0, 1, 2].map((channel) => column((point) => beds[point].rock[channel], 250)),
        column((point) => this.ledges[0][point], 0),
        ...[0, 1, 2].map((channel) => column((point) => beds[point].crust[channel], 250)),
        column((point) => beds[point].crusted, 250),
      ];
      columns.forEach((values, field) => {
        const start = (index * OUTLINE_ROWS + (field >> 2)) * OUTLINE_POINTS * 4 + (field & 3);
        values.forEach((value, point) => (table[start + point * 4] = value));
      });
    });
    return table;
  }

  /** Like the bed, but shifted and roughened, and lower where the surface is near. Peaks stand where it is deep. */
  private ridge(bed: Float32Array, rise: number, seed: number): Float32Array {
    const broad = smoothed(bed, (rise * 0.45) / this.step);
    return broad.map((_, point) => {
      const x = point * this.step;
      const from = x + (noise(x / (rise * 5), seed + 7) - 0.5) * rise * 3;
      const y = this.heightOn(broad, from);
      const steepness = Math.hypot(1, this.slopeOn(broad, from, rise * 0.3));
      const room = Math.min(y / (rise * 3), 0.6 + y / this.land.height);
      const peaks = 1 - Math.abs(noise(x / (rise * 1.7), seed + 8) * 2 - 1);
      return y - rise * room * (0.15 + peaks * peaks * 0.9 - crags(x / (rise * 0.7 + 120), seed) * 0.22 * steepness ** 0.8);
    });
  }

  /** The lower it is, the less it follows the bed: the lowest are foothills of their own. */
  private ledge(bed: Float32Array, above: Float32Array, drop: number, seed: number): Float32Array {
    const broad = smoothed(bed, (drop * 0.16) / this.step);
    return broad.map((_, point) => {
      const x = point * this.step;
      const from = x + (noise(x / (drop * 1.3 + 200), seed + 7) - 0.5) * drop * 0.7;
      const steepness = Math.hypot(1, this.slopeOn(broad, from, drop * 0.2 + 60));
      const inset = drop * mix(1, steepness, Math.exp(-drop / 700));
      const rough = crags(x / (drop * 0.75 + 190), seed) * drop ** 0.85 * 0.6 * steepness ** 0.8;
      return Math.max(this.heightOn(broad, from) + inset + rough, above[point] + drop * 0.05);
    });
  }
}
