// A length of giant kelp that joins itself end to end.
import { mix, seeded, TAU } from "../maths.ts";
import { Brush, line, oval, ribbon, sample, wander, type Vec } from "./brush.ts";
import { blend, css, hsl, lighter } from "./colour.ts";

/** Its length against its width. */
export const KELP_REPEAT = 4;
const BLADES = 30;

const stalkAt = (y: number): Vec => [Math.sin((y / KELP_REPEAT) * TAU * 2) * 0.025, y];

function paintBlade(brush: Brush, blade: number): void {
  const random = seeded(blade);
  const shade = hsl(0.27, 0.55, 0.2);
  const gold = blend(hsl(0.22, 0.55, 0.36), hsl(0.135, 0.8, 0.56), random());
  const side = blade % 2 ? 1 : -1;
  const root = stalkAt(((blade + random(0, 0.7)) / BLADES) * KELP_REPEAT);
  const [spread, ruffle, droop] = [random(0.45, 1.05), random(0, TAU), random(0.12, 0.3)];
  const angleAt = (t: number) => -Math.PI / 2 + side * (spread * (1 - t * 0.8) + Math.sin(t * 7 + ruffle) * droop);
  const spine = wander(root, random(0.5, 0.74), angleAt, 40);
  const breadth = random(0.04, 0.062);
  const widthAt = (t: number) =>
    0.004 + breadth * Math.sin(Math.PI * Math.max(0, t * 1.12 - 0.12) ** 0.7) * (1 + 0.14 * Math.sin(t * 46 + ruffle));
  brush.fill(ribbon(spine, widthAt), brush.linear(root, spine[40], [0, shade, 0.95], [0.55, gold, 0.88], [1, gold, 0.7]));
  brush.stroke(line(spine.slice(0, 36)), css(lighter(gold, 0.3), 0.3), 0.005);
  brush.fill(oval(spine[3], mix(0.014, 0.02, random())), css(lighter(gold, 0.15)));
}

export function kelpStrip(width: number): HTMLCanvasElement {
  const brush = new Brush(width, width * KELP_REPEAT);
  // Blades that pass its top come in again at the bottom.
  for (const shift of [0, KELP_REPEAT]) {
    brush.context.setTransform(width, 0, 0, width, width / 2, shift * width);
    brush.stroke(line(sample(48, (t) => stalkAt(t * KELP_REPEAT))), css(hsl(0.19, 0.5, 0.27)), 0.02);
    for (let blade = 0; blade < BLADES; blade++) paintBlade(brush, blade);
  }
  return brush.canvas;
}
