// News of births, extinctions, arrivals and events, as the stream tells of them.
import { css, fromHex, lighter } from "../art/colour.ts";
import { request } from "../net/api.ts";
import { Query } from "../net/query.ts";
import { speciesName } from "../species-names.ts";
import { RARITIES, type SeaEvent, type SpeciesLook } from "../stream/scene.ts";
import { text, word } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { box, button, element, write, type Child, type Part } from "./dom.ts";
import { MINUTE } from "./durations.ts";
import { fatesOf } from "./fates.ts";
import { icon } from "./icons.ts";
import { portraitOf, rarityBadge } from "./portraits.ts";

const MOST_ITEMS = 3;
const ITEM_MS = 14000;
/** A founder that keeps failing, and keeps coming back, is news only so often. */
const QUIET_TICKS = 10 * MINUTE;
/** The history learns of an extinction up to a second after the stream does. */
const LAG_MS = 1000;

type SpeciesNews = "newsBorn" | "newsExtinct" | "newsArrived";

export function newsFeed(viewer: Viewer): Part {
  const root = element("div", { className: "news-feed", role: "log", ariaLabel: text("news") });
  let known: SpeciesLook[] | undefined;
  let since = Infinity;
  let knownEvents: number[] = [];
  /** The tick of each item about a species, by its kind and id, while it is too soon for another. */
  const told = new Map<string, number>();
  /** For each line that awaits the cause of an extinction. */
  const inquests = new Map<HTMLElement, Query<string | undefined>>();

  /** An item is a button only if it leads somewhere. */
  const post = (kind: string, open: (() => void) | false, ...contents: Child[]) => {
    const item = open ? button(`news glass ${kind}`, open, ...contents) : box(`news glass ${kind}`, ...contents);
    root.append(item);
    if (root.children.length > MOST_ITEMS) root.firstElementChild?.remove();
    setTimeout(() => item.remove(), ITEM_MS);
  };
  const causeOfEnd = (id: number) => {
    const line = element("span", { className: "fate" });
    const inquest = new Query(viewer.connection, {
      load: async (signal) => (await fatesOf((await request("species", { ids: id }, signal)).species, signal)).get(id),
      show: (fate) => write(line, fate ?? ""),
      everyMs: LAG_MS,
    });
    // Every page hears of it at the same moment, and they must not all ask at once.
    inquest.reload(LAG_MS * (1 + Math.random()));
    inquests.set(line, inquest);
    return line;
  };
  const postSpecies = (look: SpeciesLook, news: SpeciesNews) => {
    if (told.has(`${news} ${look.id}`)) return;
    told.set(`${news} ${look.id}`, viewer.scene.frameTick);
    const rarity = look.rarity > 0 && rarityBadge(RARITIES[look.rarity]);
    const cause = news === "newsExtinct" && causeOfEnd(look.id);
    const heading = text(news === "newsBorn" && look.byVisitor ? "origin visitor" : news);
    const words = box("words", element("small", {}, heading, rarity), element("strong", {}, speciesName(look)), cause);
    post(news, viewer.allows("card") && (() => viewer.select(look.id)), portraitOf(look, 56, 36), words);
  };
  const postEvent = (event: SeaEvent) => {
    const spark = icon("event");
    spark.style.color = css(lighter(fromHex(event.colour), 0.4));
    const visit = () => {
      viewer.follower.stop();
      viewer.camera.flyTo({ x: event.x, y: event.y, zoom: viewer.camera.zoomFor(event.radius * 2.5) });
    };
    const words = box("words", element("small", {}, text("newsEvent")), element("strong", {}, word(event.name)));
    post("newsEvent", !event.global && viewer.allows("move") && visit, spark, words);
  };

  /** Only what happened since this page connected is news, however late a look arrives. */
  const postSpeciesNews = () => {
    const { living, scene } = viewer;
    if (since !== scene.joinedTick) known = undefined;
    if (!scene.speciesComplete) return;
    since = scene.joinedTick;
    for (const look of living) {
      const before = (known ?? living).find(({ id }) => id === look.id);
      if (look.arrivedTick >= since && look.arrivedTick > (before?.arrivedTick ?? 0)) postSpecies(look, "newsArrived");
      else if (!before && look.bornTick > since) postSpecies(look, "newsBorn");
    }
    for (const look of known ?? []) if (!living.some(({ id }) => id === look.id)) postSpecies(look, "newsExtinct");
    known = living;
  };

  const tidy = () => {
    for (const [key, tick] of told) if (Math.abs(viewer.scene.frameTick - tick) > QUIET_TICKS) told.delete(key);
    for (const [line, inquest] of inquests) {
      if (line.isConnected && !line.textContent) continue;
      inquest.dispose();
      inquests.delete(line);
    }
  };

  return {
    root,
    refresh() {
      const { events } = viewer.scene;
      tidy();
      postSpeciesNews();
      events.filter(({ id }) => !knownEvents.includes(id)).forEach(postEvent);
      knownEvents = events.map(({ id }) => id);
      if (viewer.connection.online) for (const inquest of inquests.values()) inquest.refresh();
    },
    dispose: () => inquests.forEach((inquest) => inquest.dispose()),
  };
}
