// A value to read, beside a button that copies it.
import { text, type TextKey } from "../texts.ts";
import { box, button, element } from "./dom.ts";

/** `onCopy` hears whether it reached the clipboard; if not, it is left selected. `latest` gives a value that moves. */
export function copyableField(label: TextKey, onCopy: (copied: boolean) => void, latest?: () => string) {
  const input = element("input", { readOnly: true, ariaLabel: text(label), dir: "ltr" });
  const copy = async () => {
    input.value = latest?.() ?? input.value;
    input.select();
    try {
      await navigator.clipboard.writeText(input.value);
      onCopy(true);
    } catch {
      // A page served over plain HTTP has no clipboard.
      onCopy(false);
    }
  };
  return { input, root: box("field", input, button("primary", () => void copy(), text("copy"))) };
}
