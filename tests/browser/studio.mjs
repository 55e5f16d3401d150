import { bundle } from "../../client/web/embed/bundle.mjs";

/** A blank page in which `Figure` and `portrait` paint creatures. */
export async function openStudio(browser, options) {
  const files = await bundle("src/art/creature/figure.ts", { format: "iife", globalName: "studio" });
  const page = await browser.newPage(options);
  await page.addScriptTag({
    content: `${files.find(({ path }) => path === "/viewer.js").bytes};Object.assign(window, studio);`,
  });
  return page;
}
