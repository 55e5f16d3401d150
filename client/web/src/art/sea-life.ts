// Plants and corals, for the scenery sheet.
import { mix, TAU } from "../maths.ts";
import { arc, line, oval, polygon, ribbon, sample, toward, wander, type Painter, type Vec } from "./brush.ts";
import { blend, css, darker, hsl, lighter, type Rgb } from "./colour.ts";

const UP = -Math.PI / 2;

export const weed =
  (colour: Rgb): Painter =>
  (brush, random) => {
    for (let frond = 0; frond < 11; frond++) {
      const lean = random(-0.5, 0.5);
      const ruffle = random(0, TAU);
      const tone = darker(colour, 0.45 - frond / 24);
      const angleAt = (t: number) => UP + lean * (0.5 + t) + Math.sin(t * 8 + ruffle) * 0.3;
      const spine = wander([lean * 0.1, 0], mix(0.9, 0.45, frond / 11) * (1 - Math.abs(lean) * 0.4), angleAt, 40);
      const widthAt = (t: number) => 0.004 + 0.04 * Math.sin(Math.PI * t ** 1.2) * (1 + 0.2 * Math.sin(t * 44 + ruffle));
      brush.fill(ribbon(spine, widthAt), brush.linear(spine[0], spine[40], [0, darker(tone, 0.6)], [0.8, tone, 0.9]));
    }
  };

export const grass: Painter = (brush, random) => {
  for (let blade = 0; blade < 26; blade++) {
    const lean = random(-0.38, 0.38);
    const colour = hsl(random(0.25, 0.42), 0.55, mix(0.25, 0.5, blade / 26));
    const spine = wander(
      [lean * 0.4, 0],
      random(0.4, 0.9),
      (t) => UP + lean * (0.3 + t * 1.3) + Math.sin(t * 6 + blade) * 0.14,
    );
    brush.fill(
      ribbon(spine, (t) => 0.016 * (1 - t ** 3)),
      brush.linear(spine[0], spine[24], [0, darker(colour, 0.6)], [0.7, colour]),
    );
  }
};

interface Habit {
  forks: number;
  length: number;
  shrink: number;
  spread: number;
  width: number;
  thinning: number;
}

const branching =
  (colour: Rgb, habit: Habit, stems: number[]): Painter =>
  (brush, random) => {
    const grow = (root: Vec, angle: number, fork: number) => {
      const bend = random(-0.4, 0.4);
      const twig = wander(root, habit.length * habit.shrink ** fork * random(0.7, 1.25), (t) => angle + bend * t, 4);
      const width = habit.width * habit.thinning ** fork;
      const shade = (step: number) => blend(darker(colour, 0.5 - Math.min(0.5, step)), lighter(colour, 0.6), step ** 3);
      brush.stroke(
        line(twig),
        brush.linear(root, twig[4], [0, shade(fork / (habit.forks + 1))], [1, shade((fork + 1) / (habit.forks + 1))]),
        width,
      );
      if (fork === habit.forks) return;
      for (const side of [-1, 1])
        grow(twig[4], mix(angle, UP, 0.12) + side * habit.spread * random(0.4, 1.3), fork + 1);
    };
    for (const lean of stems) grow([lean * 0.06, 0], UP + lean, 0);
  };

export const fan = (colour: Rgb): Painter =>
  branching(
    colour,
    { forks: 6, length: 0.165, shrink: 0.83, spread: 0.36, width: 0.026, thinning: 0.76 },
    [-0.32, 0, 0.32],
  );

export const staghorn = (colour: Rgb): Painter =>
  branching(
    colour,
    { forks: 4, length: 0.16, shrink: 0.85, spread: 0.45, width: 0.055, thinning: 0.82 },
    [-0.55, 0.5, 0],
  );

export const sponge =
  (colour: Rgb): Painter =>
  (brush, random) => {
    for (const [lean, height] of [
      [0.05, 0.8],
      [-0.25, 0.62],
      [0.36, 0.55],
      [-0.6, 0.36],
      [0.14, 0.33],
    ]) {
      const spine = wander([lean * 0.2, 0], height, (t) => UP + lean * (1.5 - t));
      const tube = ribbon(spine, (t) => 0.035 + 0.035 * Math.sin(t * 2.1) + random(-0.002, 0.002));
      const [x, y] = spine[14];
      brush.fill(
        tube,
        brush.linear(
          [x - 0.1, y - lean * 0.1],
          [x + 0.1, y + lean * 0.1],
          [0.2, lighter(colour, 0.15)],
          [1, darker(colour, 0.55)],
        ),
      );
      brush.fill(tube, brush.linear(spine[0], spine[16], [0, darker(colour, 0.8), 0.8], [1, colour, 0]));
      for (const point of spine)
        brush.fill(oval(toward(point, random(0, TAU), 0.03), 0.006), css(darker(colour, 0.6), 0.4));
      brush.fill(oval(spine[24], 0.066, 0.028, lean * 0.5), css(lighter(colour, 0.4)));
      brush.fill(oval(spine[24], 0.048, 0.017, lean * 0.5), css(darker(colour, 0.75)));
    }
  };

export const anemone =
  (colour: Rgb): Painter =>
  (brush, random) => {
    brush.fill(oval([0, -0.08], 0.13, 0.1), css(darker(colour, 0.55)));
    for (let arm = 0; arm < 80; arm++) {
      const lean = random(-1.25, 1.25);
      const curl = random(-0.9, 0.9);
      const spine = wander(
        [lean * 0.09, -0.12],
        mix(0.44, 0.2, arm / 80) * (1 - Math.abs(lean) * 0.2),
        (t) => UP + lean + curl * t * t,
        10,
      );
      brush.stroke(
        line(spine),
        brush.linear(spine[0], spine[10], [0, darker(colour, 0.55)], [0.7, colour], [1, lighter(colour, 0.7)]),
        0.022,
      );
    }
  };

export const brain: Painter = (brush, random) => {
  const colour = hsl(0.95, 0.7, 0.68);
  const dome = polygon([
    ...sample(24, (t) => toward([0, -0.03], Math.PI * (1 + t), 0.3 + Math.sin(t * 17) * 0.012)),
    ...arc([0.3, -0.03], [0, 0.05], [-0.3, -0.03]),
  ]);
  brush.fill(dome, css(darker(colour, 0.4)));
  brush.within(dome, () => {
    for (let fold = 0; fold < 90; fold++) {
      const start = random(0, TAU);
      const ridge = line(
        wander([random(-0.36, 0.36), random(-0.44, 0)], 0.2, (t) => start + Math.sin(t * 11) * 1.3, 16),
      );
      brush.stroke(ridge, css(darker(colour, 0.45)), 0.036);
      brush.stroke(ridge, css(lighter(colour, 0.15)), 0.02);
    }
    brush.fill(dome, brush.radial([-0.06, -0.28], 0.42, [0.3, colour, 0], [1, darker(colour, 0.8), 0.7]));
  });
};

export const plates: Painter = (brush, random) => {
  const colour = hsl(0.47, 0.5, 0.52);
  for (const [x, y, reach] of [
    [0.02, -0.42, 0.22],
    [-0.17, -0.3, 0.26],
    [0.18, -0.22, 0.27],
    [-0.08, -0.12, 0.24],
  ]) {
    const tilt = x * 0.5;
    const frill = random(0, TAU);
    const stalk = ribbon(
      [
        [x * 0.2, 0],
        [x * 0.6, y * 0.6],
        [x, y],
      ],
      (t) => mix(0.03, reach * 0.8, t ** 3),
    );
    brush.fill(stalk, css(darker(colour, 0.62)));
    const rim = sample(60, (t): Vec => [
      x + Math.cos(t * TAU) * reach,
      y + Math.sin(t * TAU) * 0.045 + Math.cos(t * TAU) * reach * tilt + Math.sin(t * TAU * 7 + frill) * 0.008,
    ]);
    brush.fill(line(rim), brush.radial([x, y], reach, [0, darker(colour, 0.3)], [1, colour]));
    brush.stroke(line(rim), css(lighter(colour, 0.6)), 0.01);
  }
};

export const starfish: Painter = (brush, random) => {
  const colour = hsl(0.04, 0.9, 0.58);
  for (let arm = 0; arm < 5; arm++) {
    const curl = random(-0.7, 0.7);
    const spine = wander([0, -0.25], 0.22, (t) => (arm * TAU) / 5 + curl * t, 6);
    brush.fill(
      ribbon(spine, (t) => mix(0.06, 0.01, t)),
      css(colour),
    );
    for (const point of spine.slice(1, 6)) brush.fill(oval(point, 0.007), css(lighter(colour, 0.7)));
  }
};

export const table: Painter = (brush, random) => {
  const colour = hsl(0.1, 0.62, 0.62);
  for (const [x, y, reach] of [
    [0.04, -0.36, 0.4],
    [-0.16, -0.17, 0.26],
  ]) {
    for (let bough = 0; bough <= 16; bough++) {
      const end: Vec = [x + (bough / 8 - 1) * reach * 0.95, y + 0.01];
      brush.stroke(line(arc([x * 0.3, 0], [x * 0.6, y * 0.8], end)), css(darker(colour, random(0.55, 0.75))), 0.022);
    }
    for (let twig = 0; twig < 340; twig++) {
      const nearness = (twig / 340) * 2 - 1;
      const across = random(-1, 1) * Math.sqrt(1 - nearness ** 2);
      const root: Vec = [x + across * reach, y + nearness * 0.035 - across * across * 0.02];
      const tip = toward(root, UP + across * 0.7, random(0.015, 0.04));
      brush.stroke(line([root, tip]), brush.linear(root, tip, [0, darker(colour, 0.3)], [1, lighter(colour, 0.5)]), 0.012);
    }
  }
};

export const softCoral =
  (colour: Rgb): Painter =>
  (brush, random) => {
    for (let bough = 0; bough < 13; bough++) {
      const lean = random(-0.9, 0.9);
      const length = mix(0.68, 0.24, bough / 13) * (1 - Math.abs(lean) * 0.35);
      const spine = wander([lean * 0.04, 0], length, (t) => UP + lean * (0.3 + t), 8);
      brush.stroke(line(spine), brush.linear(spine[0], spine[8], [0, darker(colour, 0.6)], [1, lighter(colour, 0.4)]), 0.03);
      for (let polyp = 0; polyp < 60; polyp++) {
        const point = toward(spine[8], random(0, TAU), Math.sqrt(random()) * 0.1);
        const lit = (spine[8][1] - point[1]) * 4 + random(-0.1, 0.1);
        brush.fill(oval(point, random(0.009, 0.019)), css(lit > 0 ? lighter(colour, lit) : darker(colour, -lit)));
      }
    }
  };

export const urchin: Painter = (brush, random) => {
  const colour = hsl(0.8, 0.6, 0.45);
  const centre: Vec = [0, -0.14];
  for (let spine = 0; spine < 90; spine++) {
    const tip = toward(centre, random(-3.4, 0.3), random(0.25, 0.44));
    brush.stroke(line([centre, tip]), brush.linear(centre, tip, [0.3, darker(colour, 0.6)], [1, lighter(colour, 0.3)]), 0.014);
  }
};
