// What lives and stands on the slope, the plain and the vents, for the scenery sheet.
import { mix, TAU } from "../maths.ts";
import { line, oval, polygon, ribbon, sample, toward, wander, type Brush, type Painter, type Vec } from "./brush.ts";
import { blend, css, darker, hsl, lighter, WHITE, type Rgb } from "./colour.ts";

const UP = -Math.PI / 2;

/** Barbs on both sides of a spine, as on a feather. */
function feather(brush: Brush, spine: readonly Vec[], colour: Rgb, reachAt: (t: number) => number, width: number): void {
  spine.slice(1).forEach((point, index) => {
    const heading = Math.atan2(point[1] - spine[index][1], point[0] - spine[index][0]);
    const reach = reachAt(index / (spine.length - 2));
    if (reach <= 0) return;
    for (const side of [-1, 1]) {
      const barb = wander(point, reach, (t) => heading + side * (1.25 - t * 0.7), 4);
      brush.stroke(line(barb), brush.linear(point, barb[4], [0, darker(colour, 0.3)], [1, lighter(colour, 0.55)]), width);
    }
  });
  brush.stroke(line(spine), css(lighter(colour, 0.2)), width * 1.4);
}

export const seaPen =
  (colour: Rgb): Painter =>
  (brush) => {
    const spine = wander([0, 0], 0.84, (t) => UP - 0.1 + t * t * 0.55, 30);
    brush.haze(spine[18], 0.34, colour, 0.22);
    feather(brush, spine, colour, (t) => (t < 0.24 ? 0 : 0.02 + 0.13 * Math.sin(((t - 0.24) / 0.78) ** 0.7 * Math.PI)), 0.012);
  };

export const seaLily: Painter = (brush, random) => {
  const colour = hsl(0.12, 0.85, 0.62);
  const stalk = wander([0, 0], 0.58, (t) => UP + Math.sin(t * 4) * 0.2);
  brush.stroke(line(stalk), brush.linear(stalk[0], stalk[24], [0, darker(colour, 0.7)], [1, colour]), 0.013);
  for (let arm = -4; arm <= 4; arm++) {
    const spine = wander(stalk[24], random(0.27, 0.35), (t) => UP + arm * (0.24 + t * t * 0.3), 14);
    feather(brush, spine, colour, (t) => 0.035 * (1.1 - t), 0.005);
  }
};

export const whip: Painter = (brush, random) => {
  for (let rod = 0; rod < 7; rod++) {
    const lean = random(-0.3, 0.3);
    const colour = hsl(random(-0.02, 0.07), 0.9, 0.58);
    const spine = wander([lean * 0.1, 0], random(0.5, 0.92), (t) => UP + lean * (1.6 - t) + Math.sin(t * 9 + rod) * t * 0.4, 30);
    brush.stroke(line(spine), brush.linear(spine[0], spine[30], [0, darker(colour, 0.6)], [0.6, colour]), 0.011);
    for (const point of spine.slice(10)) brush.fill(oval(toward(point, random(0, TAU), 0.008), 0.004), css(WHITE, 0.7));
  }
};

export const glassSponge: Painter = (brush) => {
  const colour = hsl(0.52, 0.55, 0.8);
  for (const [lean, height] of [
    [-0.1, 0.86],
    [0.42, 0.55],
  ]) {
    const spine = wander([lean * 0.1, 0], height, (t) => UP + lean * (1.8 - t * 1.6));
    const vase = ribbon(spine, (t) => height * (0.02 + 0.085 * Math.sin(t * 1.9)));
    brush.fill(vase, brush.linear(spine[0], spine[24], [0, colour, 0.15], [1, colour, 0.42]));
    brush.within(vase, () => {
      for (const point of spine) {
        for (const slant of [-0.7, 0.7])
          brush.stroke(line([toward(point, slant, -0.2), toward(point, slant, 0.2)]), css(colour, 0.55), 0.004);
      }
    });
    brush.stroke(vase, css(colour, 0.7), 0.006);
    brush.stroke(oval(spine[24], height * 0.1, 0.02, lean * 0.2), css(lighter(colour, 0.6)), 0.01);
  }
};

export const barrel: Painter = (brush, random) => {
  const colour = hsl(0.99, 0.5, 0.56);
  const halfAt = (t: number) => 0.11 + 0.14 * Math.sin(t * 2.2);
  const side = (across: number) => sample(16, (t): Vec => [halfAt(t) * across + random(-0.006, 0.006), -t * 0.62]);
  const body = polygon([...side(-1), ...side(1).reverse()]);
  brush.fill(body, brush.linear([-0.25, -0.45], [0.25, -0.2], [0, lighter(colour, 0.1)], [1, darker(colour, 0.65)]));
  for (let rib = -3; rib <= 3; rib++) {
    brush.stroke(line(side(Math.sin(rib * 0.4 + 0.1))), css(darker(colour, 0.7), 0.45), 0.018);
    brush.stroke(line(side(Math.sin(rib * 0.4 - 0.05))), css(lighter(colour, 0.4), 0.3), 0.01);
  }
  brush.fill(oval([0, -0.62], halfAt(1) + 0.008, 0.055), css(lighter(colour, 0.35)));
  brush.fill(oval([0, -0.622], halfAt(1) - 0.025, 0.036), css(darker(colour, 0.8)));
};

export const tubeWorms: Painter = (brush, random) => {
  const plume = hsl(0.99, 0.95, 0.55);
  for (let worm = 0; worm < 20; worm++) {
    const lean = random(-0.42, 0.42);
    const ivory = darker(hsl(0.11, 0.45, 0.86), 0.5 - worm / 40);
    const length = mix(0.76, 0.24, worm / 20) * random(0.8, 1.05);
    const spine = wander([lean * 0.3, 0], length, (t) => UP + lean * (1.2 - t * 0.6) + Math.sin(t * 5 + worm) * 0.16, 12);
    brush.stroke(line(spine), brush.linear(spine[0], spine[12], [0, darker(ivory, 0.75)], [0.8, ivory]), 0.026);
    const gill = wander(spine[12], 0.12, (t) => UP + lean * (0.6 + t * 2), 8);
    brush.fill(
      ribbon(gill, (t) => 0.021 * Math.sin(0.6 + t * 2.5)),
      brush.linear(gill[0], gill[8], [0, darker(plume, 0.3)], [1, lighter(plume, 0.2)]),
    );
  }
};

/** A low heap of rounded things, lit from above. */
export const heap =
  (colour: Rgb, count: number, size: number): Painter =>
  (brush, random) => {
    for (let index = 0; index < count; index++) {
      const radius = size * random(0.5, 1.3);
      const across = random(-1, 1) * mix(0.14, 0.3, index / count);
      const centre: Vec = [across, -radius * 0.6 - (1 - index / count) * 0.16 * (1 - Math.abs(across) * 3)];
      const tone = darker(colour, random(0, 0.3));
      const shade = brush.radial(toward(centre, -1.9, radius * 0.7), radius * 1.9, [0, tone], [1, darker(tone, 0.8)]);
      brush.fill(oval(centre, radius * 1.25, radius * 0.8, random(-0.5, 0.5)), shade);
    }
  };

/** Chimneys of mineral, knobbly and stained. A live one is hot at its mouths and in its cracks. */
export const chimney =
  (live: boolean): Painter =>
  (brush, random) => {
    for (const [x, height, foot] of [
      [-0.15, 0.46, 0.1],
      [0.16, 0.6, 0.1],
      [0, 0.9, 0.15],
      [-0.24, 0.2, 0.09],
      [0.1, 0.24, 0.1],
    ]) {
      for (let y = height; y > 0; y -= 0.004) {
        const half = mix(foot, 0.02, (y / height) ** 0.6) * (1 + 0.22 * Math.sin(y * 43 + x * 30));
        const across = random(-1, 1);
        const centre: Vec = [x * (0.75 + (y / height) * 0.25) + across * half * 0.8, -y];
        const stain = blend([0.3, 0.28, 0.34], [0.75, 0.46, 0.2], random() ** 4);
        const radius = half * random(0.35, 0.6) + 0.006;
        const tone = darker(stain, 0.3 + across * 0.3);
        const shade = brush.radial(toward(centre, -2, radius * 0.7), radius * 1.8, [0, tone], [1, darker(tone, 0.75)]);
        brush.fill(oval(centre, radius, radius * 1.15), shade);
      }
      if (!live || height < 0.3) continue;
      for (let crack = 0; crack < 4; crack++) {
        const seam = wander([x + random(-0.015, 0.015), -height * random(0.45, 0.98)], 0.09, () => random(0.7, 2.4), 6);
        brush.stroke(line(seam), css([1, 0.35, 0.05], 0.3), 0.014);
        brush.stroke(line(seam), css([1, 0.66, 0.2]), 0.004);
      }
      brush.haze([x, -height - 0.01], 0.05, [1, 0.55, 0.15], 0.9);
      brush.fill(oval([x, -height - 0.01], 0.016, 0.007), css([1, 0.9, 0.6]));
    }
  };
