// The file that `shoal report` writes, opened as whoever gets it by mail would.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { atEnd, startServer, temporaryFolder, until } from "../system/harness.mjs";
import { sharedBrowser } from "./browser.mjs";

const MARKUP = `</title></script><script>ran=1</script><img src=x onerror='ran=1'>"&amp;%s{0}`;

const folder = temporaryFolder();
mkdirSync(join(folder, "texts"));
writeFileSync(join(folder, "exhibit.ini"), `title = ${MARKUP}\nlogo = logo.svg\n`);
writeFileSync(join(folder, "texts/en.ini"), `[texts]\nreportInBrief = ${MARKUP.replace("{0}", "")}\nreportModel = ${MARKUP}\n[founders]\nSardine = <i>'Pilchard'</i>\n`);
writeFileSync(
  join(folder, "logo.svg"),
  `<svg xmlns="http://www.w3.org/2000/svg" width="60" height="20" onload="top.ran=1"><script>top.ran=1</script><image href="beside.png"/><rect width="9" height="9"/></svg>`,
);
const server = await startServer({ after }, { fish: 300, settings: { "exhibit.dir": folder, "director.enabled": false } });
assert.ok((await server.command("create", { x: "50%", y: "30%", like: "sardine", name: MARKUP })).ok);
assert.ok((await (await server.connect()).command("feed", { x: "50%", y: "30%" })).ok);
await until("the visit to be saved", async () => (await server.get("/api/report")).visits.actions > 0);
const file = join(temporaryFolder(), "report.html");
writeFileSync(file, (await server.shoal("report")).stdout);
const browser = await sharedBrowser();

/** When `t` ends, any error, refusal by the file's own policy, or request but for the file is a failure. */
async function open(t, options) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || request.url().startsWith("data:") || faults.push(request.url()));
  atEnd(t, async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(pathToFileURL(file).href);
  return page;
}

const page = await open({ after });

test("a title, texts, names and a logo stay text or never run", async () => {
  assert.equal(await page.textContent("h1"), MARKUP);
  assert.ok((await page.title()).startsWith(MARKUP));
  assert.equal(await page.getAttribute("section", "aria-label"), MARKUP.replace("{0}", ""));
  assert.equal(await page.textContent(".gallery h4"), MARKUP);
  assert.equal(await page.textContent(".gallery p"), MARKUP.replace("{0}", "<i>'Pilchard'</i>"));
  const found = await page.evaluate(() => ({ ran: window.ran, scripts: document.scripts.length, images: [...document.images].map((image) => image.naturalWidth) }));
  assert.deepEqual(found, { ran: undefined, scripts: 1, images: [60] });
});

test("its policy lets its own script paint every portrait, and its own style apply", async () => {
  const painted = await page.$$eval(".portrait", (frames) =>
    frames.map(({ firstChild: canvas }) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((value, at) => at % 4 === 3 && value > 0).length / (data.length / 4);
    }),
  );
  assert.ok(painted.length > 0 && painted.every((share) => share > 0.02 && share < 0.9), `${painted}`);
  assert.equal(await page.$eval("h1", (title) => getComputedStyle(title).color), "rgb(255, 255, 255)");
});

test("with no script it has its figures, charts and sketches, and fits a phone", async (t) => {
  const phone = await open(t, { javaScriptEnabled: false, viewport: { width: 340, height: 600 } });
  assert.equal(await phone.textContent(".headlines dd"), "1");
  assert.ok(await phone.getByRole("img", { name: "Visits by hour" }).isVisible());
  assert.ok((await phone.locator(".gallery .portrait path").first().boundingBox()).width > 20);
  assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 340);
});
