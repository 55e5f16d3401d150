// The viewer names genes by their place in a list, which must be the protocol's.
import { transformSync } from "esbuild";
import { readFileSync } from "node:fs";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

export const GENES_HEADER = read("../../../protocol/genes.h");

/** Throws unless src/stream/genes.ts has the header's genes in its order, spelt in camel case. */
export async function checkGenes(header = GENES_HEADER) {
  const { code } = transformSync(read("../src/stream/genes.ts"), { loader: "ts" });
  const { GENES } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const wanted = Array.from(header.matchAll(/X\(GENE_\w+, "(\w+)"\)/g), ([, name]) =>
    name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
  );
  for (let at = 0; at < Math.max(wanted.length, GENES.length); at++) {
    if (wanted[at] === GENES[at]) continue;
    const [theirs, ours] = [wanted[at] ?? "absent", GENES[at] ?? "absent"];
    throw new Error(`gene ${at} is ${theirs} in protocol/genes.h, but ${ours} in client/web/src/stream/genes.ts`);
  }
}
