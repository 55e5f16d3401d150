import { element } from "./dom.ts";

/** The browser reads the file some time after the click. */
const DOWNLOAD_MS = 60000;

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
