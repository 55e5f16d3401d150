// The form that adds an entry to the programme. It writes the server's syntax, so that a curator need not know it.
import { clamp } from "../../maths.ts";
import { request } from "../../net/api.ts";
import { WEEKDAYS, weekdayName } from "../../programme/words.ts";
import { explain } from "../../refusals.ts";
import { founderName } from "../../species-names.ts";
import { inEnglish, locales, text, word } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, iconButton, type Part } from "../dom.ts";
import { Loader } from "../loader.ts";
import { form, labelled, offer } from "./form-parts.ts";

/** The server's limit. */
const MOST_TIMES = 24;

interface Fields {
  readonly root: HTMLElement;
  /** In the server's syntax. */
  read(): string;
}

const quoted = (name: string) => (/^\w+$/.test(name) ? name : `"${name.replace(/["\\]/g, "\\$&")}"`);

/** What is hidden is also disabled, or the browser would still ask for it to be filled in. */
function reveal(wrapper: HTMLElement, shown: boolean): void {
  wrapper.hidden = !shown;
  for (const input of wrapper.querySelectorAll("input")) input.disabled = !shown;
}

const wholeNumber = (value: number) => element("input", { type: "number", min: "1", max: "1000", value: String(value), required: true });

function commandFields({ camera, connection }: Viewer): Fields & Part {
  const kind = offer(element("select"), [
    ["feed", text("showFeeding")],
    ["predator", text("showHunters")],
    ["event", text("entryEvent")],
    ["", text("entryCommand")],
  ]);
  const [food, hunter, event, place] = [element("select"), element("select"), element("select", { required: true }), element("select")];
  const [pieces, hunters] = [wholeNumber(200), wholeNumber(3)];
  const typed = element("input", { placeholder: "preset tight", required: true, autocapitalize: "off", spellcheck: false, dir: "ltr" });
  const pages = new Map<string, HTMLElement>([
    ["feed", box("pair", labelled("entryFood", food), labelled("entryAmount", pieces))],
    ["predator", box("pair", labelled("entrySpecies", hunter), labelled("entryAmount", hunters))],
    ["event", labelled("entryEvent", event)],
    ["", labelled("entryCommand", typed)],
  ]);
  const where = labelled("entryWhere", place);
  let everywhere: string[] = [];

  const arrange = () => {
    for (const [name, page] of pages) reveal(page, name === kind.value);
    event.disabled = kind.value !== "event";
    where.hidden = kind.value === "" || (kind.value === "event" && everywhere.includes(event.value));
    offer(place, [["here", text("entryHere")], ["50% 10%", text("entrySurface")], ...(kind.value === "event" ? [["", text("entryAnywhere")] as const] : [])]);
  };
  kind.onchange = event.onchange = arrange;
  const loader = new Loader(connection, {
    load: (signal) => request("catalog", {}, signal),
    show({ foods, predators, events }) {
      const inWords = (names: string[]) => names.map((name) => [name, word(name)] as const).sort((a, b) => a[1].localeCompare(b[1], locales));
      offer(food, [["pellets", word("pellets")], ...inWords(foods.filter((name) => name !== "pellets"))]);
      offer(hunter, [["", text("entryAnyHunter")], ...predators.map((name) => [name, founderName(name)] as const)]);
      offer(event, inWords(events.map(({ name }) => name)));
      everywhere = events.filter(({ global }) => global).map(({ name }) => name);
      arrange();
    },
    topics: ["species"],
  });
  arrange();

  // As shares of the sea, which stay right if the world is moved to another size.
  const share = (at: number, whole: number) => `${Number(clamp((at / whole) * 100, 0, 99.9).toFixed(1))}%`;
  const words = () => {
    const spot = where.hidden ? "" : place.value === "here" ? `${share(camera.x, camera.sea.width)} ${share(camera.y, camera.sea.height)}` : place.value;
    if (kind.value === "feed") return ["feed", spot, food.value && `--kind ${food.value}`, `--amount ${pieces.valueAsNumber}`];
    if (kind.value === "predator") return ["predator", spot, hunter.value && `--species ${quoted(hunter.value)}`, `--count ${hunters.valueAsNumber}`];
    return kind.value === "event" ? ["event", event.value, spot] : [typed.value.trim()];
  };
  return {
    root: box("fields", labelled("entryWhat", kind), ...pages.values(), where, loader.root),
    read: () => words().filter(Boolean).join(" "),
    refresh: () => loader.refresh(),
    dispose: () => loader.dispose(),
  };
}

/** Reads as empty while no day is chosen. */
function dayFields(): Fields {
  const days = WEEKDAYS.map((_, day) => {
    const control = button("", () => (control.ariaPressed = String(control.ariaPressed !== "true")), weekdayName(day));
    return Object.assign(control, { ariaPressed: "true", ariaLabel: weekdayName(day, "long") });
  });
  const date = element("input", { type: "date", required: true, ariaLabel: text("entryDate") });
  const pages = [box("weekdays", ...days), box("fields", date)];
  const turnTo = (chosen: number) => {
    pages.forEach((page, index) => reveal(page, index === chosen));
    choices.forEach((choice, index) => (choice.ariaPressed = String(index === chosen)));
  };
  const choices = [text("entryWeekly"), text("entryOnce")].map((label, index) => button("", () => turnTo(index), label));
  turnTo(0);
  return {
    root: box("fields", box("segments", ...choices), ...pages),
    read: () => (date.disabled ? WEEKDAYS.filter((_, day) => days[day].ariaPressed === "true").join() : date.value),
  };
}

/** A time that is left empty is left out, unless it is the first. */
function timeFields(): Fields {
  const field = (properties?: Partial<HTMLInputElement>) => element("input", { type: "time", ariaLabel: text("entryTime"), ...properties });
  const fields = [field({ value: "11:00", required: true })];
  const more = iconButton("zoomIn", "entryMoreTimes", () => {
    const added = field();
    more.hidden = fields.push(added) >= MOST_TIMES;
    more.before(added);
    added.focus();
  });
  return {
    root: box("labelled", element("small", {}, text("entryTimes")), box("times", ...fields, more)),
    read: () => fields.map(({ value }) => value).filter(Boolean).join(),
  };
}

/** `onDone` hears that an entry was added, or that the curator gave up. */
export function entryForm(viewer: Viewer, onDone: () => void): Part {
  const [command, days, times] = [commandFields(viewer), dayFields(), timeFields()];
  const submit = async () => {
    if (!days.read()) return text("entryNeedsDay");
    const result = await viewer.connection.command("programme-add", { when: `${days.read()} ${times.read()}`, command: command.read() });
    if (result.ok) return void onDone();
    // The server's own words on a command are more exact, but are in English.
    const { reason, details, message } = result.error;
    return inEnglish() && reason === "bad_value" && details?.name === "command" ? message : explain(result.error);
  };
  const buttons = box("pair even", button("", onDone, text("cancel")), element("button", { className: "primary" }, text("entryAdd")));
  return { ...command, root: form(submit, command.root, days.root, times.root, buttons) };
}
