// The page's texts, for the server, which checks an exhibit's against them.
import { build } from "esbuild";
import { fileURLToPath } from "node:url";

/** Maps each key to its text in English, French and Spanish. */
export async function loadTexts() {
  const entry = fileURLToPath(new URL("../src/texts.ts", import.meta.url));
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, write: false, format: "esm" });
  return (await import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`)).TEXTS;
}

/** Returns the files to serve, as `bundle` does. */
export async function textFiles() {
  const english = Object.entries(await loadTexts()).map(([key, [text]]) => [key, text]);
  return [{ path: "/texts.json", contentType: "application/json", bytes: Buffer.from(JSON.stringify(Object.fromEntries(english))) }];
}
