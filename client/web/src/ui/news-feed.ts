// News of births, extinctions and events, as the stream tells of them.
import { css, fromHex, lighter } from "../art/colour.ts";
import { RARITIES, type SeaEvent, type SpeciesLook } from "../stream/scene.ts";
import { text, word } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { box, button, element, type Child, type Part } from "./dom.ts";
import { icon } from "./icons.ts";
import { portraitOf, rarityBadge } from "./portraits.ts";

const MOST_ITEMS = 3;
const ITEM_MS = 14000;

export function newsFeed(viewer: Viewer): Part {
  const root = element("div", { className: "news-feed", role: "log", ariaLabel: text("news") });
  let known: SpeciesLook[] | undefined;
  let since = Infinity;
  let knownEvents: number[] = [];

  /** An item is a button only if it leads somewhere. */
  const post = (kind: string, open: (() => void) | false, ...contents: Child[]) => {
    const item = open ? button(`news glass ${kind}`, open, ...contents) : box(`news glass ${kind}`, ...contents);
    root.append(item);
    if (root.children.length > MOST_ITEMS) root.firstElementChild?.remove();
    setTimeout(() => item.remove(), ITEM_MS);
  };
  const postSpecies = (look: SpeciesLook, news: "newsBorn" | "newsExtinct") => {
    const rarity = look.rarity > 0 && rarityBadge(RARITIES[look.rarity]);
    const words = box("words", element("small", {}, text(news), rarity), element("strong", {}, look.name));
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
    const absentFrom = (list: SpeciesLook[]) => (look: SpeciesLook) => !list.some(({ id }) => id === look.id);
    const newcomers = living.filter(absentFrom(known ?? living)).filter(({ bornTick }) => bornTick > since);
    for (const look of newcomers) postSpecies(look, "newsBorn");
    for (const look of (known ?? []).filter(absentFrom(living))) postSpecies(look, "newsExtinct");
    known = living;
  };

  return {
    root,
    refresh() {
      const { events } = viewer.scene;
      postSpeciesNews();
      events.filter(({ id }) => !knownEvents.includes(id)).forEach(postEvent);
      knownEvents = events.map(({ id }) => id);
    },
  };
}
