// The values at which a setting's slider stops. One step is always a modest change; the rest of a range is typed.
import type { Setting } from "../../net/answers.ts";

/** A range of more than this many times the default is not spanned whole. */
const WIDE = 30;
/** Such a slider goes this many times below and above the default, in equal ratios. */
const REACH = 10;
const ROUND_NUMBERS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];
const LEAST_EVEN_STEPS = 50;

const tidy = (value: number) => Number(value.toPrecision(7));

function ratioStops(from: number, to: number): number[] {
  const stops: number[] = [];
  for (let decade = 10 ** Math.floor(Math.log10(from)); decade <= to; decade *= 10)
    stops.push(...ROUND_NUMBERS.map((round) => tidy(round * decade)));
  return stops.filter((stop) => stop >= from && stop <= to);
}

function evenStops(least: number, most: number): number[] {
  const step = 10 ** Math.floor(Math.log10((most - least) / LEAST_EVEN_STEPS));
  const [first, last] = [Math.ceil(tidy(least / step)), Math.floor(tidy(most / step))];
  return Array.from({ length: last - first + 1 }, (_, index) => tidy((first + index) * step));
}

/** They rise, and include the default and the value. */
export function sliderStops(setting: Pick<Setting, "type" | "least" | "most" | "value" | "default">): number[] {
  const { least, most, type } = setting;
  const [usual, value] = [Number(setting.default), Number(setting.value)];
  const stops =
    usual > 0 && most > usual * WIDE
      ? ratioStops(Math.min(usual / REACH, value / 2 || usual), Math.max(usual * REACH, value * 2))
      : evenStops(least, most);
  const fitting = stops.filter((stop) => stop >= least && stop <= most && (type !== "whole" || Number.isInteger(stop)));
  return [...new Set([...fitting.filter((stop) => stop !== tidy(value) && stop !== tidy(usual)), usual, value])].sort(
    (a, b) => a - b,
  );
}
