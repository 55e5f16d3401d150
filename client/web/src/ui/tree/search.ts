// A field that finds any species that has lived, with the best match first.
import { appearanceOf, type Answers, type Species } from "../../net/answers.ts";
import { request } from "../../net/api.ts";
import type { Connection } from "../../net/connection.ts";
import { foundersTranslatedAs, speciesName } from "../../species-names.ts";
import { text } from "../../texts.ts";
import { plain } from "../../typed-values.ts";
import { box, element, fill, write, type Part } from "../dom.ts";
import { Loader } from "../loader.ts";
import { portraitOf } from "../portraits.ts";

const MOST_MATCHES = 8;

/** Founders found by a translated name come first, unless another species has just the name sought. */
async function find(sought: string, signal: AbortSignal): Promise<Answers["species"]> {
  const { species, total } = await request("species", { search: sought, order: "match", portraits: 1, limit: MOST_MATCHES }, signal);
  const founders = await foundersTranslatedAs((shown) => plain(shown).includes(plain(sought)), signal);
  const others = species.filter((one) => !founders.some(({ id }) => id === one.id));
  const exactness = (one: Species) => Number(plain(speciesName(one)) === plain(sought));
  const counted = founders.filter(({ name }) => plain(name).includes(plain(sought)));
  return {
    species: [...founders, ...others].sort((a, b) => exactness(b) - exactness(a)).slice(0, MOST_MATCHES),
    total: total + founders.length - counted.length,
  };
}

export class SpeciesSearch implements Part {
  readonly root: HTMLElement;
  private readonly field = element("input", {
    type: "search",
    role: "combobox",
    placeholder: text("searchShort"),
    ariaLabel: text("search"),
    ariaAutoComplete: "list",
    autocomplete: "off",
    spellcheck: false,
  });
  private readonly list = element("div", { id: "matches", role: "listbox", ariaLabel: text("species") });
  private readonly remark = element("p", { role: "status" });
  private readonly popup: HTMLElement;
  private readonly loader: Loader<Answers["species"] | undefined>;
  private matches: readonly Species[] = [];
  private active = 0;
  /** Enter was pressed before the answer to what had been typed came. */
  private takeFirst = false;

  constructor(
    connection: Connection,
    private readonly found: (species: Species) => void,
  ) {
    const { field } = this;
    this.loader = new Loader(connection, {
      load: async (signal) => (this.sought ? find(this.sought, signal) : undefined),
      show: (answer) => this.show(answer),
      topics: ["species"],
    });
    this.popup = box("matches glass", this.list, this.remark, this.loader.root);
    this.root = box("search", field, this.popup);
    field.setAttribute("aria-controls", this.list.id);
    field.oninput = () => this.changed();
    field.onkeydown = (event) => this.press(event);
    field.onfocus = () => this.open(true);
    this.root.addEventListener("focusout", (event) => this.open(this.root.contains(event.relatedTarget as Node)));
    // A press on a match must not take the focus, or the list would close before the click.
    this.popup.onmousedown = (event) => event.preventDefault();
    this.open(false);
  }

  refresh(): void {
    this.loader.refresh();
    // What answered an earlier text must not pass for this one's matches.
    if (this.loader.refusal && (this.matches.length > 0 || this.remark.textContent)) this.show(undefined);
    this.takeFirst &&= !this.loader.refusal;
  }

  dispose(): void {
    this.loader.dispose();
  }

  private get sought(): string {
    return this.field.value.trim();
  }

  private open(wanted: boolean): void {
    this.popup.hidden = !wanted || !this.sought;
    this.field.ariaExpanded = String(!this.popup.hidden);
  }

  private changed(): void {
    this.takeFirst = false;
    this.open(true);
    this.loader.reload();
  }

  private clear(): void {
    this.field.value = "";
    this.changed();
  }

  private press(event: KeyboardEvent): void {
    if (event.isComposing || !this.sought) return;
    const count = this.matches.length;
    if (event.key === "ArrowDown") this.activate((this.active + 1) % count);
    else if (event.key === "ArrowUp") this.activate((this.active + count - 1) % count);
    else if (event.key === "Enter" && this.loader.current) this.take(this.matches[this.active]);
    else if (event.key === "Enter") this.takeFirst = true;
    else if (event.key === "Escape") this.clear();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  private take(species: Species | undefined): void {
    this.takeFirst = false;
    if (!species) return;
    this.clear();
    this.found(species);
  }

  private activate(index: number): void {
    const options = [...this.list.children];
    const option = options[index] as Element | undefined;
    this.active = index;
    for (const other of options) other.ariaSelected = String(other === option);
    if (!option) return this.field.removeAttribute("aria-activedescendant");
    this.field.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  private show(answer: Answers["species"] | undefined): void {
    const option = (species: Species) =>
      element(
        "div",
        { id: `match-${species.id}`, role: "option", onclick: () => this.take(species) },
        portraitOf(appearanceOf(species), 48, 30),
        element("strong", {}, speciesName(species)),
        species.extinct_tick !== null && element("small", {}, `† ${text("treeExtinct")}`),
      );
    this.matches = answer?.species ?? [];
    const more = (answer?.total ?? 0) - this.matches.length;
    fill(this.list, ...this.matches.map(option));
    this.list.hidden = this.matches.length === 0;
    write(
      this.remark,
      answer?.total === 0 ? text("noSuchSpecies", this.sought) : more ? text("moreMatches", more) : "",
    );
    this.activate(0);
    if (this.takeFirst) this.take(this.matches[0]);
  }
}
