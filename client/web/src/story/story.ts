// One creature's story, which keeps itself current.
import type { Album } from "../creatures/album.ts";
import { placeInQueue } from "../creatures/words.ts";
import { storyAddress } from "../link.ts";
import { exhibitTitle, text } from "../texts.ts";
import { box, button, element, fill, write, type Part } from "../ui/dom.ts";
import { icon, qrCode } from "../ui/icons.ts";
import { Loader } from "../ui/loader.ts";
import { Tank } from "../ui/tank.ts";
import { chapters, populationOf } from "./chapters.ts";
import { factsOf, type Facts } from "./facts.ts";
import { savePortrait } from "./keepsake.ts";

const RELOAD_MS = { waiting: 3000, released: 15000 };
/** With no socket, the page never hears of a change. */
const NO_NEWS = { revision: () => 0 };

function headline({ creature, life }: Facts): string {
  if (creature.id === null) return placeInQueue(creature);
  if (!life) return text("creatureReleased", creature.name);
  if (life.species.extinct_tick === null) return text("swimmingNow", populationOf(life));
  return text(life.species.living_descendant_count > 0 ? "livesOn" : "diedOut");
}

export class Story implements Part {
  private readonly tank = new Tank();
  private readonly name = element("h1");
  private readonly headline = element("p", { className: "headline" });
  private readonly typed = element("p", { className: "typed" });
  private readonly visit = element("a", { className: "button primary" }, icon("look"), text("seeInSea"));
  private readonly chapters = box("chapters");
  private readonly missing = element("p", { className: "missing", hidden: true }, text("failedNoCreature"));
  private readonly contents: HTMLElement;
  private readonly loader: Loader<Facts | undefined>;
  readonly root: HTMLElement;
  private facts?: Facts;

  /** `onNews` hears of each answer, after `album` has. */
  constructor(
    ticket: number,
    private readonly album: Album,
    private readonly onNews: () => void,
  ) {
    this.loader = new Loader(NO_NEWS, {
      load: (signal) => factsOf(ticket, signal),
      show: (facts) => this.show(facts),
      everyMs: () => (this.facts && !this.facts.life ? RELOAD_MS.waiting : RELOAD_MS.released),
    });
    const address = storyAddress(location.href, ticket);
    const save = button("", () => void this.save(), icon("save"), text("savePortrait"));
    this.contents = element(
      "article",
      { hidden: true },
      box("hero", this.tank.root, box("titles", element("small", {}, text("origin visitor")), this.name, this.headline, this.typed, box("actions", this.visit, save))),
      this.chapters,
      box("way-back", qrCode(address), box("lines", element("p", {}, text("keepThisLink")), element("a", { href: address }, address))),
    );
    this.root = box("story", this.loader.root, this.missing, this.contents);
  }

  refresh(): void {
    this.loader.refresh();
  }

  animate(seconds: number): void {
    this.tank.animate(seconds);
  }

  dispose(): void {
    this.loader.dispose();
  }

  private show(facts?: Facts): void {
    this.facts = facts;
    this.missing.hidden = !!facts;
    this.contents.hidden = !facts;
    if (!facts) return;
    const { creature, life } = facts;
    this.album.update(creature);
    const typed = this.album.find(creature.creature)?.typed;
    write(this.name, life?.species.name ?? creature.name);
    write(this.headline, headline(facts));
    write(this.typed, typed ? text("typedNameWaits", typed) : "");
    document.title = `${this.name.textContent} · ${exhibitTitle()}`;
    this.tank.label = text("tankLabel", this.name.textContent);
    this.visit.href = life ? `./#species=${life.species.id}` : "./";
    this.visit.hidden = life?.species.extinct_tick !== null;
    this.tank.show(creature.genes);
    this.tank.place = facts.place;
    // A link that has the keyboard's focus is not taken from under it.
    if (!this.chapters.querySelector(":focus")) fill(this.chapters, ...(life ? chapters(life) : []));
    this.onNews();
  }

  private async save(): Promise<void> {
    if (this.facts) await savePortrait(this.name.textContent, this.facts.creature.genes, this.tank.place);
  }
}
