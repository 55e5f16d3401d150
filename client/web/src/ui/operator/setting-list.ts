// Every live setting, folded by section, as the server has it now.
import type { Setting } from "../../net/answers.ts";
import { request } from "../../net/api.ts";
import { word } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { box, element, type Part } from "../dom.ts";
import { Loader } from "../loader.ts";
import { SettingRow } from "./setting-row.ts";

export function settingList({ connection }: Viewer): Part {
  const list = box("settings");
  const sections = new Map<string, HTMLElement>();
  const rows = new Map<string, SettingRow>();

  const sectionFor = (key: string) => {
    const [name] = key.split(".");
    const section =
      sections.get(name) ?? list.appendChild(element("details", {}, element("summary", {}, word(`${name}.`, name))));
    sections.set(name, section);
    return section;
  };
  // Rows are kept and told their new values, so that a change from elsewhere takes nothing from under a hand.
  const show = (setting: Setting) => {
    const row = rows.get(setting.key) ?? new SettingRow(connection, setting);
    if (!rows.has(setting.key)) sectionFor(setting.key).append(row.root);
    rows.set(setting.key, row);
    row.show(setting);
  };
  const loader = new Loader(connection, {
    load: (signal) => request("settings", {}, signal),
    show: ({ settings }) => settings.filter(({ live }) => live).forEach(show),
    topics: ["settings"],
  });
  return {
    root: box("group", loader.root, list),
    refresh: () => [loader, ...rows.values()].forEach((part) => part.refresh()),
    dispose: () => loader.dispose(),
  };
}
