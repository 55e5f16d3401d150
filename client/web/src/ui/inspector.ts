// The species chosen in the tree or the food web: its card, or a strip with its name once the card is put away. Either
// takes room from the diagram rather than cover it.
import { appearanceOf, type Species } from "../net/answers.ts";
import { speciesName } from "../species-names.ts";
import { text } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { Card } from "./card/card.ts";
import { box, button, element, fill, iconButton, write, type Part } from "./dom.ts";
import { portraitOf, repaint } from "./portraits.ts";

/** Where there is room for the card and the diagram, as in inspector.css. */
const ROOMY = "(min-width: 761px) and (min-height: 501px)";

export class Inspector implements Part {
  readonly root = element("div", { className: "inspector", hidden: true });
  private readonly portrait = element("span");
  private readonly name = element("strong");
  private readonly state = element("small");
  private readonly opener: HTMLElement;
  private readonly strip: HTMLElement;
  private expanded = matchMedia(ROOMY).matches;
  private card?: Card;
  private id?: number;

  /** `focusHome` takes the focus when the element that had it goes away. */
  constructor(
    private readonly viewer: Viewer,
    private readonly focusHome: HTMLElement,
    deselect: () => void,
  ) {
    const { portrait, name, state } = this;
    const invitation = viewer.allows("card") && element("span", { className: "invitation" }, text("showCard"));
    this.opener = button("opener", () => this.expand(true), portrait, box("caption-lines", name, state), invitation);
    this.strip = box("strip", this.opener, iconButton("close", "deselect", deselect));
  }

  choose(id: number | undefined): void {
    this.id = id;
    fill(this.portrait);
    write(this.name, text("species"));
    write(this.state, "");
    this.build();
  }

  /** Gives the strip its words, once the history has told of the species. */
  describe(species: Species, state: string): void {
    const appearance = this.viewer.lookOf(species.id) ?? appearanceOf(species);
    const canvas = this.portrait.querySelector("canvas");
    if (canvas) repaint(canvas, appearance);
    else this.portrait.append(portraitOf(appearance, 60, 36, () => true));
    write(this.name, speciesName(species));
    write(this.state, state);
  }

  expand(expanded: boolean): void {
    if (expanded === this.expanded) return;
    this.expanded = expanded;
    this.build();
  }

  refresh(): void {
    this.card?.refresh();
  }

  dispose(): void {
    this.card?.dispose();
  }

  private build(): void {
    const { viewer, root, id } = this;
    const hadFocus = root.contains(document.activeElement);
    const carded = id !== undefined && this.expanded && viewer.allows("card");
    this.card?.dispose();
    this.card = carded ? new Card(viewer, id, () => this.expand(false)) : undefined;
    root.hidden = id === undefined;
    root.classList.toggle("expanded", carded);
    root.parentElement?.classList.toggle("carded", carded);
    fill(root, this.card?.root ?? this.strip);
    this.refresh();
    if (hadFocus) (root.hidden ? this.focusHome : root.querySelector("button"))?.focus();
  }
}
