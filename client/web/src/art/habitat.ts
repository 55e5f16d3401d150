// A still picture of a kind of place, to stand behind a creature on a page.
import { mix, noise, seeded } from "../maths.ts";
import { BEDS, type Bed } from "./beds.ts";
import { Brush, oval, polygon, sample, type Vec } from "./brush.ts";
import { blend, css, darker, fromHex, WHITE, type Rgb } from "./colour.ts";
import { paintPicture } from "./scenery.ts";

/** How far each is from the sunlit surface to the dark. The deep is lighter than in the sea, so that a black body shows. */
const DARKNESS: Partial<Record<string, number>> = {
  "open-water": 0,
  reef: 0.05,
  kelp: 0.15,
  slope: 0.45,
  twilight: 0.55,
  seamount: 0.6,
  deep: 1,
  plain: 1,
  vents: 0.95,
};

/** At the top of the picture and at its foot. */
const waterColours = (darkness: number): Rgb[] => [
  blend(fromHex(0x35b6dc), fromHex(0x16306a), darkness),
  blend(fromHex(0x0b5796), fromHex(0x060e2c), darkness),
];

function paintWater(brush: Brush, width: number, darkness: number): void {
  const [top, foot] = waterColours(darkness);
  const random = seeded(3);
  brush.context.fillStyle = brush.linear([0, 0], [0, 1], [0, top], [1, foot]);
  brush.context.fillRect(0, 0, width, 1);
  for (let x = random(0, 0.1); x < width; x += random(0.1, 0.3)) {
    const [breadth, reach] = [random(0.03, 0.12), random(0.6, 1)];
    const beam = polygon([[x, 0], [x + breadth, 0], [x + 0.25 + breadth * 2, 1], [x + 0.22, 1]]);
    brush.fill(beam, brush.linear([0, 0], [0, reach], [0, WHITE, 0.13 * (1 - darkness)], [1, WHITE, 0]));
  }
  for (let mote = 0; mote < width * 50; mote++)
    brush.fill(oval([random(0, width), random()], random(0.001, 0.005)), css([0.7, 0.95, 1], random(0.1, 0.35 + darkness * 0.4)));
}

/** Two ridges with their growths, the far one lost in the water. */
function paintBed(brush: Brush, width: number, darkness: number, bed: Bed): void {
  const [, water] = waterColours(darkness);
  const random = seeded(5);
  const growths = bed.growths.flatMap((growth) => Array.from({ length: Math.ceil(growth[1]) }, () => growth));
  for (const near of [0, 1]) {
    const ground = (x: number) => mix(0.86, 0.94, near) + 0.07 * (noise(x * 3, near + 1) - 0.5);
    for (let x = random(0, 0.1); x < width; x += random(0.05, 0.13) / (0.4 + bed.crowd * 0.6)) {
      const [picture, , size] = growths[Math.floor(random(0, growths.length))];
      // Tall at the sides, to frame the creature.
      const height = (size / 520) * random(0.75, 1.1) * mix(0.75, 1.7, (2 * (x / width) - 1) ** 2) * (1 + bed.kelp * 0.5);
      brush.faded(mix(0.3, 1 - darkness * 0.3, near), () => {
        brush.context.transform(height, 0, 0, height, x, ground(x) + 0.015);
        paintPicture(brush, picture);
      });
    }
    const crest = sample(60, (t): Vec => [t * width, ground(t * width)]);
    brush.fill(polygon([...crest, [width, 1], [0, 1]]), css(darker(blend(bed.rock, water, mix(0.85, 0.6, near)), near * 0.35)));
  }
}

/** Sizes are in pixels. A place that is not known is drawn as open water. */
export function habitat(place: string, width: number, height: number): HTMLCanvasElement {
  const brush = new Brush(width, height);
  const darkness = DARKNESS[place] ?? 0;
  const bed = (BEDS as Partial<Record<string, Bed>>)[place];
  brush.context.scale(height, height);
  paintWater(brush, width / height, darkness);
  if (bed) paintBed(brush, width / height, darkness, bed);
  return brush.canvas;
}
