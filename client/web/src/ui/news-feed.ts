// News of births, extinctions and events, as the stream tells of them.
import { css, fromHex, lighter } from "../art/colour.ts";
import { RARITIES, type SeaEvent, type SpeciesLook } from "../stream/scene.ts";
import { text, word } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { box, button, element, type Part } from "./dom.ts";
import { icon } from "./icons.ts";
import { portraitOf, rarityBadge } from "./portraits.ts";

const MOST_ITEMS = 3;
const ITEM_MS = 14000;

export function newsFeed(viewer: Viewer): Part {
  const root = element("div", { className: "news-feed", role: "log" });
  let known: SpeciesLook[] | undefined;
  let newestEvent = -1;

  const post = (item: HTMLElement) => {
    root.append(item);
    if (root.children.length > MOST_ITEMS) root.firstElementChild?.remove();
    setTimeout(() => item.remove(), ITEM_MS);
  };
  const postSpecies = (look: SpeciesLook, news: "newsBorn" | "newsExtinct") => {
    const rarity = look.rarity > 0 && rarityBadge(RARITIES[look.rarity]);
    const words = box("words", element("small", {}, text(news), rarity), element("strong", {}, look.name));
    post(button(`news glass ${news}`, () => viewer.select(look.id), portraitOf(look, 56, 36), words));
  };
  const postEvent = (event: SeaEvent) => {
    const spark = icon("event");
    spark.style.color = css(lighter(fromHex(event.colour), 0.4));
    const visit = () => {
      if (event.global || !viewer.allows("move")) return;
      viewer.follower.stop();
      viewer.camera.flyTo({ x: event.x, y: event.y, zoom: viewer.camera.zoomFor(event.radius * 2.5) });
    };
    post(
      button(
        "news glass",
        visit,
        spark,
        box("words", element("small", {}, text("newsEvent")), element("strong", {}, word(event.name))),
      ),
    );
  };

  return {
    root,
    refresh() {
      const { living, scene } = viewer;
      if (living.length === 0) return;
      const absentFrom = (list: SpeciesLook[]) => (look: SpeciesLook) => !list.some(({ id }) => id === look.id);
      for (const look of living.filter(absentFrom(known ?? living))) postSpecies(look, "newsBorn");
      for (const look of (known ?? []).filter(absentFrom(living))) postSpecies(look, "newsExtinct");
      known = living;
      scene.events.filter(({ id }) => id > newestEvent).forEach(postEvent);
      newestEvent = Math.max(newestEvent, ...scene.events.map(({ id }) => id));
    },
  };
}
