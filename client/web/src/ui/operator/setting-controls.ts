// The controls that edit a setting, one kind for each type.
import type { Setting } from "../../net/answers.ts";
import { exactFigure, text, word } from "../../texts.ts";
import { readNumber } from "../../typed-values.ts";
import { element } from "../dom.ts";
import { Slider } from "../slider.ts";
import { sliderStops } from "./slider-stops.ts";

export interface Editor {
  /** Resolves to whether the server took the value. */
  commit(value: Setting["value"]): Promise<boolean>;
  complain(message: string): void;
}

export interface Control {
  /** The one that the row's label names. */
  readonly input: HTMLInputElement | HTMLSelectElement | HTMLOutputElement;
  /** What takes the whole width under it, such as a slider. */
  readonly below?: HTMLElement;
  /** Leaves alone what the operator is in the middle of. */
  show(setting: Setting): void;
  refresh?(): void;
}

export const EXAMPLES: Partial<Record<string, string>> = {
  "hours.open": "tue-fri 09:00-18:00, sat-sun 10:00-20:00",
  "hours.holidays": "24-26 dec, 2027-03-26",
  "server.public_url": "https://sea.example.org",
  "server.origins": "https://museum.example.org",
};

export function describe({ key, type }: Setting, value: Setting["value"]): string {
  if (typeof value === "number") return exactFigure(value);
  if (typeof value === "boolean") return text(value ? "valueOn" : "valueOff");
  return type === "choice" ? word(`${key} ${value}`, value) : value || text("valueEmpty");
}

/** A field that takes effect on Enter or when it is left, and goes back on Esc. */
function typedField(properties: Partial<HTMLInputElement>, take: (typed: string) => void) {
  const input = element("input", { autocomplete: "off", autocapitalize: "off", spellcheck: false, ...properties });
  let settled = "";
  /** What is in the field is the operator's while it is being typed, and while it is kept to be corrected. */
  let draft: "typing" | "kept" | undefined;
  const finish = () => {
    if (draft !== "typing") return;
    draft = undefined;
    take(input.value.trim());
  };
  input.oninput = () => (draft = "typing");
  input.onblur = finish;
  input.onkeydown = (event) => {
    if (event.key === "Enter") finish();
    if (event.key !== "Escape" || input.value === settled) return;
    event.preventDefault();
    [input.value, draft] = [settled, undefined];
  };
  const show = (value: string) => {
    if (draft === "kept" && value !== settled) draft = undefined;
    settled = value;
    if (!draft) input.value = value;
  };
  const keep = (typed: string) => {
    if (!draft) [input.value, draft] = [typed, "kept"];
  };
  return { input, show, keep };
}

function numberControl(first: Setting, label: string, editor: Editor): Control {
  // A phone's keypad for decimals has no minus.
  const field = typedField({ className: "number", inputMode: first.least < 0 ? "text" : "decimal" }, (typed) => {
    const value = readNumber(typed);
    if (value === undefined) editor.complain(text("notANumber", describe(first, first.default)));
    else void editor.commit(value);
  });
  const slider = new Slider(label, {
    describe: exactFigure,
    preview: (value) => field.show(exactFigure(value)),
    commit: (value) => void editor.commit(value),
  });
  return {
    input: field.input,
    below: slider.root,
    show(setting) {
      if (slider.moving) return;
      field.show(describe(setting, setting.value));
      slider.show(sliderStops(setting), Number(setting.value));
    },
  };
}

export function controlFor(first: Setting, label: string, editor: Editor): Control {
  switch (first.type) {
    case "number":
    case "whole":
      return numberControl(first, label, editor);
    case "switch": {
      const input = element("input", { type: "checkbox", role: "switch" });
      input.onchange = () => void editor.commit(input.checked);
      return { input, show: ({ value }) => (input.checked = value === true) };
    }
    case "choice": {
      const options = (first.choices ?? []).map((value) => element("option", { value }, describe(first, value)));
      const input = element("select", {}, ...options);
      input.onchange = () => void editor.commit(input.value);
      return { input, show: ({ value }) => (input.value = String(value)) };
    }
    case "text": {
      const placeholder = first.key === "hours.open" ? text("alwaysOpen") : (EXAMPLES[first.key] ?? "");
      const field = typedField({ className: "wide", placeholder, title: EXAMPLES[first.key] ?? "" }, (typed) => {
        void editor.commit(typed).then((taken) => taken || field.keep(typed));
      });
      return { input: field.input, show: ({ value }) => field.show(String(value)) };
    }
  }
}
