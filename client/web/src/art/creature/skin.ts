// The trunk: its shading, markings and armour.
import { clamp, mix, ramp, seeded, TAU } from "../../maths.ts";
import { arc, line, oval, polygon, ribbon, sample, toward, type Brush, type Vec } from "../brush.ts";
import { blend, css, darker, hsl, lighter, WHITE, type Rgb } from "../colour.ts";
import type { Anatomy } from "./anatomy.ts";

type Painter = (brush: Brush, body: Anatomy) => void;

/** Washes the body from an edge (-1 is the back) to a side between `near` and `far`, fading as it goes. */
function wash(brush: Brush, body: Anatomy, edge: number, near: number, far: number, colour: Rgb, alpha: number): void {
  const coats = clamp(Math.round(body.girth * brush.scale * 0.3), 3, 20);
  for (let coat = 0; coat < coats; coat++) {
    const reach = body.band(
      () => edge * 1.3,
      () => mix(near, far, coat / (coats - 1)),
    );
    brush.fill(reach, css(colour, alpha / (coats - alpha * (coats - 1 - coat))));
  }
}

const stripe: Painter = (brush, body) => {
  const { accent, marking } = body.colours;
  const weight = body.girth * mix(0.05, 0.15, body.genes.patternScale);
  const streak = (side: number) =>
    ribbon(
      body.along(0.14, 1, () => side),
      (t) => weight * Math.sin(Math.PI * (0.04 + t * 0.9)),
    );
  brush.fill(streak(-0.36), css(marking, 0.8));
  brush.fill(streak(-0.12), css(lighter(accent, 0.2)));
};

const bars: Painter = (brush, body) => {
  const gap = mix(0.035, 0.2, body.genes.patternScale);
  const reach = mix(-0.25, 1.3, body.genes.patternScale);
  for (let t = 0.24; t < 0.96; t += gap) {
    const bar = sample(14, (u) =>
      body.at(t + Math.sin(u * 7 + t * 40) * 0.008 + Math.sin(u * Math.PI) * 0.03, mix(-1.1, reach, u)),
    );
    brush.fill(
      ribbon(bar, (u) => gap * 0.24 * (1 - u * u) * ramp(0.96, 0.9, t)),
      css(body.colours.marking),
    );
  }
};

function dapple(
  brush: Brush,
  body: Anatomy,
  count: number,
  paint: (centre: Vec, size: number, index: number) => void,
): void {
  const random = seeded(count);
  const size = mix(0.005, 0.03, body.genes.patternScale);
  for (let index = 0; index < count; index++) {
    // Steps of irrational fractions scatter the spots evenly.
    const centre = body.at(0.08 + ((index * 0.7549) % 1) * 0.9, -1 + ((index * 0.5698) % 1) * 1.35);
    const share = random(0.6, 1.25) * Math.sqrt(body.girth / 0.25);
    brush.faded(1.6 - index / count - body.genes.patternScale * 0.5, () => paint(centre, size * share, index));
  }
}

const spots: Painter = (brush, body) =>
  dapple(brush, body, 64, (centre, size) => {
    brush.fill(oval(centre, size * 1.45), css(lighter(body.colours.accent, 0.5), 0.45));
    brush.fill(oval(centre, size), css(body.colours.marking));
  });

const mottling: Painter = (brush, body) =>
  dapple(brush, body, 120, (centre, size, index) => {
    const colour = index % 3 === 0 ? lighter(body.colours.accent, 0.55) : body.colours.marking;
    brush.haze(centre, size * 3, colour, 0.9);
  });

const PATTERNS: Painter[] = [() => undefined, stripe, bars, spots, mottling];

function scales(brush: Brush, body: Anatomy): void {
  const size = mix(0.02, 0.011, body.genes.bulk);
  const path = new Path2D();
  for (let t = 0.24, column = 0; t < 1; t += size * 1.5, column++) {
    for (let below = -body.girth + (column % 2) * size; below < body.girth; below += size * 2) {
      const centre = body.offset(t, below);
      path.moveTo(...toward(centre, 1.9, size));
      path.arc(...centre, size, 1.9, TAU - 1.9);
    }
  }
  brush.stroke(path, css(body.colours.marking, 0.16 * body.genes.finRays * body.plan.fish), 0.002);
}

/** Seams across the body: a crustacean's segments, or a bell's canals when they run along it. */
function seams(brush: Brush, body: Anatomy): void {
  const { plan, genes, colours } = body;
  brush.faded(ramp(0.05, 0.4, genes.shell) * (1 - plan.turtle) * (1 - plan.crab), () => {
    for (let t = 0.4; t < 1; t += 0.1) {
      const seam = (shift: number) =>
        line(arc(body.at(t + shift, -1), body.at(t + shift + 0.05), body.at(t + shift, 1)));
      brush.stroke(seam(0), css(colours.marking, 0.55), 0.006);
      brush.stroke(seam(-0.012), css(WHITE, 0.4), 0.008);
    }
  });
  brush.faded(plan.crab, () => {
    for (const t of [0.36, 0.64]) {
      const groove = arc(body.at(mix(t, 0.5, -0.7), -0.55), body.at(mix(t, 0.5, 0.5)), body.at(t, 0.55));
      brush.stroke(line(groove), css(colours.marking, 0.4), 0.009);
    }
  });
  brush.faded(plan.whale - plan.seal, () => {
    brush.fill(
      body.band(
        (t) => mix(0.3, 1.1, ramp(0.2, 0.68, t)),
        () => 1.2,
      ),
      css(lighter(colours.belly, 0.45)),
    );
    for (let side = 0.4; side < 1; side += 0.11) {
      const pleat = body.along(0.02, 0.52, (t) => mix(side, 1.05, ramp(0.2, 0.72, t)));
      brush.stroke(line(pleat), css(colours.back, 0.6), 0.0035);
    }
  });
}

export function paintTrunk(canvas: Brush, body: Anatomy): void {
  const { colours, genes, plan } = body;
  const outline = body.band(
    () => -1,
    () => 1,
  );
  // Soft bodies hang upright, so they are not lit from the back.
  const level = 1 - plan.soft;
  canvas.masked(outline, (brush) => {
    brush.fill(oval([0, 0], 1), css(colours.flank, 1 - plan.dome * 0.55));
    const blur = mix(0.45, 0.08, plan.shark);
    wash(brush, body, -1, -0.4 - blur + plan.shark * 0.3, -0.1 + blur * 0.4, colours.back, 1 - plan.soft * 0.7);
    wash(brush, body, 1, 0.25 + blur, 0.25 - blur * 0.6, colours.belly, level * (1 - plan.whale + plan.seal));
    PATTERNS.forEach((paint, index) => {
      const nearness = ramp(0.15, 0.05, Math.abs(genes.pattern - (index + 0.5) / PATTERNS.length));
      brush.faded(nearness * genes.contrast * 1.15, () => paint(brush, body));
    });
    if (brush.scale > 100) scales(brush, body);
    seams(brush, body);
    wash(brush, body, 1, 1, 0.35, darker(colours.back, 0.4), 0.42 * (1 - plan.dome));
    wash(brush, body, -1, -1, -0.72, lighter(colours.flank, 0.4), 0.5);
    for (const weight of [0.07, 0.16, 0.26]) {
      const gleam = ribbon(
        body.along(0.08, 0.9, () => -0.22),
        (t) => body.girth * weight * Math.sin(Math.PI * t),
      );
      brush.fill(gleam, css(WHITE, (0.035 + colours.silver * 0.09) * level));
    }
    brush.haze(body.at(1), 0.13, blend(colours.fin, colours.back, 0.4), ramp(0, 0.3, genes.tailSpan) * level);
    brush.haze(body.at(0.28, -0.35), body.girth * 0.75, WHITE, 0.2);
    brush.faded(plan.dome, () => paintBell(brush, body, outline));
    brush.faded(plan.glass, () => paintGlass(brush, body, outline));
    brush.faded(plan.scutes, () => paintScutes(brush, body));
  });
}

/** Clears the flesh behind the head, to show a backbone, ribs and a bright gut. */
function paintGlass(brush: Brush, body: Anatomy, outline: Path2D): void {
  const { plan, colours } = body;
  const pale = lighter(colours.flank, 0.72);
  brush.apart((context) => {
    context.globalCompositeOperation = "destination-out";
    brush.fill(outline, brush.linear(body.at(0.14), body.at(0.45), [0, WHITE, 0], [1, WHITE, 0.58]));
  });
  for (const width of [0.012, 0.035]) brush.stroke(outline, css(pale, 0.35), width);
  brush.faded(plan.fish, () => {
    brush.stroke(line(body.along(0.2, 1, () => -0.08)), css(pale, 0.85), 0.007);
    for (let t = 0.28; t < 0.94; t += 0.048) {
      for (const side of [-0.74, 0.7]) {
        const rib = arc(body.at(t, -0.08), body.at(t + 0.005, side * 0.6), body.at(t + 0.05, side), 6);
        brush.stroke(line(rib), css(pale, 0.5), 0.003);
      }
    }
  });
  const gut = body.at(0.34, 0.36 * plan.fish);
  const size = body.half(0.34) * 0.36;
  const shine = brush.radial(gut, size * 2, [0, lighter(colours.accent, 0.7)], [1, colours.accent]);
  brush.fill(oval(gut, 0.035 + size * 0.7, size), shine);
}

/** Rows of bony diamonds, as on a sturgeon. */
function paintScutes(brush: Brush, body: Anatomy): void {
  const bone = lighter(blend(body.colours.flank, body.colours.accent, 0.25), 0.55);
  for (const side of [-0.82, 0, 0.82]) {
    for (let t = side ? 0.24 : 0.32; t < 0.94; t += 0.078) {
      const plate = polygon([body.at(t - 0.036, side), body.at(t, side - 0.24), body.at(t + 0.04, side), body.at(t, side + 0.24)]);
      brush.fill(plate, brush.linear(body.at(t, side - 0.24), body.at(t, side + 0.24), [0, bone], [1, body.colours.back]));
      brush.stroke(plate, css(body.colours.marking, 0.5), 0.003);
    }
  }
}

function paintBell(brush: Brush, body: Anatomy, outline: Path2D): void {
  const pale = lighter(body.colours.flank, 0.7);
  for (const width of [0.012, 0.035, 0.08]) brush.stroke(outline, css(pale, 0.24), width);
  for (let side = -0.8; side < 0.9; side += 0.2)
    brush.stroke(line(body.along(0.05, 1, () => side)), css(pale, 0.3), 0.004);
  const { pattern, patternScale, contrast } = body.genes;
  const barred = ramp(0.3, 0.4, pattern) * ramp(0.7, 0.6, pattern);
  const ray = css(blend(body.colours.accent, body.colours.marking, 0.25), contrast * barred);
  for (const side of [-0.82, -0.52, -0.18, 0.18, 0.52, 0.82]) {
    const width = body.girth * mix(0.04, 0.13, patternScale);
    brush.fill(ribbon(body.along(0.03, 0.97, () => side), (t) => width * Math.sin(Math.PI * t ** 1.6)), ray);
  }
  // The four gonads, like a clover seen from a little above.
  const organs = css(lighter(body.colours.accent, 0.45), 0.75 * ramp(0.05, 0.6, body.genes.finRays));
  for (const [t, side] of [[0.44, -0.17], [0.44, 0.17], [0.64, -0.24], [0.64, 0.24]]) {
    const organ = oval(body.offset(t, side * body.girth), body.trunk * 0.085, body.girth * (0.04 + Math.abs(side) * 0.65));
    brush.faded(0.4, () => brush.fill(organ, organs));
    brush.stroke(organ, organs, 0.012);
  }
}

/** A domed carapace of plates. A crustacean's shell is its skin instead. */
export function paintCarapace(brush: Brush, body: Anatomy): void {
  const cover = body.plan.turtle;
  const horn = hsl(body.genes.accentHue, 0.55, 0.3);
  const point = (u: number, height: number): Vec => {
    const t = mix(mix(0.27, 0.21, cover), mix(0.8, 0.97, cover), u);
    const dome = Math.sin(Math.PI * Math.min(0.9999, u ** 0.82)) ** 0.62;
    const rim = mix(-body.half(t) * 0.5, body.girth * (0.22 * dome - 0.04), cover);
    return body.offset(t, mix(rim, mix(-body.half(t) * (0.5 + dome * 0.6), -body.girth * 1.12 * dome, cover), height));
  };
  const plate = (from: number, to: number, low: number, high: number) => {
    const middle = (from + to) / 2;
    const bulge = low > 0 ? 0.07 : 0;
    const shape = polygon([
      ...sample(8, (u) =>
        point(mix(from, to, u), high + (high < 1 && low > 0 ? bulge * (1 - Math.abs(u * 2 - 1)) * 2 - bulge : 0)),
      ),
      ...sample(8, (u) =>
        point(mix(to, from, u), low > 0.3 ? low + bulge - bulge * 2 * (1 - Math.abs(u * 2 - 1)) : low),
      ),
    ]);
    const shine = blend(lighter(horn, high * 0.3), body.colours.accent, 0.35);
    brush.fill(shape, brush.radial(point(middle, mix(low, high, 0.65)), 0.12, [0, shine], [1, darker(horn, 0.4)]));
    brush.stroke(shape, css(lighter(body.colours.accent, 0.6), 0.75), 0.005);
  };
  brush.faded(ramp(0, 0.08, cover), () => {
    brush.fill(
      polygon([...sample(30, (u) => point(u, 1)), ...sample(30, (u) => point(1 - u, -0.1))]),
      css(darker(horn, 0.4)),
    );
    for (let index = 0; index < 6; index++) plate(Math.max(0, index - 0.5) / 5, Math.min(5, index + 0.5) / 5, 0.7, 1);
    for (let index = 0; index < 5; index++) plate(index / 5, (index + 1) / 5, 0.14, 0.7);
    for (let index = 0; index < 11; index++) plate(index / 11, (index + 1) / 11, -0.06, 0.14);
  });
}

export function paintSpines(brush: Brush, body: Anatomy): void {
  const length = body.genes.spines * 0.075;
  if (length < 0.003) return;
  const centre = body.at(0.45);
  const spike = (root: Vec, size: number) => {
    const angle = Math.atan2(root[1] - centre[1], (root[0] - centre[0]) * ramp(0, 0.35, body.girth) - 0.04);
    const tip = toward(root, angle, size);
    const paint = brush.linear(root, tip, [0, body.colours.flank, 0.3], [0.5, lighter(body.colours.belly, 0.6)]);
    brush.fill(
      ribbon([root, tip], (t) => size * 0.17 * (1 - t)),
      paint,
    );
  };
  for (let step = 0.14; step < 0.8; step += 0.058) {
    const t = ramp(0, 1, step);
    for (const side of [-0.97, 0.97]) spike(body.at(t, side), length);
    for (const side of [-0.66, -0.25, 0.25, 0.66]) {
      if (t > 0.28) spike(body.at(t + Math.abs(side) * 0.09, side), length * 0.6 * body.genes.spines);
    }
  }
}
