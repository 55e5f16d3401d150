// Browsers in which something that the page relies on is missing or forbidden.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../system/harness.mjs";
import { openViewer, sharedBrowser } from "./browser.mjs";
import { buttonOf, openPanel, signIn } from "./page.mjs";

const browser = await sharedBrowser();

test("at the start", async (t) => {
  const server = await startServer(t, { fish: 200 });
  const open = (t, options) => openViewer(t, browser, server, { drawing: "fps=10&resolution=0.1", ...options });

  await t.test("a page that may not store anything shows the sea, and signs in", async (t) => {
    const script = () => {
      const get = () => {
        throw new DOMException("Access is denied for this document.", "SecurityError");
      };
      for (const area of ["sessionStorage", "localStorage"]) Object.defineProperty(window, area, { get });
    };
    const page = await open(t, { script });
    await openPanel(page, "operate");
    await signIn(page, server.token);
    await buttonOf(page, "Sign out").waitFor();
  });

  for (const [when, script] of [
    ["as it is built", () => delete WebGL2RenderingContext.prototype.createShader],
    ["in every picture", () => delete WebGL2RenderingContext.prototype.viewport],
  ]) {
    await t.test(`a page that fails ${when} says so in its language`, async (t) => {
      const page = await open(t, { script, ready: "text=ne fonctionne pas", locale: "fr-FR", tolerated: /./ });
      assert.equal(await page.locator(".apology").isVisible(), true);
    });
  }

  await t.test("a page whose script cannot be parsed says so", async (t) => {
    const page = await open(t, { tolerated: /./ });
    await page.route("**/viewer.js", (route) => route.fulfill({ contentType: "text/javascript", body: "a ?!= b" }));
    await page.reload();
    await page.getByText("The aquarium could not start.").waitFor();
  });
});
