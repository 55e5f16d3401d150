// Puts on the page the parts that the viewer's state calls for, and keeps them fresh.
import { placeFragment } from "../options.ts";
import { LANGUAGES } from "../texts/languages.ts";
import { chooseLanguage, language, text } from "../texts.ts";
import type { Panel, Viewer } from "../viewer.ts";
import { dock, masthead, menu, notice } from "./bars.ts";
import { Card } from "./card.ts";
import { DebugOverlay } from "./debug.ts";
import { element, type Part } from "./dom.ts";
import { signage, watchForIdleness } from "./kiosk.ts";
import { lab } from "./lab.ts";
import { minimap } from "./minimap.ts";
import { Operate } from "./operate.ts";
import { help, share } from "./small-panels.ts";
import { SpeciesPanel } from "./species-panel.ts";
import { newsFeed } from "./news-feed.ts";
import { TreePanel } from "./tree/panel.ts";

const PANELS: Record<Panel, (viewer: Viewer) => Part> = {
  species: (viewer) => new SpeciesPanel(viewer),
  tree: (viewer) => new TreePanel(viewer),
  operate: (viewer) => new Operate(viewer),
  lab,
  share,
  help,
};

const REFRESH_MS = 200;
const ADDRESS_MS = 2000;

export class Interface {
  /** By a key that changes whenever the part must be built anew. */
  private readonly parts = new Map<string, Part>();
  private readonly idleness?: (seconds: number) => void;
  private refreshedAt = 0;
  private addressedAt = 0;
  private touched = false;

  constructor(
    private readonly viewer: Viewer,
    private readonly sea: HTMLCanvasElement,
  ) {
    viewer.onChange = () => this.refresh();
    if (viewer.options.kiosk) this.idleness = watchForIdleness(viewer, () => this.reset());
    for (const type of ["pointerdown", "keydown", "wheel"])
      addEventListener(type, () => (this.touched = true), { once: true, passive: true });
  }

  advance(now: number, seconds: number): void {
    this.idleness?.(seconds);
    if (now - this.refreshedAt > REFRESH_MS) this.refresh();
    if (now - this.addressedAt > ADDRESS_MS) this.updateAddress();
    for (const part of this.parts.values()) part.animate?.(seconds);
  }

  private wanted(): Map<string, () => Part> {
    const { viewer } = this;
    const { options, panel, selection } = viewer;
    const wanted = new Map<string, () => Part>();
    const want = (key: string, needed: boolean, make: (viewer: Viewer) => Part) => {
      if (needed) wanted.set(`${key} ${language}`, () => make(viewer));
    };
    want("notice", true, notice);
    if (options.wall) return wanted;
    want("masthead", true, masthead);
    want("menu", true, () => menu(viewer, viewer.allows("language") && this.languageChoice()));
    want("dock", true, dock);
    want("news-feed", true, newsFeed);
    want("minimap", !options.kiosk, minimap);
    want("signage", options.kiosk, signage);
    want("debug", viewer.debugging, () => new DebugOverlay(viewer, this.sea));
    if (panel) want(panel, true, PANELS[panel]);
    if (selection) want(`card ${selection.species}`, panel !== "lab", () => new Card(viewer, selection.species));
    return wanted;
  }

  private refresh(): void {
    const { viewer, parts } = this;
    this.refreshedAt = performance.now();
    const wanted = this.wanted();
    for (const [key, part] of parts) {
      if (wanted.has(key)) continue;
      part.dispose?.();
      part.root.remove();
      parts.delete(key);
    }
    for (const [key, make] of wanted) {
      const part = parts.get(key) ?? make();
      if (!parts.has(key)) document.body.append(part.root);
      parts.set(key, part);
      part.refresh?.();
    }
    const { classList, dataset } = document.body;
    classList.toggle("arrived", viewer.arrived);
    classList.toggle("kiosk", viewer.options.kiosk);
    classList.toggle("touring", !!viewer.tour.theme);
    if (dataset.panel !== (viewer.panel ?? "")) dataset.panel = viewer.panel ?? "";
  }

  /** Once the visitor has taken the helm, the address names the place, so that it can be copied or reloaded. */
  private updateAddress(): void {
    const { options, camera, arrived } = this.viewer;
    this.addressedAt = performance.now();
    if (!arrived || !this.touched || options.kiosk || options.wall) return;
    if (location.hash !== placeFragment(camera)) history.replaceState(null, "", placeFragment(camera));
  }

  private languageChoice(): HTMLElement {
    const options = Object.entries(LANGUAGES).map(([code, name]) =>
      element("option", { value: code, title: name, ariaLabel: name, selected: code === language }, code.toUpperCase()),
    );
    const choice = element("select", { ariaLabel: text("language") }, ...options);
    choice.onchange = () => {
      chooseLanguage(choice.value);
      this.refresh();
    };
    return choice;
  }

  /** Forgets the last visitor. */
  private reset(): void {
    const { viewer } = this;
    chooseLanguage(viewer.options.language);
    viewer.tools.choose({ name: "feed" });
    viewer.tools.tried.clear();
    viewer.debugging = false;
    viewer.select();
    viewer.show();
    if (viewer.operating) viewer.connection.signIn("");
  }
}
