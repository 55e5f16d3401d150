// The shell of the docs, for tests that run it as it is written.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./harness.mjs";

/** The `sh` blocks of the section whose heading starts with `title`. */
export function shellBlocks(page, title) {
  const sections = readFileSync(join(root, "docs", page), "utf8").split(/^#+ /m);
  return [...sections.find((text) => text.startsWith(title)).matchAll(/^```sh\n(.*?)^```/gms)].map(([, script]) => script);
}
