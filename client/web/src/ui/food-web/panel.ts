// Who eats whom. Pointing at a species or a food, or choosing one, singles out its links.
import { css } from "../../art/colour.ts";
import { foodColour, foodEmblem } from "../../art/foods.ts";
import { clamp } from "../../maths.ts";
import { appearanceOf, type Answers, type WebSpecies } from "../../net/answers.ts";
import { request } from "../../net/api.ts";
import { speciesName } from "../../species-names.ts";
import { percent, text, word, type TextKey } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, fill, panel, write, type Part } from "../dom.ts";
import { Inspector } from "../inspector.ts";
import { Loader } from "../loader.ts";
import { portraitOf, repaint } from "../portraits.ts";
import { fitWeb } from "./fitting.ts";
import { Strands } from "./strands.ts";
import { arrangeWeb, type Key, type Link, type Web } from "./web.ts";

const RELOAD_MS = 10000;

interface Knot {
  readonly root: HTMLElement;
  readonly picture: HTMLCanvasElement;
  readonly name: HTMLElement;
}

export class FoodWebPanel implements Part {
  readonly root: HTMLElement;
  private readonly strands = new Strands();
  private readonly rows = box("web-rows");
  private readonly empty = element("p", { hidden: true }, text("webEmpty"));
  private readonly sheet = box("web-sheet", this.strands.root, this.rows);
  private readonly scroller = element("div", { className: "web-scroller", tabIndex: -1 });
  private guilds: HTMLElement[] = [];
  private readonly inspector: Inspector;
  private readonly loader: Loader<Answers["foodweb"]>;
  private web: Web = { levels: [], guilds: [], links: [] };
  private species = new Map<Key | undefined, WebSpecies>();
  private knots = new Map<Key, Knot>();
  /** The web's own choice, since it may be a food, and a kiosk may allow the web and no cards. */
  private chosen?: Key;
  private pointedAt?: Key;
  /** The viewer's selection when it was last looked at. */
  private selected?: number;
  /** Who stands where, and the room that they were fitted to. */
  private readonly drawn = { members: "", size: "" };

  constructor(private readonly viewer: Viewer) {
    this.loader = new Loader(viewer.connection, {
      load: (signal) => request("foodweb", { portraits: 1 }, signal),
      show: (answer) => this.show(arrangeWeb(answer)),
      topics: ["species"],
      everyMs: RELOAD_MS,
    });
    const { scroller } = this;
    fill(scroller, this.loader.root, this.empty, this.sheet);
    this.sheet.onclick = ({ target }) => target instanceof Element && !target.closest(".knot") && this.pick(undefined);
    this.inspector = new Inspector(viewer, scroller, () => this.pick(undefined));
    const key = (className: string, label: TextKey) => element("span", { className }, text(label));
    this.root = panel(
      "web",
      () => viewer.show(),
      box("inspected", scroller, this.inspector.root),
      box("web-legend", key("", "webAbout"), key("eats", "eats"), key("eaten", "eatenBy"), key("shares", "webShares")),
    );
  }

  refresh(): void {
    const { viewer, scroller, drawn } = this;
    if (viewer.selection?.species !== this.selected) this.choose((this.selected = viewer.selection?.species));
    this.loader.refresh();
    this.inspector.refresh();
    for (const [key, { picture }] of this.knots) {
      const species = this.species.get(key);
      if (species) repaint(picture, viewer.lookOf(species.id) ?? appearanceOf(species));
    }
    const chosen = this.species.get(this.chosen);
    if (chosen) this.inspector.describe(chosen, text("treeAlive", chosen.population_then));
    const size = `${scroller.clientWidth} ${scroller.clientHeight}`;
    if (size === drawn.size) return;
    drawn.size = size;
    this.fit();
    this.singleOut();
    this.reveal();
  }

  dispose(): void {
    this.loader.dispose();
    this.inspector.dispose();
  }

  /** A choice made in the web, which the rest of the page follows. */
  private pick(key: Key | undefined): void {
    if (typeof key === "number" && key === this.chosen) return this.inspector.expand(true);
    const id = typeof key === "number" ? key : undefined;
    this.choose(key === this.chosen ? undefined : key);
    this.selected = this.viewer.allows("card") ? id : undefined;
    this.viewer.select(id);
  }

  private choose(key: Key | undefined): void {
    this.chosen = key;
    this.pointedAt = undefined;
    this.inspector.choose(typeof key === "number" ? key : undefined);
    this.singleOut();
    this.reveal();
  }

  private reveal(): void {
    this.knots.get(this.chosen ?? 0)?.root.scrollIntoView({ block: "nearest" });
  }

  private show(web: Web): void {
    const groups = [...web.levels, ...web.guilds];
    this.web = web;
    this.species = new Map(groups.flatMap(({ species }) => species.map((one) => [one.id, one])));
    this.empty.hidden = groups.length > 0;
    // Places are settled only when the members change, so that no knot slips from under a finger.
    const members = JSON.stringify(groups.map((group) => ({ ...group, species: group.species.map(({ id }) => id).sort() })));
    if (members !== this.drawn.members) this.arrange();
    this.drawn.members = members;
    for (const [key, { root, name }] of this.knots) {
      write(name, this.nameOf(key));
      root.ariaLabel = this.describe(key);
    }
    this.singleOut();
  }

  private arrange(): void {
    const { web, knots: old } = this;
    const focused = [...old.values()].find(({ root }) => root === document.activeElement);
    this.knots = new Map();
    const place = (key: Key) => {
      const knot = old.get(key) ?? this.knot(key);
      this.knots.set(key, knot);
      return knot.root;
    };
    const crowd = (species: readonly WebSpecies[]) => box("crowd", ...species.map(({ id }) => place(id)));
    const levels = web.levels.map(({ tier, species }) => box("level", element("h3", {}, text("webLevel", tier)), crowd(species)));
    this.guilds = web.guilds.map(({ food, species }) => {
      const guild = box("guild", crowd(species), place(food));
      guild.style.setProperty("--glow", css(foodColour(food), 0.2));
      return guild;
    });
    fill(this.rows, ...levels, box("guilds", ...this.guilds));
    this.fit();
    focused?.root.focus({ preventScroll: true });
  }

  private fit(): void {
    const { knot, columns } = fitWeb(this.web, this.sheet.clientWidth, this.scroller.clientHeight);
    this.sheet.style.setProperty("--knot", `${knot}px`);
    this.guilds.forEach((guild, at) => guild.style.setProperty("--columns", String(columns[at])));
  }

  private knot(key: Key): Knot {
    const species = this.species.get(key);
    // Longer animals are drawn larger, though far from to scale.
    const scale = species ? clamp(0.76 + 0.12 * Math.log(species.size / 7), 0.76, 1) : 0.5;
    const picture = species ? portraitOf(appearanceOf(species), 100, 56) : foodEmblem(String(key), 60);
    picture.style.width = `${scale * 100}%`;
    const name = element("span", { className: "name" });
    const root = button(species ? "knot" : "knot food", () => this.pick(key), box("picture", picture), name);
    const point = (at?: Key) => {
      this.pointedAt = at;
      this.singleOut();
    };
    root.onfocus = () => point(key);
    root.onpointerenter = ({ pointerType }) => pointerType === "mouse" && point(key);
    root.onpointerleave = root.onblur = () => point();
    return { root, picture, name };
  }

  private nameOf(key: Key): string {
    const species = this.species.get(key);
    return species ? speciesName(species) : word(String(key));
  }

  /** What the strands show, for a screen reader. */
  private describe(key: Key): string {
    const list = (title: TextKey, own: "eater" | "eaten", other: "eater" | "eaten") => {
      const links = this.web.links.filter((link) => link[own] === key);
      const entry = (link: Link) => `${this.nameOf(link[other])} ${percent(link.share)}`;
      return links.length > 0 ? [`${text(title)}: ${links.map(entry).join(", ")}`] : [];
    };
    const eaters = list(typeof key === "string" ? "feeds" : "eatenBy", "eaten", "eater");
    return [this.nameOf(key), ...list("eats", "eater", "eaten"), ...eaters].join(". ");
  }

  private singleOut(): void {
    const { knots, web } = this;
    const subject = [this.pointedAt, this.chosen].find((key) => key !== undefined && knots.has(key));
    for (const [key, { root }] of knots) {
      const meal = web.links.find(({ eater, eaten }) => eater === subject && eaten === key);
      const link = meal ?? web.links.find(({ eater, eaten }) => eater === key && eaten === subject);
      root.dataset.part = key === subject ? "subject" : link ? (meal ? "eats" : "eaten") : subject ? "none" : "";
      root.ariaPressed = String(key === this.chosen);
      root.dataset.share = link ? percent(link.share) : "";
    }
    this.strands.draw(web.links, (key) => knots.get(key)?.root, subject);
  }
}
