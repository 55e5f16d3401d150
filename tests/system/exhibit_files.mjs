// Writes an exhibit's folder for a test.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { temporaryFolder } from "./harness.mjs";

/** `files` maps each name to its content, or to a function that makes it at a path. */
export function exhibitFolder(files) {
  const folder = join(temporaryFolder(), "Ausstellung Südsee");
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    if (typeof content === "function") content(join(folder, name));
    else writeFileSync(join(folder, name), content);
  }
  return folder;
}
