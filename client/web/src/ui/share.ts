// Links to the place in view and to the species chosen, which keep up with both.
import { placeFragment } from "../link.ts";
import { text, type TextKey } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { copyableField } from "./copyable-field.ts";
import { box, element, fill, panel, type Part } from "./dom.ts";
import { qrCode } from "./icons.ts";

/** While the camera moves, each code is held this long, or no phone could read it. */
const HOLD_MS = 2000;
const LOOPBACK = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])([:/]|$)/i;

function linkField(viewer: Viewer, label: TextKey, url: () => string) {
  const { input: field, root } = copyableField(label, (copied) => viewer.say(text(copied ? "copied" : "copyByHand")), url);
  return {
    root: box("group", element("h3", {}, text(label)), root),
    refresh() {
      const inUse = document.activeElement === field && !!viewer.follower.following;
      if (field.value !== url() && !inUse) field.value = url();
    },
  };
}

export function share(viewer: Viewer): Part {
  const here = () => viewer.publicUrl + placeFragment(viewer.camera);
  const place = linkField(viewer, "linkPlace", here);
  const species = linkField(viewer, "linkSpecies", () => `${viewer.publicUrl}#species=${viewer.selection?.species}`);
  const code = box("code");
  const warning = element("p", { className: "note" }, text("localAddress"));
  let drawn = { url: "", at: -Infinity };
  return {
    root: panel("share", () => viewer.show(), code, place.root, species.root, warning),
    refresh() {
      if (drawn.url !== here() && performance.now() - drawn.at > HOLD_MS) {
        drawn = { url: here(), at: performance.now() };
        fill(code, qrCode(drawn.url));
      }
      place.refresh();
      species.refresh();
      species.root.hidden = !viewer.selection;
      warning.hidden = !LOOPBACK.test(viewer.publicUrl);
    },
  };
}
