// Keeps the browser's address and history in step with the page. The address names the place in view, and an open
// panel, an open card and a clip each have an entry, so that Back closes them rather than leaving the sea.
import { placeFragment } from "../link.ts";
import type { Panel, Viewer } from "../viewer.ts";

interface Entry {
  readonly panel?: Panel;
  readonly species?: number;
  readonly past?: boolean;
}

const ADDRESS_MS = 2000;

const depthOf = ({ panel, species, past = false }: Entry) =>
  Number(panel !== undefined) + Number(species !== undefined) + Number(past);
const currentEntry = () => (history.state ?? {}) as Entry;

export class BrowserHistory {
  private entry = currentEntry();
  /** The page has itself asked to go back, and the browser has not yet done so. */
  private retreating = false;
  /** The address that Back or Forward has uncovered with an old place in it, which is no link to follow. */
  private uncovered?: string;
  private touched = false;
  private addressedAt = 0;

  constructor(private readonly viewer: Viewer) {
    // Back must do nothing at all on a kiosk or a wall.
    if (this.writable) {
      this.restore();
      addEventListener("popstate", () => this.takeEntry());
    }
    addEventListener("hashchange", ({ newURL }) => {
      // By now the camera's place may be back in the address.
      if (newURL !== this.uncovered) viewer.arrival.open(new URL(newURL).hash);
      this.uncovered = undefined;
    });
    for (const type of ["pointerdown", "keydown", "wheel"])
      addEventListener(type, () => (this.touched = true), { once: true, passive: true });
  }

  private get writable(): boolean {
    return !this.viewer.options.kiosk && !this.viewer.options.wall;
  }

  refresh(): void {
    if (!this.writable || this.retreating) return;
    const { entry, viewer } = this;
    const wanted = { panel: viewer.panel, species: viewer.selection?.species, past: viewer.reel.active };
    const deeper = depthOf(wanted) - depthOf(entry);
    if (deeper < 0) {
      this.retreating = true;
      return history.go(deeper);
    }
    if (deeper === 3) history.pushState({ panel: wanted.panel }, "");
    if (deeper >= 2) history.pushState({ species: wanted.species }, "");
    if (deeper > 0) history.pushState(wanted, "");
    else if (wanted.panel !== entry.panel || wanted.species !== entry.species || wanted.past !== !!entry.past)
      history.replaceState(wanted, "");
    this.entry = wanted;
    this.namePlace();
  }

  /** Once the visitor has touched the page, the address can be copied or reloaded. */
  private namePlace(): void {
    const { camera, arrived, reel } = this.viewer;
    if (!arrived || !this.touched || performance.now() - this.addressedAt < ADDRESS_MS) return;
    this.addressedAt = performance.now();
    const fragment = reel.active ? `#clip=${reel.clips[reel.index].id}` : placeFragment(camera);
    if (location.hash !== fragment) history.replaceState(history.state, "", fragment);
  }

  private takeEntry(): void {
    const [left, asked] = [this.entry, this.retreating];
    this.entry = currentEntry();
    this.retreating = false;
    // An entry with no state is new: a link that was typed or followed.
    if (history.state === null) return history.replaceState({}, "");
    if (depthOf(this.entry) !== depthOf(left)) this.uncovered = location.href;
    this.addressedAt = 0;
    if (asked) return;
    // The page would otherwise answer the reel's end with an entry for what is yet to be closed.
    this.retreating = true;
    this.viewer.reel.stop();
    this.retreating = false;
    this.restore();
  }

  private restore(): void {
    const { viewer, entry } = this;
    if (history.state === null) history.replaceState(entry, "");
    viewer.panel = entry.panel;
    viewer.tools.aim = undefined;
    if (entry.species !== viewer.selection?.species) viewer.select(entry.species);
    else viewer.show(entry.panel);
  }
}
