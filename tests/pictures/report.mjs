// Makes docs/images/report.jpg from a real `shoal report`: node tests/pictures/report.mjs [FOLDER]
// The sea is simulated, in a few minutes, and its records are spread over a month. The visits are invented.
// A folder keeps that history for the next run.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { launchBrowser } from "../browser/browser.mjs";
import { root, run, startServer, temporaryFolder } from "../system/harness.mjs";

const ZONE = "Europe/Paris";
const [FIRST_DAY, LAST_DAY] = ["2026-11-01", "2026-11-30"];
const START = Date.parse(`${FIRST_DAY}T00:00+01:00`) / 1000;
const HOURS = 30 * 24;
const CREATURES = 36;
const TICKS_BETWEEN_CREATURES = 4 * 3600;
const MODELS = ["tang", "sardine", "jellyfish", "turtle", "shrimp", "mackerel", "lanternfish"];

let seed = 7;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

async function liveWithVisitors(data) {
  const endings = [];
  const settings = { "clock.speed": 100, "visitors.budget": 1e5, "visitors.total_budget": 1e5 };
  const server = await startServer({ after: (ending) => endings.push(ending) }, { data, settings, args: ["--seed", 7] });
  for (let made = 0; made < CREATURES; made++) {
    const genes = Object.fromEntries(["hue", "accent_hue", "pattern", "contrast", "tail_span", "dorsal_height"].map((gene) => [gene, random()]));
    const design = { like: MODELS[made % MODELS.length], genes };
    const { x, y } = (await server.command("design", design)).data;
    await server.command("create", { ...design, x, y }, { token: null });
    await server.ticks(TICKS_BETWEEN_CREATURES);
  }
  for (const ending of endings) await ending();
}

/** A museum that opens from 10 to 18, rests on Mondays and is full at weekends. Its power fails twice. */
function inventHour(index) {
  const local = new Date((START + (index + 1) * 3600) * 1000);
  const [weekday, hour] = [local.getUTCDay(), local.getUTCHours()];
  const crowd = [2.1, 0, 0.8, 1.3, 0.9, 1, 2.4][weekday] * ([6, 13, 10, 8, 14, 17, 13, 6][hour - 10] ?? 0);
  const visits = Math.round(crowd * (0.7 + 0.6 * random()) + (hour > 7 && hour < 22 && random() < 0.25 ? 1 : 0));
  const seconds = Math.round(visits * (130 + 110 * random() + (weekday % 6 ? 0 : 60)));
  const up = { 194: 1200, 195: 0, 196: 0, 197: 2500, 535: 2100 }[index] ?? 3600;
  const at = new Date((START + index * 3600) * 1000).toISOString().replace(".000", "");
  return up ? [`('${at}', '${local.toISOString().slice(0, 10)}', ${hour}, ${visits}, ${seconds}, ${Math.round(visits * 3.4)}, ${up})`] : [];
}

function spreadOverMonth(file) {
  const at = (tick) => `strftime('%Y-%m-%dT%H:%M:%SZ', ${START} + ${tick} * ${HOURS * 3600 - 1} / (SELECT tick FROM world), 'unixepoch')`;
  const input = `
    UPDATE world SET created_at = ${at("first_tick")}, saved_at = ${at("tick")};
    UPDATE species SET born_at = ${at("born_tick")}, extinct_at = ${at("extinct_tick")};
    ${["events", "checkpoints", "moments"].map((table) => `UPDATE ${table} SET at = ${at("tick")};`).join("")}
    DELETE FROM attendance;
    INSERT INTO attendance VALUES ${Array.from({ length: HOURS }, (_, index) => inventHour(index)).flat()};
    INSERT INTO events (tick, at, kind, source, detail, count)
      SELECT tick, saved_at, column1, 'visitor', '', CAST(column2 * (SELECT sum(actions) FROM attendance) AS INTEGER)
      FROM world, (VALUES ('feed', 0.62), ('predator', 0.09));`;
  execFileSync("sqlite3", [file], { input });
}

const data = process.argv[2] ?? temporaryFolder();
const file = join(data, "shoal.db");
if (!existsSync(file)) {
  await liveWithVisitors(data);
  spreadOverMonth(file);
}
const report = await run("shoal", ["report", "--db", file, "--from", FIRST_DAY, "--to", LAST_DAY], { env: { TZ: ZONE } });
if (report.status !== 0) throw new Error(report.stderr);

const browser = await launchBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1000, height: 800 } });
  await page.setContent(report.stdout);
  const whole = await page.screenshot({ fullPage: true });
  // In two columns, of which the second begins with what evolved.
  const height = Math.round((await page.locator("#reportEvolution").boundingBox()).y) - 30;
  const halves = await browser.newPage({ viewport: { width: 2000, height } });
  const picture = `url(data:image/png;base64,${whole.toString("base64")})`;
  await halves.setContent(`<body style="background: ${picture} 0 0 no-repeat, ${picture} 1000px -${height}px no-repeat">`);
  await halves.screenshot({ path: join(root, "docs/images/report.jpg"), quality: 72 });
} finally {
  await browser.close();
}
