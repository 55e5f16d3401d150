// What the benchmarks of the tick share.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";

/** The command line's flags, each of the type of its default, and its other `words`. */
export function readFlags(defaults) {
  const options = Object.fromEntries(Object.keys(defaults).map((name) => [name, { type: "string" }]));
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const flags = { ...defaults, words: positionals };
  for (const [name, text] of Object.entries(values)) {
    flags[name] = typeof defaults[name] === "number" ? Number(text) : text;
    if (Number.isNaN(flags[name])) throw new Error(`--${name} takes a number, not '${text}'`);
  }
  return flags;
}

export const quantile = (values, share) => [...values].sort((a, b) => a - b)[Math.round(share * (values.length - 1))];

export function peakMegabytes(server) {
  const [, kibibytes] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"));
  return Math.round((kibibytes * 1024) / 1e6);
}

/** A target that is missed makes the program fail in the end. */
export function report(what, figure, holds, target) {
  if (target && !holds) process.exitCode = 1;
  console.log(`${what.padEnd(52)} ${String(figure).padStart(6)}${target ? `   ${target.padEnd(14)} ${holds ? "ok" : "MISSED"}` : ""}`);
}
