// For a visitor who gets about with Tab: the focus goes into a panel or a card that opens, and back when it closes.
import type { Panel, Viewer } from "../viewer.ts";

const find = (selector: string) => document.querySelector<HTMLElement>(selector);

export class KeyboardFocus {
  private tabbing = false;
  private panel?: Panel;
  private species?: number;
  private past = false;
  /** What had the focus when a clip began. */
  private clipOpener?: HTMLElement;
  /** What had the focus when the card opened. */
  private cardOpener?: HTMLElement;

  constructor() {
    addEventListener("keydown", ({ key }) => (this.tabbing ||= key === "Tab"), { capture: true });
    addEventListener("pointerdown", () => (this.tabbing = false), { capture: true });
  }

  /** Call it once the parts have changed, with what had the focus before. */
  follow({ panel, selection, seaCovered, reel }: Viewer, focused: Element | null): void {
    const species = seaCovered ? undefined : selection?.species;
    if (this.tabbing && focused instanceof HTMLElement)
      (reel.active === this.past ? this.target(panel, species, focused) : this.crossTime(focused))?.focus({ preventScroll: true });
    this.past = reel.active;
    this.panel = panel;
    this.species = species;
  }

  private crossTime(focused: HTMLElement): HTMLElement | null {
    if (this.past) return this.clipOpener ?? null;
    this.clipOpener = focused;
    return find(".past-screen .primary");
  }

  private target(panel: Panel | undefined, species: number | undefined, focused: HTMLElement): HTMLElement | null {
    if (panel !== this.panel) return find(panel ? ".panel > header button" : `button[data-panel="${this.panel}"]`);
    if (species !== this.species) {
      if (species === undefined) return this.cardOpener ?? null;
      if (focused.isConnected) this.cardOpener = focused;
      return find(".card > button");
    }
    // A new language builds the menu again.
    return !focused.isConnected && focused.matches(".menu select") ? find(".menu select") : null;
  }
}
