// A figure over a species' life, in a line of text's height.
import { reversed } from "../../maths.ts";
import { shape } from "../svg.ts";

const [WIDTH, HEIGHT] = [100, 24];

/** The band round the line is `spreads` wide on either side. With `floor`, the picture reaches down to that. */
export function sparkline(
  ticks: readonly number[],
  means: readonly (number | null)[],
  { spreads = [], floor = Infinity }: { spreads?: readonly (number | null)[]; floor?: number },
): SVGElement {
  const samples = means.flatMap((mean, at) => (mean === null ? [] : { tick: ticks[at], mean, spread: spreads[at] ?? 0 }));
  const low = Math.min(floor, ...samples.map(({ mean, spread }) => mean - spread));
  const high = Math.max(...samples.map(({ mean, spread }) => mean + spread));
  const edge = (side: number) =>
    samples.map(({ tick, mean, spread }) => {
      const x = ((tick - ticks[0]) / (ticks[ticks.length - 1] - ticks[0] || 1)) * WIDTH;
      return `${x.toFixed(1)},${(HEIGHT * (1 - (mean + side * spread - low) / (high - low || 1))).toFixed(1)}`;
    });
  return shape(
    "svg",
    { class: "sparkline", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    shape("polygon", { points: [...edge(1), ...reversed(edge(-1))].join(" ") }),
    shape("polyline", { points: edge(0).join(" ") }),
  );
}
