// Puts on the page the parts that the viewer's state calls for, and keeps them fresh.
import { edition, exhibit } from "../exhibit.ts";
import type { Point } from "../maths.ts";
import type { Exhibit } from "../net/answers.ts";
import { request } from "../net/api.ts";
import { Query } from "../net/query.ts";
import type { SeaCanvas } from "../render/sea-canvas.ts";
import { language, text } from "../texts.ts";
import { pageMagnified } from "../view/gestures.ts";
import type { Panel, Viewer } from "../viewer.ts";
import { announcements } from "./announcements.ts";
import { apology } from "./apology.ts";
import { isBranded, showExhibit } from "./branding.ts";
import { BrowserHistory } from "./browser-history.ts";
import { Card } from "./card/card.ts";
import { DebugOverlay } from "./debug.ts";
import type { Part } from "./dom.ts";
import { FoodWebPanel } from "./food-web/panel.ts";
import { help } from "./help.ts";
import { watchForIdleness } from "./idleness.ts";
import { KeyboardFocus } from "./keyboard-focus.ts";
import { Lab } from "./lab.ts";
import { restoreLanguage } from "./language.ts";
import { masthead, wallMasthead } from "./masthead.ts";
import { menu } from "./menu.ts";
import { minimap } from "./minimap.ts";
import { newsFeed } from "./news-feed.ts";
import { notice } from "./notice.ts";
import { OperatorPanel } from "./operator/panel.ts";
import { clipsPanel } from "./past/panel.ts";
import { pastScreen } from "./past/screen.ts";
import { placesPanel } from "./places-panel.ts";
import { share } from "./share.ts";
import { signage } from "./signage.ts";
import { SpeciesPanel } from "./species-panel.ts";
import { ownPanel } from "./studio/own-panel.ts";
import { Studio } from "./studio/panel.ts";
import { toolbar } from "./toolbar.ts";
import { TreePanel } from "./tree/panel.ts";

const PANEL_PARTS: Record<Panel, (viewer: Viewer) => Part> = {
  places: placesPanel,
  species: (viewer) => new SpeciesPanel(viewer),
  tree: (viewer) => new TreePanel(viewer),
  web: (viewer) => new FoodWebPanel(viewer),
  clips: clipsPanel,
  operate: (viewer) => new OperatorPanel(viewer),
  lab: (viewer) => new Lab(viewer),
  create: (viewer) => new Studio(viewer),
  creatures: ownPanel,
  share,
  help,
};

const REFRESH_MS = 200;

/** The middle of the water that the panel and the card leave free, measured from the middle of the screen. */
function freeWaterOffset(): Point {
  const offset = { x: 0, y: 0 };
  for (const sheet of document.querySelectorAll<HTMLElement>("body > .card, body > .panel:not(.tree, .web, .lab, .create)")) {
    if (sheet.offsetWidth === 0 || getComputedStyle(sheet).visibility === "hidden") continue;
    if (sheet.offsetLeft === 0) offset.y = (sheet.offsetTop - innerHeight) * 0.45;
    else if (sheet.offsetLeft < innerWidth * 0.65) offset.x = Math.min(offset.x, (sheet.offsetLeft - innerWidth) / 2);
  }
  return offset;
}

/** The title and the news make way for what is only as large as its words. */
function tellSizes(): void {
  const { style } = document.body;
  const [menu, board] = [".menu", ".announcement"].map((selector) => document.querySelector<HTMLElement>(selector));
  style.setProperty("--menu-width", `${menu?.offsetWidth ?? 0}px`);
  style.setProperty("--announcement-height", `${board?.offsetHeight ? board.offsetHeight + 10 : 0}px`);
}

export class Interface {
  /** By a key that changes whenever the part must be built anew. */
  private readonly parts = new Map<string, Part>();
  private readonly history: BrowserHistory;
  private readonly keyboardFocus = new KeyboardFocus();
  private readonly idleness?: (seconds: number) => void;
  private readonly exhibitQuery: Query<Exhibit>;
  private refreshedAt = 0;

  constructor(
    private readonly viewer: Viewer,
    private readonly sea: SeaCanvas,
    exhibitKnown: boolean,
  ) {
    sea.root.className = "water";
    sea.canvas.role = "img";
    document.body.append(sea.root);
    this.history = new BrowserHistory(viewer);
    this.exhibitQuery = this.followExhibit(exhibitKnown);
    viewer.onChange = () => this.refresh();
    if (viewer.options.kiosk) this.idleness = watchForIdleness(viewer, () => this.reset());
  }

  advance(now: number, seconds: number): void {
    this.idleness?.(seconds);
    if (now - this.refreshedAt > REFRESH_MS) this.refresh();
    for (const part of this.parts.values()) part.animate?.(seconds);
  }

  /** The exhibit may have changed while the server was away. */
  private followExhibit(known: boolean): Query<Exhibit> {
    const { connection } = this.viewer;
    return new Query(connection, {
      load: (signal) => (known && connection.revision() === 1 ? Promise.resolve(exhibit) : request("exhibit", {}, signal)),
      show: (latest) => showExhibit(latest) && restoreLanguage(),
    });
  }

  private wanted(): Map<string, () => Part> {
    const { viewer, sea } = this;
    const { options, panel, selection } = viewer;
    const wording = `${language} ${edition}`;
    const wanted = new Map<string, () => Part>();
    const want = (key: string, needed: boolean, make: (viewer: Viewer) => Part) => {
      if (needed) wanted.set(`${key} ${wording}`, () => make(viewer));
    };
    if (sea.trouble === "unsupported") return wanted.set("apology", () => apology("noWebgl"));
    want("notice", true, () => notice(viewer, sea));
    if (options.wall) {
      want("masthead", isBranded() && options.wall.column + options.wall.row === 0, wallMasthead);
      return wanted;
    }
    want("masthead", true, masthead);
    want("menu", true, menu);
    want("toolbar", true, toolbar);
    want("news", true, newsFeed);
    want("minimap", !options.kiosk, minimap);
    want("signage", options.kiosk, signage);
    want("announcements", options.kiosk, announcements);
    want("debug", viewer.debugging, () => new DebugOverlay(viewer, sea));
    want("past", viewer.reel.active, pastScreen);
    // A reload can open the studio before there is a species to start from.
    if (panel) want(panel, panel !== "create" || viewer.scene.speciesComplete || this.parts.has(`create ${wording}`), PANEL_PARTS[panel]);
    if (selection) want(`card ${selection.species}`, !viewer.seaCovered, () => new Card(viewer, selection.species));
    return wanted;
  }

  private refresh(): void {
    const { viewer, parts } = this;
    const focused = document.activeElement;
    this.refreshedAt = performance.now();
    if (viewer.connection.online) this.exhibitQuery.refresh();
    const wanted = this.wanted();
    for (const [key, part] of parts) {
      if (wanted.has(key)) continue;
      parts.delete(key);
      part.dispose?.();
      part.root.remove();
    }
    this.tellStyles();
    for (const [key, make] of wanted) {
      const part = parts.get(key) ?? make();
      if (!parts.has(key)) document.body.append(part.root);
      parts.set(key, part);
      part.refresh?.();
    }
    tellSizes();
    this.keyboardFocus.follow(viewer, focused);
    this.history.refresh();
    if (viewer.follower.busy) viewer.follower.offset = freeWaterOffset();
  }

  private tellStyles(): void {
    const { viewer } = this;
    const { classList, dataset } = document.body;
    const card = !!viewer.selection && !viewer.seaCovered;
    classList.toggle("arrived", viewer.arrived);
    classList.toggle("kiosk", viewer.options.kiosk);
    classList.toggle("branded", isBranded());
    classList.toggle("touring", !!viewer.tour.theme);
    classList.toggle("past", viewer.reel.active);
    classList.toggle("magnified", pageMagnified());
    classList.toggle("aiming", !!viewer.tools.aim);
    classList.toggle("inviting", viewer.allows("create"));
    classList.toggle("sea-hidden", viewer.seaHidden);
    classList.toggle("sea-covered", viewer.seaCovered);
    classList.toggle("with-panel", !!viewer.panel && !viewer.seaCovered);
    classList.toggle("with-card", card);
    classList.toggle("card-in-front", card && viewer.front === "card");
    if (dataset.panel !== (viewer.panel ?? "")) dataset.panel = viewer.panel ?? "";
    const label = viewer.reel.active ? text("past") : viewer.narrator.spoken;
    if (this.sea.canvas.ariaLabel !== label) this.sea.canvas.ariaLabel = label;
  }

  /** Forgets the last visitor. */
  private reset(): void {
    const { viewer } = this;
    restoreLanguage();
    viewer.reel.stop();
    viewer.tools.reset();
    viewer.creatures.reset();
    viewer.connection.signOut();
    viewer.debugging = false;
    viewer.toast = undefined;
    viewer.select();
    viewer.show();
  }
}
