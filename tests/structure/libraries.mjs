// A library uses only what its row of the table in docs/development.md allows. Tests may use anything.
import { closestRow, isUnder } from "./imports.mjs";

export const TABLE_FILE = "docs/development.md";
const SIMULATION = "server/sim/";
const SIMULATION_INTERFACE = ["server/sim/sim.h", "server/sim/api/"];

const cellsOf = (line) => line.split("|").slice(1, -1).map((cell) => cell.trim());
const pathsIn = (cell) => [...cell.matchAll(/`(.+?)`/g)].map((match) => match[1]);

/** The rows of the table that has a column "May use". */
function readTable(markdown) {
  const table = markdown.split("\n\n").find((block) => cellsOf(block.split("\n")[0]).includes("May use")) ?? "";
  const [headings, , ...rows] = table.trim().split("\n").map(cellsOf);
  return rows.map((cells) => ({ path: pathsIn(cells[0])[0], allowed: pathsIn(cells[headings.indexOf("May use")]) }));
}

export function* libraryFaults(imports, markdown) {
  const rows = readTable(markdown);
  for (const path of new Set(rows.flatMap((row) => [row.path, ...row.allowed])))
    if (![...imports.keys()].some((file) => isUnder(file, path))) yield `${TABLE_FILE} names ${path}, which holds no source`;

  for (const [file, usedFiles] of imports) {
    if (isUnder(file, "tests/")) continue;
    const row = closestRow(rows, file);
    if (!row) {
      yield `${file} is in no folder of the table in ${TABLE_FILE}`;
      continue;
    }
    for (const used of usedFiles) {
      // Allowing a folder does not allow a library that has its own row inside it.
      const library = closestRow(rows, used);
      const isAllowed = library === row || row.allowed.some((path) => library && isUnder(used, path) && isUnder(path, library.path));
      if (!isAllowed) yield `${file} uses ${used}, which the row of ${row.path} in ${TABLE_FILE} does not allow`;
      else if (isUnder(used, SIMULATION) && !isUnder(file, SIMULATION) && !SIMULATION_INTERFACE.some((path) => isUnder(used, path)))
        yield `${file} uses ${used}, but the simulation offers only ${SIMULATION_INTERFACE.join(" and ")}`;
    }
  }
}
