// Sharing a link, and help.
import { placeFragment } from "../options.ts";
import { text, type TextKey } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { HOTKEYS } from "./controls.ts";
import { box, button, element, panel, type Part } from "./dom.ts";
import { qrCode } from "./icons.ts";

/** The address at which others reach this sea. */
export const publicUrl = ({ connection }: Viewer): string =>
  connection.welcome?.public_url || location.origin + location.pathname;

export function share(viewer: Viewer): Part {
  const link = (label: TextKey, url: string) => {
    const field = element("input", { readOnly: true, value: url, ariaLabel: text(label) });
    const copy = () => {
      field.select();
      // A page served over plain HTTP has no clipboard, and there the selection must do.
      if (isSecureContext)
        navigator.clipboard.writeText(url).then(
          () => viewer.say(text("copied")),
          () => undefined,
        );
    };
    return box("group", element("h3", {}, text(label)), box("field", field, button("primary", copy, text("copy"))));
  };
  const here = publicUrl(viewer) + placeFragment(viewer.camera);
  const species = viewer.selection && link("linkSpecies", `${publicUrl(viewer)}#species=${viewer.selection.species}`);
  return { root: panel("share", () => viewer.show(), qrCode(here), link("linkPlace", here), species) };
}

export function help(viewer: Viewer): Part {
  const entry = (keys: string, label: TextKey) => box("key", element("kbd", {}, keys), text(label));
  const keys = HOTKEYS.filter(({ feature }) => viewer.allows(feature)).map(({ key, label }) =>
    entry(key.length > 1 ? key : key.toUpperCase(), label),
  );
  const list = box("keys", entry("← ↑ ↓ →", "move"), ...keys, entry("Esc", "close"));
  return { root: panel("help", () => viewer.show(), element("p", {}, text("about")), list) };
}
