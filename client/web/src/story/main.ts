// The page `story`: one creature's story, over the list of those made in this browser. It uses no WebGL and no socket.
import "../styles/story.css";
import { Album, type OwnCreature } from "../creatures/album.ts";
import { appearanceOfGenes } from "../creatures/genes.ts";
import { readTicket, storyAddress } from "../link.ts";
import { readOptions } from "../options.ts";
import { text } from "../texts.ts";
import { isBranded, loadExhibit, logo, title } from "../ui/branding.ts";
import { box, element, fill, type Part } from "../ui/dom.ts";
import { languageChoice, restoreLanguage } from "../ui/language.ts";
import { portraitOf } from "../ui/portraits.ts";
import { Story } from "./story.ts";

const ticket = readTicket(location.search);
const album = new Album(true);
const shelf = element("section", { className: "album" });
let story: Part | undefined;

const albumEntry = ({ creature, name, genes }: OwnCreature) =>
  element("a", { href: storyAddress(location.href, creature, readOptions(location.search).language) }, portraitOf(appearanceOfGenes(genes), 130, 84), element("strong", {}, name));

function listOthers(): void {
  const others = album.creatures.filter(({ creature }) => creature !== ticket);
  shelf.hidden = others.length === 0 && ticket !== undefined;
  if (shelf.querySelector(":focus")) return;
  fill(shelf, element("h2", {}, text("creatures")), others.length > 0 ? box("entries", ...others.map(albumEntry)) : element("p", {}, text("noCreatures")));
}

function build(): void {
  story?.dispose?.();
  story = ticket === undefined ? undefined : new Story(ticket, album, listOthers);
  const header = element(
    "header",
    {},
    element("a", { className: isBranded() ? "brand own" : "brand", href: "./" }, logo(), title("span")),
    element("a", { className: "button", href: "./" }, text("toTheSea")),
    languageChoice(readOptions(location.search), build),
  );
  fill(document.body, header, element("main", {}, story?.root, shelf));
  listOthers();
  story?.refresh?.();
}

// A hidden tab gets no pictures, and so asks the server nothing.
let previous = performance.now();
function picture(now: number): void {
  requestAnimationFrame(picture);
  story?.refresh?.();
  story?.animate?.(Math.max(0, now - previous) / 1000);
  previous = now;
}

// The page is built only once the exhibit is known; see public/start-check.js.
document.querySelector("#unstarted")?.remove();
void loadExhibit().then(() => {
  restoreLanguage();
  build();
  if (story) requestAnimationFrame(picture);
});
