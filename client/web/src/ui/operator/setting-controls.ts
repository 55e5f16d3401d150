// The controls that edit a setting, one kind for each type.
import type { Setting } from "../../net/answers.ts";
import { exactFigure, text, word } from "../../texts.ts";
import { readNumber } from "../../typed-values.ts";
import { element } from "../dom.ts";
import { Slider } from "../slider.ts";
import { sliderStops } from "./slider-stops.ts";

export interface Editor {
  commit(value: Setting["value"]): void;
  complain(message: string): void;
}

export interface Control {
  /** The one that the row's label names. */
  readonly input: HTMLInputElement | HTMLSelectElement;
  readonly slider?: HTMLElement;
  /** Leaves alone what the operator is in the middle of. */
  show(setting: Setting): void;
}

export const EXAMPLES: Partial<Record<string, string>> = {
  "hours.open": "tue-fri 09:00-18:00, sat-sun 10:00-20:00",
  "server.public_url": "https://sea.example.org",
  "server.origins": "https://museum.example.org",
};

export function describe({ key, type }: Setting, value: Setting["value"]): string {
  if (typeof value === "number") return exactFigure(value);
  if (typeof value === "boolean") return text(value ? "valueOn" : "valueOff");
  return type === "choice" ? word(`${key}=${value}`, value) : value || text("valueEmpty");
}

/** A field that takes effect on Enter or when it is left, and goes back on Esc. */
function typedField(properties: Partial<HTMLInputElement>, take: (typed: string) => void) {
  const input = element("input", { autocomplete: "off", autocapitalize: "off", spellcheck: false, ...properties });
  let [settled, typing] = ["", false];
  const finish = () => {
    if (!typing) return;
    typing = false;
    take(input.value.trim());
  };
  input.oninput = () => (typing = true);
  input.onblur = finish;
  input.onkeydown = (event) => {
    if (event.key === "Enter") finish();
    if (event.key !== "Escape" || input.value === settled) return;
    event.preventDefault();
    [input.value, typing] = [settled, false];
  };
  const show = (value: string) => {
    settled = value;
    if (!typing) input.value = value;
  };
  return { input, show };
}

function numberControl(first: Setting, label: string, editor: Editor): Control {
  // A phone's keypad for decimals has no minus.
  const field = typedField({ className: "number", inputMode: first.least < 0 ? "text" : "decimal" }, (typed) => {
    const value = readNumber(typed);
    if (value === undefined) editor.complain(text("notANumber", describe(first, first.default)));
    else editor.commit(value);
  });
  const slider = new Slider(label, {
    describe: exactFigure,
    preview: (value) => field.show(exactFigure(value)),
    commit: (value) => editor.commit(value),
  });
  return {
    input: field.input,
    slider: slider.root,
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
      input.onchange = () => editor.commit(input.checked);
      return { input, show: ({ value }) => (input.checked = value === true) };
    }
    case "choice": {
      const options = (first.choices ?? []).map((value) => element("option", { value }, describe(first, value)));
      const input = element("select", {}, ...options);
      input.onchange = () => editor.commit(input.value);
      return { input, show: ({ value }) => (input.value = String(value)) };
    }
    case "text": {
      const placeholder = EXAMPLES[first.key] ?? "";
      const field = typedField({ className: "wide", placeholder }, (typed) => editor.commit(typed));
      return { input: field.input, show: ({ value }) => field.show(String(value)) };
    }
  }
}
