// A kiosk's board of what the programme brings next.
import { announcement } from "../programme/words.ts";
import { text } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { box, element, fill, write, type Part } from "./dom.ts";
import { icon, type Icon } from "./icons.ts";

const PICTURES: Partial<Record<string, Icon>> = { feed: "feed", predator: "predator" };
/** From this many seconds before a show, the board is lit. */
const IMMINENT_SECONDS = 60;

export function announcements({ connection }: Viewer): Part {
  const [picture, first, later] = [box("emblem"), element("strong"), element("small")];
  const root = element("section", { className: "announcement glass", ariaLabel: text("programme") }, picture, box("lines", first, later));
  let pictured: string | null | undefined;
  return {
    root,
    refresh() {
      const { coming } = connection.shows;
      root.hidden = coming.length === 0 || !connection.online;
      if (coming.length === 0) return;
      const [{ entry, seconds }] = coming;
      if (pictured !== entry.name) fill(picture, icon(PICTURES[entry.name ?? ""] ?? "event"));
      pictured = entry.name;
      root.classList.toggle("imminent", seconds < IMMINENT_SECONDS);
      write(first, announcement(entry, seconds));
      write(later, coming.length > 1 ? announcement(coming[1].entry, coming[1].seconds) : "");
    },
  };
}
