// The visitor's own creatures: how one is doing, and the way to its story.
import type { OwnCreature } from "../../creatures/album.ts";
import { appearanceOfGenes } from "../../creatures/genes.ts";
import { placeInQueue } from "../../creatures/words.ts";
import { storyAddress } from "../../link.ts";
import { text } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, fill, panel, write, type Part } from "../dom.ts";
import { qrCode } from "../icons.ts";
import { portraitOf } from "../portraits.ts";

/** The stream tells of a new species a moment after `create` has answered. */
const LAG_MS = 3000;

function summary(viewer: Viewer, { creature: ticket, genes }: OwnCreature): Part {
  const { creatures, options, scene } = viewer;
  const [name, state] = [element("strong"), element("p", { className: "state" })];
  const typed = element("p", { className: "note typed" });
  const code = box("code");
  const latest = () => creatures.album.find(ticket);
  const look = () => viewer.lookOf(latest()?.id ?? 0);
  const followBrood = () => {
    const living = look();
    if (living) void creatures.watch(living.id);
    viewer.show();
  };
  const follow = button("", followBrood, text("follow"));
  // A kiosk must stay on the sea.
  const link = !options.kiosk && element("a", { className: "button primary", href: storyAddress(location.href, ticket, options.language) }, text("itsStory"));
  let address = "";
  let expectedAt = performance.now();
  const stateOf = (creature: OwnCreature) => {
    const living = look();
    if (living) return text("swimmingNow", scene.populations[living.slot]);
    if (creature.id !== null) return scene.speciesComplete && performance.now() - expectedAt > LAG_MS ? text("diedOut") : "";
    expectedAt = performance.now();
    return placeInQueue(creature);
  };
  return {
    root: box(
      "stack own-creature",
      box("who", box("backdrop", portraitOf(appearanceOfGenes(genes), 120, 80)), box("lines", name, state)),
      typed,
      box("way-back", code, box("group", element("p", {}, text(options.kiosk ? "scanForStory" : "comeBack")), link, follow)),
    ),
    refresh() {
      const creature = latest();
      if (!creature) return;
      write(name, look()?.name ?? creature.name);
      write(state, stateOf(creature));
      write(typed, creature.typed ? text("typedNameWaits", creature.typed) : "");
      follow.hidden = !look();
      if (address !== viewer.publicUrl) fill(code, qrCode(storyAddress((address = viewer.publicUrl), ticket)));
    },
  };
}

export function ownPanel(viewer: Viewer): Part {
  const { album } = viewer.creatures;
  const contents = box("stack");
  let chosen: number | undefined;
  let shown: Part | undefined;
  let builtFrom = "";
  const relative = ({ creature, name, genes }: OwnCreature) => {
    const choose = () => {
      chosen = creature;
      viewer.onChange();
    };
    return button("other", choose, portraitOf(appearanceOfGenes(genes), 54, 34), element("strong", {}, name));
  };
  return {
    root: panel("creatures", () => viewer.show(), contents),
    refresh() {
      const first: OwnCreature | undefined = album.find(chosen) ?? album.creatures[0];
      const others = album.creatures.filter((one) => one !== first);
      const source = JSON.stringify([first?.creature, others.map(({ creature, name }) => [creature, name])]);
      if (source !== builtFrom) {
        shown = first && summary(viewer, first);
        fill(contents, shown?.root ?? element("p", {}, text("noCreatures")), others.length > 0 && box("others", ...others.map(relative)));
      }
      builtFrom = source;
      shown?.refresh?.();
    },
  };
}
