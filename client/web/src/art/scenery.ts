// The sheet of everything that is not an animal, a rock or a play of light. Each picture is painted in a unit square
// that stands on the origin: x from -0.5 to 0.5, y from 0 up to -1.
import { mix, seeded, TAU } from "../maths.ts";
import { arc, Brush, line, oval, polygon, ribbon, toward, wander, type Painter, type Vec } from "./brush.ts";
import { blend, css, darker, hsl, lighter, WHITE, type Rgb } from "./colour.ts";
import * as deep from "./deep-life.ts";
import * as life from "./sea-life.ts";

const MIDDLE: Vec = [0, -0.47];
const TIMBER: Rgb = [0.55, 0.38, 0.22];

const trap: Painter = (brush) => {
  const cage = polygon([[-0.44, -0.14], ...arc([-0.44, -0.4], [0, -1.15], [0.44, -0.4]), [0.44, -0.14]]);
  brush.fill(cage, css(darker(TIMBER, 0.8), 0.35));
  brush.within(cage, () => {
    for (let x = -1.3; x < 1.3; x += 0.08) {
      for (const slant of [-0.8, 0.8])
        brush.stroke(
          line([
            [x, 0],
            [x + slant, -0.9],
          ]),
          css([0.75, 0.8, 0.7], 0.7),
          0.007,
        );
    }
    for (const x of [-0.22, 0.22])
      brush.stroke(
        line([
          [x, 0],
          [x, -1],
        ]),
        css(TIMBER),
        0.03,
      );
  });
  brush.fill(oval([0, -0.4], 0.1, 0.13), css(darker(TIMBER, 0.85), 0.8));
  brush.stroke(oval([0, -0.4], 0.1, 0.13), css([0.85, 0.8, 0.6]), 0.018);
  brush.stroke(cage, css(lighter(TIMBER, 0.12)), 0.04);
  brush.stroke(
    line([
      [0, -0.78],
      [0.02, -0.88],
    ]),
    css(WHITE, 0.7),
    0.01,
  );
  brush.fill(oval([0.02, -0.9], 0.04), css([1, 0.45, 0.15]));
};

const driftwood: Painter = (brush, random) => {
  const log = wander([-0.42, -0.4], 0.86, (t) => -0.2 + Math.sin(t * 6) * 0.22);
  const bark = brush.linear([0, -0.6], [0.03, -0.4], [0, lighter(TIMBER, 0.35)], [1, darker(TIMBER, 0.35)]);
  brush.fill(
    ribbon(
      wander(log[11], 0.3, (t) => -1 + t * 0.5),
      (t) => mix(0.04, 0.015, t),
    ),
    bark,
  );
  brush.fill(
    ribbon(log, (t) => mix(0.085, 0.045, t) + random(-0.005, 0.005)),
    bark,
  );
  for (const shift of [-0.03, 0, 0.03])
    brush.stroke(line(log.slice(1, 22).map(([x, y]) => [x, y + shift])), css(darker(TIMBER, 0.6), 0.5), 0.006);
};

const bottle: Painter = (brush) => {
  const glass = ribbon(
    wander([-0.38, -0.47], 0.78, () => 0),
    (t) => (t < 0.55 ? 0.14 : Math.max(0.05, 0.14 - (t - 0.55) * 0.5)),
  );
  brush.stroke(
    line([
      [-0.28, -0.44],
      [0.05, -0.5],
    ]),
    css([0.95, 0.9, 0.7]),
    0.07,
  );
  brush.stroke(
    line([
      [0.37, -0.47],
      [0.43, -0.47],
    ]),
    css(TIMBER),
    0.08,
  );
  brush.fill(glass, css([0.3, 0.8, 0.6], 0.4));
  brush.stroke(glass, css([0.7, 1, 0.85], 0.7), 0.014);
};

const heater: Painter = (brush) => {
  brush.haze(MIDDLE, 0.46, [1, 0.5, 0.15], 0.7);
  brush.fill(oval(MIDDLE, 0.25), brush.radial(MIDDLE, 0.25, [0, [1, 0.96, 0.75]], [1, [1, 0.45, 0.1]]));
  for (const width of [0.08, 0.19, 0.26]) brush.stroke(oval(MIDDLE, width, 0.26), css([0.35, 0.2, 0.12]), 0.018);
  brush.stroke(
    line([
      [-0.26, -0.47],
      [0.26, -0.47],
    ]),
    css([0.35, 0.2, 0.12]),
    0.03,
  );
};

const crumbs =
  (colour: Rgb, count: number, size: number, stretch: number, glow: number): Painter =>
  (brush, random) => {
    brush.haze(MIDDLE, 0.46, colour, glow);
    for (let index = 0; index < count; index++) {
      const centre = toward(MIDDLE, index * 2.4, Math.sqrt(index / count) * 0.36);
      const radius = size * random(0.7, 1.2);
      const shade = brush.radial(
        toward(centre, -2, radius * 0.5),
        radius * 1.8,
        [0, lighter(colour, 0.5)],
        [1, darker(colour, 0.2)],
      );
      brush.fill(oval(centre, radius * stretch, radius, random(0, TAU)), shade);
    }
  };

const carrion: Painter = (brush) => {
  const bone = css(blend(WHITE, TIMBER, 0.2));
  brush.stroke(
    line([
      [-0.42, -0.58],
      [-0.3, -0.47],
      [-0.42, -0.36],
      [-0.3, -0.47],
      [0.2, -0.47],
    ]),
    bone,
    0.035,
  );
  for (let x = -0.18; x < 0.15; x += 0.09)
    brush.stroke(line(arc([x - 0.04, -0.6 - x * 0.2], [x + 0.04, -0.47], [x - 0.04, -0.34 + x * 0.2])), bone, 0.028);
  brush.fill(polygon([...arc([0.19, -0.62], [0.7, -0.47], [0.19, -0.32])]), bone);
  brush.fill(oval([0.29, -0.5], 0.035), css(darker(TIMBER, 0.8)));
};

const PAINTERS = {
  weed: life.weed(hsl(0.19, 0.6, 0.46)),
  redWeed: life.weed(hsl(0.97, 0.55, 0.5)),
  table: life.table,
  softCoral: life.softCoral(hsl(0.92, 0.85, 0.62)),
  otherSoftCoral: life.softCoral(hsl(0.1, 0.95, 0.58)),
  urchin: life.urchin,
  paleFan: life.fan(hsl(0.55, 0.5, 0.78)),
  seaPen: deep.seaPen(hsl(0.46, 0.85, 0.58)),
  otherSeaPen: deep.seaPen(hsl(0.6, 0.9, 0.68)),
  seaLily: deep.seaLily,
  whip: deep.whip,
  glassSponge: deep.glassSponge,
  barrel: deep.barrel,
  tubeWorms: deep.tubeWorms,
  mussels: deep.heap(hsl(0.11, 0.5, 0.72), 60, 0.04),
  cobbles: deep.heap(hsl(0.58, 0.12, 0.56), 7, 0.1),
  spire: deep.chimney(false),
  fan: life.fan(hsl(0.93, 0.8, 0.6)),
  otherFan: life.fan(hsl(0.04, 0.9, 0.6)),
  staghorn: life.staghorn(hsl(0.07, 0.85, 0.62)),
  otherStaghorn: life.staghorn(hsl(0.78, 0.65, 0.66)),
  sponge: life.sponge(hsl(0.12, 0.9, 0.56)),
  otherSponge: life.sponge(hsl(0.75, 0.6, 0.58)),
  anemone: life.anemone(hsl(0.95, 0.75, 0.68)),
  otherAnemone: life.anemone(hsl(0.43, 0.7, 0.58)),
  brain: life.brain,
  plates: life.plates,
  grass: life.grass,
  starfish: life.starfish,
  trap,
  driftwood,
  bottle,
  chimney: deep.chimney(true),
  heater,
  plankton: crumbs([0.6, 1, 0.8], 7, 0.035, 1, 0.14),
  algae: crumbs([0.3, 0.52, 0.2], 4, 0.04, 2.4, 0.03),
  krill: crumbs([1, 0.58, 0.52], 5, 0.035, 2.8, 0.12),
  pellets: crumbs([1, 0.72, 0.25], 1, 0.16, 1.15, 0.6),
  carrion,
  detritus: crumbs([0.66, 0.6, 0.5], 6, 0.04, 1.4, 0),
} satisfies Record<string, Painter>;

export type Picture = keyof typeof PAINTERS;

export const PICTURES = Object.fromEntries(Object.keys(PAINTERS).map((name, index) => [name, index])) as Record<
  Picture,
  number
>;
export const SHEET_CELLS = 7;

/** One picture, standing on the origin. */
export const paintPicture = (brush: Brush, picture: Picture): void => PAINTERS[picture](brush, seeded(PICTURES[picture]));

/** With `cell` pixels to the side of each picture. */
export function scenerySheet(cell: number): HTMLCanvasElement {
  const brush = new Brush(SHEET_CELLS * cell, SHEET_CELLS * cell);
  Object.values(PAINTERS).forEach((paint, index) => {
    const left = (index % SHEET_CELLS) * cell;
    const top = Math.floor(index / SHEET_CELLS) * cell;
    brush.context.setTransform(cell, 0, 0, cell, left + cell / 2, top + cell * 0.97);
    brush.within(
      polygon([
        [-0.49, 0.02],
        [0.49, 0.02],
        [0.49, -0.96],
        [-0.49, -0.96],
      ]),
      () => paint(brush, seeded(index)),
    );
  });
  return brush.canvas;
}
