// Finds the facts in what a program printed or a route answered.
import { keysOf } from "./facts.mjs";

const lines = (text) => text.split("\n").filter(Boolean);

/** Each column with its place, since a script may read a CSV by position. */
export const columnsOf = (csv) => Object.fromEntries(csv.split(/\r?\n/)[0].split(",").map((name, place) => [`column ${place + 1}`, name]));

/** The values that a settings file sets, as `section.key=value`. */
function assignmentsOf(text) {
  let section;
  return lines(text).flatMap((line) => {
    section = /^\[(\w+)\]/.exec(line)?.[1] ?? section;
    const [, key, value] = /^(\w+) *= *"?(.*?)"?$/.exec(line) ?? [];
    return key ? [`${section}.${key}=${value}`] : [];
  });
}

/** Each metric with its type, and each series with its labels. The labels of shoal_build_info vary in value. */
function metricsOf(text) {
  const types = [...text.matchAll(/^# TYPE (.*)$/gm)].map((match) => match[1]);
  const series = lines(text).filter((line) => !line.startsWith("#")).map((line) => line.replace(/ \S+$/, ""));
  const labelled = series.flatMap((each) => {
    const labels = [...each.matchAll(/(\w+)="(.*?)"/g)];
    const name = each.split("{")[0];
    return [name, ...labels.map(([pair, label]) => `${name}{${name === "shoal_build_info" ? label : pair}}`)];
  });
  return [...new Set([...types, ...labelled])];
}

// Chosen by a use's `read`.
const readers = {
  json: (text) => ({ keys: keysOf(JSON.parse(text)) }),
  lines: (text) => ({ keys: keysOf(...lines(text).map((line) => JSON.parse(line))) }),
  html: (text) => ({ exact: { html: /^<!doctype html>/i.test(text) } }),
  csv: (text) => ({ exact: columnsOf(text) }),
  text: (text) => ({ exact: { text: text.trim() } }),
  ini: (text) => ({ names: assignmentsOf(text) }),
  metrics: (text) => ({ names: metricsOf(text) }),
  catalog: (text) => ({
    names: Object.entries(JSON.parse(text))
      .filter(([list, items]) => !["species", "predators"].includes(list) && Array.isArray(items))
      .flatMap(([list, items]) => items.map((item) => `${list}: ${item.name ?? item}`)),
  }),
  settings: (text) => ({
    settings: Object.fromEntries(
      JSON.parse(text).settings.map(({ key, type, default: initial, least, most, choices, live }) => [key, { type, default: initial, least, most, choices, live }]),
    ),
  }),
};

/** The facts of an answer: `exact` values, and what the reader named `read` finds in its text. */
export function factsOf(exact, read, text) {
  const facts = read && text ? readers[read](text) : {};
  return { ...facts, exact: { ...exact, ...facts.exact }, printed: text };
}
