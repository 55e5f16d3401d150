// A small world with a history, and ways to read what the page's 2D canvases show.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { simulate, startServer, temporaryFolder } from "../system/harness.mjs";

const QUICK_EVOLUTION = { "evolution.speciation_seconds": 10, "evolution.parasites": 6, "balance.grace_seconds": 30 };
/** Extinct ancestors take hours to come about, so the newest hybrids are given an extinct first or second parent. */
const DEEPEN = [
  ["parent_a", "NOT NULL"],
  ["parent_b", "NULL"],
].map(
  ([parent, extinction]) => `UPDATE species AS child SET ${parent} =
    (SELECT max(id) FROM species WHERE extinct_tick IS NOT NULL AND id < child.id
      AND id NOT IN (SELECT parent_a FROM species WHERE parent_a IS NOT NULL))
    WHERE id = (SELECT max(id) FROM species WHERE parent_b IS NOT NULL AND extinct_tick IS ${extinction});`,
);
/** Which of these a world sees is luck, so the newest of the extinct are given one each: a cause, a species and a food. */
export const ENDINGS = [
  "'predation', 15, NULL",
  "'starvation', 1, NULL",
  "'starvation', NULL, 'krill'",
  "'parasites', NULL, NULL",
  "'old age', NULL, NULL",
].map(
  (ending, skipped) => `UPDATE species SET (extinction_cause, extinction_species_id, extinction_food) = (${ending})
    WHERE id = (SELECT id FROM species WHERE extinct_tick IS NOT NULL ORDER BY id DESC LIMIT 1 OFFSET ${skipped});`,
);
/** So is whether a founder comes back twice. */
const RETURNS = `INSERT INTO events (tick, at, kind, source, detail, species_id)
  SELECT tick, saved_at, 'immigration', 'balance', '2 arrived', 11 FROM world, (VALUES (1), (2));`;

/** A paused server whose world is 40 minutes old, and every species that it has had, from the oldest. */
export async function agedServer(t) {
  const data = temporaryFolder();
  const assignments = Object.entries(QUICK_EVOLUTION).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
  await simulate("--data", data, "--fish", 600, "--seed", 7, "--for", "40m", ...assignments);
  execFileSync("sqlite3", [join(data, "shoal.db"), ...DEEPEN, ...ENDINGS, RETURNS]);
  const server = await startServer(t, { data, fish: 600, settings: { "director.enabled": false, "clock.paused": true } });
  const { species } = await server.get("/api/species?limit=1000");
  return { server, species };
}

/**
 * Runs in the page, and keeps on each 2D canvas the texts and curves drawn since it was last cleared, and
 * the picture drawn before each text.
 */
export function recordDrawing() {
  const { prototype } = CanvasRenderingContext2D;
  const before = (name, record) => {
    const original = prototype[name];
    prototype[name] = function (...values) {
      record((this.canvas.drawn ??= { texts: [], curves: [], pictures: {} }), this, ...values);
      return original.apply(this, values);
    };
  };
  before("clearRect", (drawn) => Object.assign(drawn, { texts: [], curves: [] }));
  before("fillText", (drawn, pen, text, x, y) => {
    const place = pen.getTransform().transformPoint({ x, y });
    drawn.texts.push({ text, x: place.x / devicePixelRatio, y: place.y / devicePixelRatio });
    drawn.pictures[text] = drawn.picture;
  });
  before("drawImage", (drawn, _pen, picture) => (drawn.picture = picture));
  before("bezierCurveTo", (drawn, _pen, ...values) => (drawn.path = { fromY: values[1], toY: values[5] }));
  before("stroke", (drawn, pen) => {
    if (drawn.path) drawn.curves.push({ ...drawn.path, dashed: pen.getLineDash().length > 0 });
    drawn.path = undefined;
  });
}

/** What a canvas shows, with places from its corner. A text has `seen` if it is within the canvas and nothing covers it. */
export const drawingOn = (canvas) =>
  canvas.evaluate((element) => {
    const { left, top } = element.getBoundingClientRect();
    const { texts = [], curves = [] } = element.drawn ?? {};
    const seen = ({ x, y }) => document.elementFromPoint(left + x + 4, top + y) === element;
    return { curves, texts: texts.map((text) => ({ ...text, seen: seen(text) })) };
  });

/** What the page should say, in English, of how this species ended. `nameOf` takes an id. */
export function fateOf({ extinction_cause: cause, extinction_species_id: other, extinction_food: food }, nameOf) {
  if (cause === "predation") return other ? `hunted out by ${nameOf(other)}` : "hunted out";
  if (cause === "starvation" && other) return `starved when ${nameOf(other)} grew scarce`;
  if (cause === "starvation") return food ? `starved for want of ${food}` : "starved";
  return cause === "parasites" ? "worn down by parasites" : cause;
}

/** Has the page's questions to the history refused as by a full queue, until the function returned is called. */
export async function refuseHistory(page) {
  const history = /\/api\/(species|tree|census|foodweb)/;
  const error = { code: "unavailable", reason: "busy", message: "the history is busy", details: {} };
  await page.route(history, (route) => route.fulfill({ status: 503, json: { ok: false, error } }));
  return () => page.unroute(history);
}
