// The evolution lab. The server does the breeding, and keeps none of it.
import { appearanceOf, type Portrayed } from "../net/answers.ts";
import type { SpeciesLook } from "../stream/scene.ts";
import { figure, text, type TextKey } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { box, button, element, fill, panel, slider, type Part } from "./dom.ts";
import { portraitOf, rarityBadge } from "./portraits.ts";

interface Offspring extends Portrayed {
  readonly divergence: number;
}

const BROOD = 6;
/** The divergence that fills its bar. */
const WIDE_DIVERGENCE = 0.35;

function offspringTile(child: Offspring): HTMLElement {
  const divergence = text("divergence", child.divergence);
  return box(
    "offspring",
    portraitOf(appearanceOf(child), 200, 110),
    box("title", element("strong", {}, child.name), rarityBadge(child.rarity)),
    element("progress", { max: WIDE_DIVERGENCE, value: child.divergence, ariaLabel: divergence }),
    element("small", {}, divergence),
  );
}

export function lab(viewer: Viewer): Part {
  const candidates = viewer.living.sort((a, b) => a.id - b.id);
  const first =
    candidates.find(({ id }) => id === viewer.selection?.species) ?? candidates.at(Math.min(14, candidates.length - 1));
  const second = candidates.filter((look) => look !== first).at(Math.min(10, candidates.length - 2)) ?? first;
  const cross = { a: first?.id, b: second?.id, mutation: 0.3, drift: 0.05, count: BROOD, seed: 1 };
  const brood = box("brood");

  const breed = async (change: Partial<typeof cross>) => {
    const result = await viewer.command<{ children: Offspring[] }>("cross", Object.assign(cross, change));
    if (result) fill(brood, ...result.children.map(offspringTile));
  };
  const parent = (which: "a" | "b", label: TextKey, chosen?: SpeciesLook) => {
    const stage = box("stage", chosen && portraitOf(chosen, 220, 120));
    const options = candidates.map((look) => element("option", { selected: look === chosen }, look.name));
    const choice = element("select", { ariaLabel: text(label) }, ...options);
    choice.onchange = () => {
      const look = candidates[choice.selectedIndex];
      fill(stage, portraitOf(look, 220, 120));
      void breed({ [which]: look.id });
    };
    return box("mate", stage, choice);
  };
  const rate = (name: "mutation" | "drift") =>
    slider(
      text(name),
      { least: 0, most: 1, step: 0.01, value: cross[name] },
      (value) => `${figure(value * 100)} %`,
      (value) => void breed({ [name]: value }),
    );

  void breed({});
  const again = button("primary", () => void breed({ seed: cross.seed + 1 }), text("breedAgain"));
  const bench = box(
    "bench",
    parent("a", "firstParent", first),
    box("dials", rate("mutation"), rate("drift"), again),
    parent("b", "secondParent", second),
  );
  return { root: panel("lab", () => viewer.show(), element("p", {}, text("labAbout")), bench, brood) };
}
