// Which of the project's files each source file includes or imports. Other people's libraries are left out.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import typescript from "typescript";

// Prints, for each file, the modules that it imports as paths: `from .a import b` gives a and a/b.
const PYTHON_IMPORTS = `
import ast, json, pathlib, sys
def modules(node):
    if isinstance(node, ast.Import):
        return [alias.name.replace(".", "/") for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        base = "../" * (node.level - 1) + (node.module or "").replace(".", "/") or "."
        return [base] + [f"{base}/{alias.name}" for alias in node.names]
    return []
print(json.dumps([module for node in ast.walk(ast.parse(pathlib.Path(sys.argv[1]).read_bytes())) for module in modules(node)]))`;

// Each reader gives, for each import of a file, the paths that it could mean, in the order in which they are tried.

// The text is read, and not the compiler's output, so that includes for other processors and options count too.
const readC = (root, file) =>
  [...readFileSync(join(root, file), "utf8").matchAll(/^[ \t]*#[ \t]*include[ \t]*(["<])(.+?)[">]/gm)].map(([, quote, name]) =>
    quote === "<" ? [join(name)] : [join(dirname(file), name), join(name)],
  );

const readScript = (root, file) =>
  typescript
    .preProcessFile(readFileSync(join(root, file), "utf8"), true, true)
    .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
    .map(({ fileName }) => join(dirname(file), fileName))
    .map((path) => [path, `${path.replace(/\.js$/, "")}.ts`, `${path}/index.ts`]);

const readPython = (root, file) =>
  JSON.parse(execFileSync("python3", ["-c", PYTHON_IMPORTS, join(root, file)], { encoding: "utf8" })).map((module) =>
    [dirname(file), "."].flatMap((folder) => [join(folder, `${module}.py`), join(folder, module, "__init__.py")]),
  );

const readers = { ".c": readC, ".h": readC, ".inc": readC, ".ts": readScript, ".mjs": readScript, ".js": readScript, ".py": readPython };

/** A map from each source among `files` to the files that it uses. Paths are relative to `root`. */
export function readImports(root, files) {
  const known = new Set(files);
  const usedBy = (file) => readers[extname(file)](root, file).flatMap((paths) => paths.find((path) => known.has(path)) ?? []);
  return new Map(files.filter((file) => readers[extname(file)]).map((file) => [file, [...new Set(usedBy(file))]]));
}

/** A .c and its .h are one module. */
export const moduleOf = (file) => file.replace(/\.[ch]$/, "");

/** Whether a file is `path`, is in the folder `path`, or is the module `path`. */
export const isUnder = (file, path) => [file, moduleOf(file)].includes(path) || file.startsWith(path.replace(/\/?$/, "/"));

/** The row whose `path` holds a file most closely. */
export const closestRow = (rows, file) => rows.filter(({ path }) => isUnder(file, path)).sort((a, b) => b.path.length - a.path.length)[0];
