// The desk's buttons: the clock, the events under way, and the presets, events and objects of the server's catalog.
import type { Answers } from "../../net/answers.ts";
import { request } from "../../net/api.ts";
import type { SeaEvent } from "../../stream/scene.ts";
import { figure, inEnglish, locales, text, word, type TextKey } from "../../texts.ts";
import type { Aim } from "../../view/tools.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, fill, write, type Child, type Part } from "../dom.ts";
import { icon } from "../icons.ts";
import { Loader } from "../loader.ts";

const SPEEDS = [0.25, 1, 2, 4];

const group = (title: TextKey, ...chips: Child[]) =>
  box("group", element("h3", {}, text(title)), box("chips", ...chips));

export function clockButtons(viewer: Viewer): Part {
  const { connection } = viewer;
  const pause = button("", () => void viewer.command(connection.clock.paused ? "resume" : "pause"));
  const speeds = SPEEDS.map((factor) =>
    button("", () => void viewer.command("speed", { factor }), `× ${figure(factor)}`),
  );
  return {
    root: group("clock", pause, ...speeds),
    refresh() {
      write(pause, text(connection.clock.paused ? "resume" : "pause"));
      speeds.forEach((control, index) => (control.ariaPressed = String(SPEEDS[index] === connection.clock.speed)));
    },
  };
}

/** One for each event under way. */
export function cancelButtons(viewer: Viewer): Part {
  const chips = box("chips");
  const root = box("group", element("h3", {}, text("eventsUnderWay")), chips);
  let listed = "";
  return {
    root,
    refresh() {
      const { events } = viewer.scene;
      root.hidden = events.length === 0;
      const ids = events.map(({ id }) => id).join();
      if (listed === ids) return;
      listed = ids;
      const cancel = ({ id, name }: SeaEvent) => {
        const control = button("aimed", () => void viewer.command("cancel", { event: id }), icon("close"), word(name));
        return Object.assign(control, { ariaLabel: text("cancelEvent", word(name)) });
      };
      fill(chips, ...events.map(cancel));
    },
  };
}

/** Staff get only the events. */
export function catalogButtons(viewer: Viewer, isOperator: boolean): Part {
  const { tools } = viewer;
  const groups = box("stack");
  const aims = new Map<HTMLElement, Aim>();
  const armed = ({ name, kind }: Aim) => tools.aim?.name === name && tools.aim.kind === kind;

  const aiming = (aim: Aim, label: string) => {
    const toggle = () => {
      tools.aim = armed(aim) ? undefined : aim;
      viewer.onChange();
    };
    const control = button("aimed", toggle, icon("target"), label);
    aims.set(control, aim);
    return control;
  };
  const presetButton = (name: string) => {
    const apply = async () =>
      (await viewer.command("preset", { name })) && viewer.say(text("presetApplied", word(name)));
    return button("", () => void apply(), word(name));
  };
  const eventButton = ({ name, help, global }: Answers["catalog"]["events"][number]) => {
    const control = global
      ? button("", () => void tools.fire(name), word(name))
      : aiming({ name: "event", kind: name }, word(name));
    return Object.assign(control, { title: inEnglish() ? help : "" });
  };
  const byWord = (a: { name: string }, b: { name: string }) => word(a.name).localeCompare(word(b.name), locales);

  const loader = new Loader(viewer.connection, {
    load: (signal) => request("catalog", {}, signal),
    show({ presets, events, objects }) {
      aims.clear();
      fill(
        groups,
        isOperator && group("presets", ...presets.map(presetButton)),
        group("events", ...events.sort(byWord).map(eventButton)),
        isOperator &&
          group("objects", ...objects.map((kind) => aiming({ name: "place", kind }, word(kind))), aiming({ name: "remove" }, text("removeOne"))),
        element("p", { className: "note" }, text("aimedHelp")),
      );
    },
  });
  return {
    root: box("catalog", loader.root, groups),
    refresh() {
      loader.refresh();
      for (const [control, aim] of aims) control.ariaPressed = String(armed(aim));
    },
    dispose: () => loader.dispose(),
  };
}
