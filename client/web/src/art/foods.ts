// An emblem for each food, for pages: a few morsels in a square from -1 to 1.
import { seeded, TAU, type Random } from "../maths.ts";
import { Brush, line, oval, ribbon, toward, wander, type Vec } from "./brush.ts";
import { css, darker, fromHex, lighter, type Rgb } from "./colour.ts";

type Morsel = (brush: Brush, at: Vec, colour: Rgb, random: Random) => void;

const diatom: Morsel = (brush, at, colour, random) => {
  const radius = random(0.13, 0.22);
  for (let angle = 0; angle < TAU; angle += TAU / 10)
    brush.stroke(line([at, toward(at, angle, radius * 1.5)]), css(colour, 0.8), 0.03);
  brush.fill(oval(at, radius), brush.radial(at, radius, [0, lighter(colour, 0.7)], [1, colour]));
};

const frond: Morsel = (brush, [x, y], colour, random) => {
  const phase = random(0, 6);
  const spine = wander([x * 0.3, 0.9], 1.3 - y * 0.7, (t) => -TAU / 4 + x * 0.9 + Math.sin(t * 7 + phase) * 0.4);
  brush.fill(ribbon(spine, (t) => 0.02 + 0.11 * Math.sin(Math.PI * t)), css(darker(colour, random(0, 0.35))));
};

const krill: Morsel = (brush, [x, y], colour) => {
  const spine = wander([x + 0.28, y], 0.62, (t) => Math.PI + 0.4 - t * 1.3, 10);
  for (const joint of spine.slice(2, 7)) brush.stroke(line([joint, toward(joint, 1.3, 0.18)]), css(colour, 0.7), 0.025);
  brush.fill(ribbon(spine, (t) => 0.1 * Math.sin(Math.PI * (0.2 + t * 0.72))), css(colour));
  brush.fill(oval(spine[1], 0.035), css(darker(colour, 0.9)));
};

const pellet: Morsel = (brush, at, colour) =>
  brush.fill(oval(at, 0.2), brush.radial(toward(at, -2, 0.08), 0.28, [0, lighter(colour, 0.5)], [1, darker(colour, 0.3)]));

const bones: Morsel = (brush, _at, colour) => {
  const bone = (...points: Vec[]) => brush.stroke(line(points), css(colour), 0.09);
  bone([-0.6, 0], [0.5, 0]);
  for (const [x, reach] of [[0.28, 0.42], [0.02, 0.38], [-0.24, 0.28], [-0.62, 0.3]])
    bone([x - 0.22, -reach], [x, 0], [x - 0.22, reach]);
  brush.fill(ribbon([[0.42, 0], [0.7, 0], [0.95, 0]], (t) => 0.34 * (1 - t * t)), css(colour));
  brush.fill(oval([0.62, -0.07], 0.07), css(darker(colour, 0.9)));
};

const flake: Morsel = (brush, at, colour, random) =>
  brush.fill(oval(at, random(0.07, 0.19), random(0.05, 0.1), random(0, 3)), css(colour, random(0.55, 1)));

const EMBLEMS: Partial<Record<string, { colour: number; count: number; morsel: Morsel }>> = {
  plankton: { colour: 0x8fe6a8, count: 6, morsel: diatom },
  algae: { colour: 0xb9d65a, count: 5, morsel: frond },
  krill: { colour: 0xe9a2e6, count: 4, morsel: krill },
  pellets: { colour: 0xffc266, count: 6, morsel: pellet },
  carrion: { colour: 0xf0dccb, count: 1, morsel: bones },
};
const DETRITUS = { colour: 0xd2b48c, count: 16, morsel: flake };

export const foodColour = (food: string): Rgb => fromHex((EMBLEMS[food] ?? DETRITUS).colour);

/** `size` is in CSS pixels. */
export function foodEmblem(food: string, size: number): HTMLCanvasElement {
  const { count, morsel } = EMBLEMS[food] ?? DETRITUS;
  const brush = new Brush(size * 2, size * 2);
  const random = seeded(count);
  brush.context.setTransform(size, 0, 0, size, size, size);
  // The golden angle spreads any number of them evenly.
  for (let index = 0; index < count; index++)
    morsel(brush, toward([0, 0], index * 2.4, 0.72 * Math.sqrt((index + 0.3) / count)), foodColour(food), random);
  brush.canvas.className = "emblem";
  brush.canvas.style.width = `${size}px`;
  return brush.canvas;
}
