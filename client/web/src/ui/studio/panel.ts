// The studio, where a visitor makes a creature, names it and releases it.
import type { Design, Ticket } from "../../creatures/answers.ts";
import { CONTROLS } from "../../creatures/choices.ts";
import { genesOf, modelOf, surprise, type Draft } from "../../creatures/draft.ts";
import { waitInWords } from "../../creatures/words.ts";
import { mix } from "../../maths.ts";
import { explain } from "../../refusals.ts";
import { text } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, fill, panel, write, type Part } from "../dom.ts";
import { icon } from "../icons.ts";
import { Loader } from "../loader.ts";
import { Tank } from "../tank.ts";
import { founderForm } from "./founder-form.ts";
import { Meters } from "./meters.ts";
import { Naming } from "./naming.ts";
import { choiceTray, startTray, type Edit, type Tray } from "./trays.ts";

const TABS = ["start", ...CONTROLS] as const;
type Tab = (typeof TABS)[number];

/** Quick taps make one question. */
const SETTLING_MS = 60;
/** The queue and the best spot change by themselves. */
const RELOAD_MS = 8000;
/** A rating of food under this is worth a warning. */
const HUNGRY = 0.3;
/** Release takes the place of Next, and a double tap must not press both. */
const DOUBLE_TAP_MS = 400;

const anySeed = () => Math.floor(Math.random() * 2 ** 30);

export class Studio implements Part {
  readonly root: HTMLElement;
  private readonly tank = new Tank();
  private readonly meters = new Meters();
  private readonly naming = new Naming(() => this.askForNames(), () => this.refresh());
  private readonly caption = element("strong", { className: "given-name" });
  private readonly home = element("p", { className: "whereabouts" });
  private readonly advice = element("p", { className: "advice", role: "status" });
  private readonly tabs = TABS.map((tab) => button("", () => this.turnTo(tab), icon(tab), element("span", {}, text(`tab ${tab}`))));
  private readonly shelf = box("shelf");
  private readonly next = button("primary go", () => this.showNaming(true), text("toNaming"), icon("onward"));
  private readonly back = button("back", () => this.showNaming(false), icon("back"), text("backToDesign"));
  private readonly release = button("primary go", () => void this.create(), icon("waves"), text("releaseCreature"));
  private readonly designing = box("step", box("studio-tabs", ...this.tabs), this.shelf, box("onward", this.next));
  private readonly christening = box("step", element("h3", {}, text("chooseName")), this.naming.root, box("onward", this.back, this.release));
  private readonly loader: Loader<Design>;
  private readonly founder: Part;
  private tray?: Tray;
  private design?: Design;
  /** Kept until a release is answered, so that trying again after a lost answer makes no twin. */
  private key?: string;
  /** The draft that the meters tell of. */
  private rated?: Draft;
  private seed = anySeed();
  private namingSince = 0;
  private sending = false;
  private trouble = "";

  constructor(private readonly viewer: Viewer) {
    this.loader = new Loader(viewer.connection, {
      load: () => this.askForDesign(),
      show: (design) => this.takeDesign(design),
      everyMs: RELOAD_MS,
    });
    this.founder = founderForm(viewer, () => ({ design: this.loader.current ? this.design : undefined, name: this.naming.name }));
    this.naming.root.append(this.founder.root);
    const remarks = box("remarks", this.advice, this.loader.root);
    this.root = panel(
      "create",
      () => viewer.show(),
      box("showcase", box("window", this.tank.root, this.caption, this.home, remarks), this.meters.root),
      this.designing,
      this.christening,
    );
    this.tank.label = text("draftLabel");
    this.christening.hidden = true;
    this.turnTo(viewer.creatures.draft ? "body" : "start");
  }

  refresh(): void {
    const { viewer, design, naming, loader, draft } = this;
    loader.refresh();
    this.tank.show(genesOf(draft));
    this.tray?.mark(draft, design);
    naming.show(design?.names ?? [], !!viewer.connection.welcome?.creatures.typed_names);
    this.founder.refresh?.();
    write(this.caption, this.christening.hidden ? "" : naming.name);
    write(this.advice, loader.refusal ? "" : this.trouble || this.remark());
    this.release.disabled = this.sending || !loader.current || performance.now() - this.namingSince < DOUBLE_TAP_MS;
  }

  animate(seconds: number): void {
    this.loader.refresh();
    this.tank.animate(seconds);
  }

  dispose(): void {
    this.loader.dispose();
  }

  private get draft(): Draft {
    return (this.viewer.creatures.draft ??= surprise());
  }

  private readonly edit: Edit = (change) => {
    this.viewer.creatures.draft = change(this.draft);
    this.trouble = "";
    this.loader.reload(SETTLING_MS);
    this.refresh();
  };

  private remark(): string {
    const { design } = this;
    if (!design) return "";
    if (!this.christening.hidden && design.queue.wait_seconds > 0) return text("queueAhead", waitInWords(design.queue.wait_seconds));
    return design.ratings.food < HUNGRY ? text("willGoHungry") : "";
  }

  private turnTo(tab: Tab): void {
    this.tabs.forEach((control, at) => (control.ariaPressed = String(TABS[at] === tab)));
    this.tray = tab === "start" ? startTray(this.viewer, this.edit) : choiceTray(tab, this.draft, this.edit);
    this.tray.mark(this.draft, this.design);
    fill(this.shelf, this.tray.root);
  }

  private showNaming(naming: boolean): void {
    const hadFocus = this.root.contains(document.activeElement);
    this.designing.hidden = naming;
    this.christening.hidden = !naming;
    this.namingSince = performance.now();
    this.trouble = "";
    this.refresh();
    if (hadFocus) (naming ? this.christening : this.designing).querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
  }

  private askForNames(): void {
    this.seed = anySeed();
    this.loader.reload();
  }

  private askForDesign(): Promise<Design> {
    const { viewer, draft, seed } = this;
    return viewer.connection.request("design", { like: modelOf(draft, viewer.living), genes: genesOf(draft), seed });
  }

  private takeDesign(design: Design): void {
    this.design = design;
    if (this.rated !== this.draft) this.meters.show(design.ratings);
    this.rated = this.draft;
    this.tank.place = design.place;
    this.tank.pace = mix(0.7, 1.9, design.ratings.speed);
    fill(this.home, icon("home"), text(`place ${design.place}`));
    this.refresh();
  }

  private async create(): Promise<void> {
    const { viewer, design } = this;
    if (!design) return;
    const { like, genes, x, y } = design;
    const { name } = this.naming;
    this.sending = true;
    this.refresh();
    this.key ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
    const result = await viewer.connection.command<Ticket>("create", { x, y, like, genes, name }, this.key);
    this.sending = false;
    if (!result.ok) {
      this.trouble = explain(result.error, "create");
      if (result.error.reason === "no_such_species") this.loader.reload();
      return;
    }
    this.key = undefined;
    viewer.creatures.adopt({ ...result.data, genes, typed: result.data.name_waits ? name : undefined });
    viewer.select();
    viewer.show("creatures");
  }
}
