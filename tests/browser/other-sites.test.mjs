// A museum's own web page, on another origin, using the HTTP API from Chromium.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { startServer } from "../system/harness.mjs";
import { launchBrowser } from "./browser.mjs";

async function startSite(t) {
  const site = createServer((_, response) => response.setHeader("Content-Type", "text/html").end("<title>Museum</title>"));
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close().closeAllConnections());
  return `http://127.0.0.1:${site.address().port}`;
}

/** Runs in the page. Gives each answer's status, or the error's name. */
function askFromPage({ url, token }) {
  const body = JSON.stringify({ name: "feed", args: { x: 100, y: 100, amount: 1 } });
  const asking = [
    fetch(`${url}/healthz`),
    fetch(`${url}/api/commands`, { method: "POST", body }),
    fetch(`${url}/api/commands`, { method: "POST", body, headers: { "Content-Type": "application/json", Authorization: `Bearer ${token}` } }),
    fetch(`${url}/api/commands`, { method: "POST", body: '{"name": "pause"}' }),
  ];
  return Promise.all(asking.map((answer) => answer.then(({ status }) => status, ({ name }) => name)));
}

test("a page on a listed site gets its answers, and one on another site changes nothing", async (t) => {
  const [listed, other] = [await startSite(t), await startSite(t)];
  const server = await startServer(t, { fish: 500, settings: { "server.origins": listed, "clock.paused": "on" } });
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const { food } = await server.get("/api/status");
  for (const [site, answers] of [[listed, [200, 200, 200, 403]], [other, Array(4).fill("TypeError")]]) {
    await page.goto(site);
    assert.deepEqual(await page.evaluate(askFromPage, { url: server.url, token: server.token }), answers);
    assert.equal((await server.get("/api/status")).food, food + 2);
  }
});
