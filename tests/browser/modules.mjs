import { bundle } from "../../client/web/embed/bundle.mjs";

/** Imports one of the viewer's modules that needs no browser, by its path under src/. */
export async function load(path) {
  const { bytes } = (await bundle(`src/${path}`)).find((file) => file.path === "/viewer.js");
  return import(`data:text/javascript;base64,${bytes.toString("base64")}`);
}
