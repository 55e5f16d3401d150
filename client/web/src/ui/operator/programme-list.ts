// The programme and the schedules. Staff may read them, and an operator change them.
import type { ProgrammeEntry } from "../../net/messages.ts";
import { nextInWords, showDetail, showName, whenInWords } from "../../programme/words.ts";
import { explain } from "../../refusals.ts";
import { inEnglish, text, word } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, fill, write, type Part } from "../dom.ts";
import { duration, SECOND } from "../durations.ts";
import { Loader } from "../loader.ts";
import { entryForm } from "./entry-form.ts";
import { confirmingButton, listed, rowsOf } from "./form-parts.ts";

interface Schedule {
  readonly name: string;
  readonly every: number;
  readonly in_seconds: number;
}

/** No message tells of a change to the schedules. */
const SCHEDULES_RELOAD_MS = 5000;

export function programmeList(viewer: Viewer, editable: boolean): Part {
  const { connection } = viewer;
  const [list, editor] = [box("rows"), box("stack")];
  const none = element("p", { hidden: true }, text("programmeEmpty"));
  const row = (entry: ProgrammeEntry) => {
    const { id, next, zone, refusal } = entry;
    const [name, detail] = [showName(entry), showDetail(entry)];
    const remove = async () => {
      await viewer.command("programme-remove", { id });
      loader.reload();
    };
    return listed(
      [
        name ? element("strong", { title: entry.command }, detail ? `${name} · ${detail}` : name) : element("code", { dir: "ltr" }, entry.command),
        element("span", {}, whenInWords(entry)),
        element("small", {}, next ? text("entryNext", `${nextInWords(next)} ${zone ?? ""}`) : text("entryOver")),
        !!refusal && element("p", { className: "warning" }, text("entryProblem", inEnglish() ? refusal.message : explain(refusal))),
      ],
      editable && confirmingButton("entryRemove", () => void remove()),
    );
  };
  const showRows = rowsOf(list, row, (entry) => ({ ...entry, in_seconds: 0 }));
  const loader = new Loader<{ entries: ProgrammeEntry[] }>(connection, {
    load: () => connection.request("programme", {}),
    show({ entries }) {
      showRows(entries);
      none.hidden = entries.length > 0;
    },
    topics: ["programme"],
  });

  let form: Part | undefined;
  const edit = (open: boolean) => {
    const hadFocus = editor.contains(document.activeElement);
    form?.dispose?.();
    form = open ? entryForm(viewer, () => edit(false)) : undefined;
    form?.refresh?.();
    fill(editor, form?.root ?? add);
    if (hadFocus) editor.querySelector<HTMLElement>("select, button")?.focus();
  };
  const add = button("primary", () => edit(true), text("entryNew"));
  edit(false);
  return {
    root: box("stack programme", editable && editor, none, list, loader.root),
    refresh: () => [loader, form].forEach((part) => part?.refresh?.()),
    dispose: () => [loader, form].forEach((part) => part?.dispose?.()),
  };
}

export function scheduleList(viewer: Viewer, editable: boolean): Part {
  const list = box("rows");
  const root = box("group schedules", element("h3", {}, text("schedules")), list);
  const row = ({ name }: Schedule) => {
    const remove = async () => {
      await viewer.command("schedule", { name, every: 0 });
      loader.reload();
    };
    return listed([element("strong", {}, word(name)), element("small")], editable && confirmingButton("entryRemove", () => void remove()));
  };
  const showRows = rowsOf(list, row, ({ name }) => name);
  const loader = new Loader<{ schedules: Schedule[] }>(viewer.connection, {
    load: () => viewer.connection.request("schedules", {}),
    show({ schedules }) {
      showRows(schedules);
      list.querySelectorAll("small").forEach((line, at) => {
        const { every, in_seconds: wait } = schedules[at];
        write(line, text("scheduleTimes", duration(every * SECOND), duration(wait * SECOND)));
      });
      root.hidden = schedules.length === 0;
    },
    everyMs: SCHEDULES_RELOAD_MS,
  });
  root.hidden = true;
  return { root, refresh: () => loader.refresh(), dispose: () => loader.dispose() };
}
