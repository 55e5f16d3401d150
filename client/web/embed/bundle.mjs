// Bundles the viewer in memory.
import { build } from "esbuild";
import { readdirSync, readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

/** The first with WebGL2. The library in tsconfig.json is the newest that it has in full. */
export const OLDEST_SAFARI = 15;

const contentTypes = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

const served = (name, bytes) => ({
  path: `/${name.replace(/^index\.html$|\.html$/, "")}`,
  contentType: contentTypes[extname(name)],
  bytes: Buffer.from(bytes),
});

/** Returns the files to serve, each as {path, contentType, bytes}. An `entry`, relative to client/web, replaces both pages' scripts. */
export async function bundle(entry, options = {}) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: entry === undefined ? { viewer: "src/main.ts", story: "src/story/main.ts" } : { viewer: entry },
    outdir: "out",
    write: false,
    bundle: true,
    minify: true,
    format: "esm",
    target: `safari${OLDEST_SAFARI}`,
    loader: { ".glsl": "text", ".woff2": "file" },
    logLevel: "warning",
    ...options,
  });
  const folder = join(root, "public");
  return [
    ...readdirSync(folder).map((name) => served(name, readFileSync(join(folder, name)))),
    ...outputFiles.map((file) => served(basename(file.path), file.contents)),
  ];
}
