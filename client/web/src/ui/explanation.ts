// A kiosk's sentence about what is on the screen, beside the animal that it tells of.
import { speciesName } from "../species-names.ts";
import { text } from "../texts.ts";
import type { Observation } from "../view/observations.ts";
import type { Viewer } from "../viewer.ts";
import { box, element, fill, type Part } from "./dom.ts";
import { portraitOf } from "./portraits.ts";

export function explanation({ narrator }: Viewer): Part {
  // The live region stays on the page, since screen readers pass over one that appears together with its text.
  const root = element("div", { className: "explanation", ariaLive: "polite", ariaAtomic: "true" });
  let shown: Observation | undefined;
  return {
    root,
    refresh() {
      if (shown === narrator.current) return;
      shown = narrator.current;
      const subject = shown?.subject;
      const words = shown && box("lines", subject && element("strong", {}, speciesName(subject)), element("p", {}, text(shown.sentence)));
      fill(root, words && box("glass", subject && portraitOf(subject, 96, 60), words));
    },
  };
}
