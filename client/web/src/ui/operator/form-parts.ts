// What the desk's forms and lists are made of.
import { text, type TextKey } from "../../texts.ts";
import { box, button, element, fill, write, type Child } from "../dom.ts";

/** After this long, a button that asks "Really?" is itself again. */
const CONFIRMING_MS = 4000;
/** A double tap is no answer to that question. */
const DOUBLE_TAP_MS = 350;

export const labelled = (label: TextKey, control: HTMLElement): HTMLLabelElement =>
  element("label", { className: "labelled" }, element("small", {}, text(label)), Object.assign(control, { ariaLabel: text(label) }));

/** Keeps the choice, if it is still on offer. */
export function offer(list: HTMLSelectElement, choices: readonly (readonly [value: string, label: string])[]): HTMLSelectElement {
  const chosen = list.selectedIndex < 0 ? undefined : list.value;
  fill(list, ...choices.map(([value, label]) => element("option", { value, selected: value === chosen }, label)));
  return list;
}

/** One submission at a time, so that a double tap makes nothing twice. `submit` gives what went wrong, if anything. */
export function form(submit: () => Promise<string | undefined>, ...children: Child[]): HTMLFormElement {
  const trouble = element("p", { className: "warning", role: "alert" });
  const made = element("form", { className: "desk-form" }, ...children, trouble);
  let sending = false;
  made.oninput = () => write(trouble, "");
  made.onsubmit = async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    write(trouble, (await submit()) ?? "");
    if (trouble.textContent) trouble.scrollIntoView({ block: "nearest" });
    sending = false;
  };
  return made;
}

/** For what cannot be undone: the first press asks, and the second acts. */
export function confirmingButton(label: TextKey, act: () => void): HTMLButtonElement {
  let asking: number | undefined;
  let pressedAt = 0;
  const show = (timer?: number) => {
    clearTimeout(asking);
    asking = timer;
    write(control, text(timer ? "really" : label));
    control.classList.toggle("asking", !!timer);
  };
  const control = button("confirming", () => {
    if (performance.now() - pressedAt < DOUBLE_TAP_MS) return;
    pressedAt = performance.now();
    if (asking) act();
    show(asking ? undefined : setTimeout(() => show(), CONFIRMING_MS));
  });
  show();
  return control;
}

export const listed = (lines: Child[], control: Child): HTMLElement => box("listed", box("lines", ...lines), control);

/** Returns a function that shows items in a list. A row is kept while its item is the same, and the focus with it. */
export function rowsOf<Item>(list: HTMLElement, row: (item: Item) => HTMLElement, identity: (item: Item) => unknown = (item) => item) {
  let rows = new Map<string, HTMLElement>();
  return (items: readonly Item[]): void => {
    const keys = items.map((item) => JSON.stringify(identity(item)));
    if (keys.join() === [...rows.keys()].join()) return;
    rows = new Map(keys.map((key, at) => [key, rows.get(key) ?? row(items[at])]));
    fill(list, ...rows.values());
  };
}
