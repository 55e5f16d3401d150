// The control for `director.events`: a box to tick for each event.
import { request } from "../../net/api.ts";
import type { Connection } from "../../net/connection.ts";
import { locales, text, word } from "../../texts.ts";
import { box, button, element, fill, write } from "../dom.ts";
import { Loader } from "../loader.ts";
import { writeEventSet } from "./event-set.ts";
import type { Control, Editor } from "./setting-controls.ts";

export function eventChoices(connection: Connection, editor: Editor): Control {
  const count = element("output");
  const list = box("ticks");
  let ticks: HTMLInputElement[] = [];
  let allowed: readonly string[] = [];
  const names = (among: HTMLInputElement[]) => among.map((tick) => tick.value);
  const mark = () => {
    for (const tick of ticks) tick.checked = allowed.includes(tick.value);
    write(count, ticks.length > 0 ? text("someOf", allowed.length, ticks.length) : "");
  };
  list.onchange = () => void editor.commit(writeEventSet(names(ticks.filter(({ checked }) => checked)), names(ticks)));
  const loader = new Loader(connection, {
    load: (signal) => request("catalog", {}, signal),
    show({ events }) {
      ticks = events.map(({ name }) => element("input", { type: "checkbox", value: name }));
      ticks.sort((a, b) => word(a.value).localeCompare(word(b.value), locales));
      fill(list, ...ticks.map((tick) => element("label", {}, tick, word(tick.value))));
      mark();
    },
  });
  const wholesale = box("chips", button("", () => void editor.commit("all"), text("tickAll")), button("", () => void editor.commit("none"), text("tickNone")));
  return {
    input: count,
    below: box("group event-choices", list, wholesale, loader.root),
    show(setting) {
      allowed = setting.events ?? [];
      mark();
    },
    refresh: () => loader.refresh(),
  };
}
