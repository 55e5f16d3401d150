// No module may depend on itself through others.
import { moduleOf } from "./imports.mjs";

/** The steps of a shortest way from a module back to itself, or undefined. */
function shortestCircle(stepsFrom, start) {
  const ways = new Map([[start, []]]);
  for (const [module, way] of ways) {
    for (const step of stepsFrom.get(module) ?? []) {
      const next = moduleOf(step.used);
      if (next === start) return [...way, step];
      if (!ways.has(next)) ways.set(next, [...way, step]);
    }
  }
}

/** The shortest circles first, and then longer ones until every module that is in a circle has been named. */
export function circleFaults(imports) {
  const stepsFrom = new Map();
  for (const [file, usedFiles] of imports) {
    const steps = usedFiles.filter((used) => moduleOf(used) !== moduleOf(file)).map((used) => ({ file, used }));
    stepsFrom.set(moduleOf(file), [...(stepsFrom.get(moduleOf(file)) ?? []), ...steps]);
  }
  const circles = [...stepsFrom.keys()].map((module) => shortestCircle(stepsFrom, module)).filter(Boolean);
  const named = new Set();
  const faults = [];
  for (const circle of circles.sort((a, b) => a.length - b.length)) {
    if (circle.every(({ file }) => named.has(moduleOf(file)))) continue;
    for (const { file } of circle) named.add(moduleOf(file));
    faults.push(`a circle: ${circle.map(({ file, used }) => `${file} uses ${used}`).join("; ")}`);
  }
  return faults;
}
