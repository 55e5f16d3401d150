// deploy/kiosk.sh with a real Chromium, whose processes are then killed. The page reports to the test's own server.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { root, temporaryFolder, until } from "../system/harness.mjs";

const FLAGS = [
  "--headless",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-background-networking",
  "--disable-quic",
  "--disable-component-update",
  "--disable-sync",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

// Asks for a new WebGL context whenever it has none, and freezes when it is told to.
const PAGE = `<!doctype html><script type="module">
  const load = crypto.randomUUID();
  for (let gl, contexts = 0; ; await new Promise((done) => setTimeout(done, 100))) {
    if (!gl || gl.isContextLost()) if ((gl = document.createElement("canvas").getContext("webgl2"))) contexts++;
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    const answer = await fetch("/report?" + new URLSearchParams({ load, contexts }));
    if ((await answer.text()) === load) for (;;);
  }
</script>`;

function descendants(pid) {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap((task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").split(" "));
    return children.filter(Boolean).flatMap((child) => [{ pid: Number(child), command: readFileSync(`/proc/${child}/cmdline`, "utf8") }, ...descendants(child)]);
  } catch {
    return []; // it has just ended
  }
}

async function startKiosk(t, { refusing = false, patience = 60 } = {}) {
  const kiosk = { log: "", refusing, refused: 0, frozen: "", page: undefined };
  const site = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    if (kiosk.refusing) return kiosk.refused++, response.writeHead(502).end();
    if (pathname !== "/report") return response.writeHead(200, { "Content-Type": "text/html" }).end(PAGE);
    kiosk.page = { load: searchParams.get("load"), contexts: Number(searchParams.get("contexts")) };
    response.end(kiosk.frozen);
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  const scratch = temporaryFolder();
  const launcher = spawn(join(root, "deploy/kiosk.sh"), [`http://127.0.0.1:${site.address().port}/`, ...FLAGS], {
    env: { ...process.env, TMPDIR: scratch, KIOSK_PATIENCE_SECONDS: patience },
    stdio: ["ignore", "ignore", "pipe"],
  });
  launcher.stderr.setEncoding("utf8").on("data", (text) => (kiosk.log += text));
  const ended = once(launcher, "close"); // once all of Chromium has let go of the log
  t.after(async () => {
    launcher.kill();
    await ended;
    site.close();
  });
  kiosk.kill = async (pattern) => {
    const find = () => descendants(launcher.pid).filter(({ command }) => pattern.test(command));
    for (const { pid } of await until(`a process like ${pattern}`, () => find().length > 0 && find())) process.kill(pid, "SIGKILL");
  };
  kiosk.shows = (what, wanted) => until(what, () => kiosk.page?.contexts > 0 && wanted(kiosk.page) && kiosk.page);
  return kiosk;
}

test("the kiosk outlives an error page, crashes of the GPU process, a crashed tab and a dead browser", async (t) => {
  const kiosk = await startKiosk(t, { refusing: true });
  await until("the error page", () => kiosk.refused > 0);
  kiosk.refusing = false;
  let page = await kiosk.shows("the page", () => true);

  for (let crash = 1; crash <= 4; crash++) {
    await kiosk.kill(/--type=gpu-process/);
    page = await kiosk.shows(`WebGL after crash ${crash}`, ({ contexts }) => contexts > page.contexts);
  }
  assert.doesNotMatch(kiosk.log, /starts again/);

  await kiosk.kill(/--type=renderer/);
  page = await kiosk.shows("the page after its crash", ({ load }) => load !== page.load);
  assert.match(kiosk.log, /the page crashed, so Chromium starts again/);

  await kiosk.kill(/^(?!.*--type=).*--remote-debugging-pipe/);
  await kiosk.shows("the page in a new browser", ({ load }) => load !== page.load);
  assert.match(kiosk.log, /Chromium ended, so Chromium starts again/);
});

test("a page that freezes is loaded again", async (t) => {
  const kiosk = await startKiosk(t, { patience: 10 });
  kiosk.frozen = (await kiosk.shows("the page", () => true)).load;
  await kiosk.shows("another load", ({ load }) => load !== kiosk.frozen);
  assert.match(kiosk.log, /the page has not answered for 10 s/);
});
