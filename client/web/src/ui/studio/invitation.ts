// The buttons over the sea that lead to the studio, and to the visitor's own creatures.
import { appearanceOfGenes } from "../../creatures/genes.ts";
import { text } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, fill, type Part } from "../dom.ts";
import { icon } from "../icons.ts";
import { portraitOf } from "../portraits.ts";

export function invitation(viewer: Viewer): Part {
  const make = button("make", () => viewer.show("create"), icon("create"), element("span", {}, text("create")));
  const own = button("own glass", () => viewer.show("creatures"));
  const root = box("invitations", make, own);
  own.title = own.ariaLabel = text("creatures");
  make.dataset.panel = "create";
  own.dataset.panel = "creatures";
  let pictured: number | undefined;
  return {
    root,
    refresh() {
      const [newest] = viewer.creatures.album.creatures;
      make.hidden = !viewer.allows("create") || !viewer.arrived;
      own.hidden = !newest;
      root.hidden = make.hidden && own.hidden;
      if (newest && pictured !== newest.creature) fill(own, portraitOf(appearanceOfGenes(newest.genes), 48, 32));
      pictured = newest?.creature;
    },
  };
}
