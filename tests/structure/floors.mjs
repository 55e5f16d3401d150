// The floors of the simulation. Each line of floors.txt is `FLOOR PATH...`, where a PATH is a folder, a file, or a
// module (a .c and its .h, without the ending). A file may include its own PATH, a lower floor, or an earlier line of
// its own floor.
import { closestRow, isUnder, moduleOf } from "./imports.mjs";

const FOLDER = "server/sim/";
export const FLOORS_FILE = `${FOLDER}floors.txt`;

/** Why a file of one row may not include a file of another, if it may not. */
function objection(own, other) {
  if (other === own || other.floor < own.floor) return undefined;
  if (other.floor > own.floor) return `is on floor ${other.floor}, above its own floor ${own.floor}`;
  if (other.line === own.line) return `is its sibling on line ${own.line} of ${FLOORS_FILE}`;
  if (other.line > own.line) return `is on a later line of floor ${own.floor} in ${FLOORS_FILE}`;
}

export function* floorFaults(imports, text) {
  const files = [...imports.keys()].filter((file) => isUnder(file, FOLDER));
  const rows = [];
  for (const [index, line] of text.split("\n").entries()) {
    const [floor, ...paths] = line.replace(/#.*/, "").trim().split(/\s+/);
    const where = `${FLOORS_FILE}, line ${index + 1}`;
    if (!floor) continue;
    if (!/^\d+$/.test(floor) || paths.length === 0) {
      yield `${where}: expected FLOOR PATH...`;
      continue;
    }
    for (const path of paths.map((each) => FOLDER + each.replace(/\/$/, ""))) {
      if (rows.some((row) => row.path === path)) yield `${where}: ${path} is listed twice`;
      else if (!files.some((file) => isUnder(file, path))) yield `${where}: ${path} holds no source`;
      else rows.push({ path, floor: Number(floor), line: index + 1 });
    }
  }

  for (const file of files) {
    const own = closestRow(rows, file);
    if (!own) yield `${file} is under no path of ${FLOORS_FILE}`;
    for (const used of imports.get(file).filter((each) => moduleOf(each) !== moduleOf(file))) {
      const other = closestRow(rows, used);
      const why = own && other && objection(own, other);
      if (why) yield `${file} uses ${used}, which ${why}`;
    }
  }
}
