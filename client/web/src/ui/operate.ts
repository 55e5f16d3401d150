// The operator's desk: the clock, events, objects, presets and live settings.
import type { Setting } from "../net/answers.ts";
import { ask } from "../net/api.ts";
import { figure, text, word, type TextKey } from "../texts.ts";
import type { Tool } from "../view/tools.ts";
import type { Viewer } from "../viewer.ts";
import { box, button, element, fill, panel, slider, write, type Child, type Part } from "./dom.ts";

const SPEEDS = [0.25, 1, 2, 4];

const group = (title: TextKey, ...chips: Child[]) =>
  box("group", element("h3", {}, text(title)), box("chips", ...chips));

export class Operate implements Part {
  readonly root: HTMLElement;
  private readonly body = box("desk");
  private readonly refusal = element("p", { className: "epitaph", role: "alert" });
  private readonly settings = box("settings");
  private readonly pause = button("", () => this.send(this.viewer.connection.clock.paused ? "resume" : "pause"));
  private readonly speeds = SPEEDS.map((factor) =>
    button("", () => this.send("speed", { factor }), `× ${figure(factor)}`),
  );
  private operating?: boolean;

  constructor(private readonly viewer: Viewer) {
    this.root = panel("operate", () => viewer.show(), this.body);
  }

  refresh(): void {
    const { operating, connection } = this.viewer;
    if (operating !== this.operating) {
      this.operating = operating;
      if (operating) void this.showDesk();
      else this.showSignIn();
    }
    write(this.refusal, connection.tokenRefused ? text("tokenRefused") : "");
    write(this.pause, text(connection.clock.paused ? "resume" : "pause"));
    this.speeds.forEach((control, index) => (control.ariaPressed = String(SPEEDS[index] === connection.clock.speed)));
  }

  private send(name: string, args?: object): void {
    void this.viewer.command(name, args);
  }

  private showSignIn(): void {
    const token = element("input", {
      type: "password",
      placeholder: text("token"),
      ariaLabel: text("token"),
      autocomplete: "off",
    });
    const form = element(
      "form",
      { className: "field" },
      token,
      element("button", { className: "primary" }, text("signIn")),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      this.viewer.connection.signIn(token.value.trim());
    };
    fill(this.body, element("p", {}, text("tokenHelp")), form, this.refusal);
  }

  private async showDesk(): Promise<void> {
    const { viewer } = this;
    const catalog = await ask("catalog");
    if (!catalog) return;
    const arm = (tool: Tool) => () => {
      viewer.tools.choose(tool);
      viewer.onChange();
    };
    const events = catalog.events.map(({ name, help, global }) => {
      const fire = global ? () => this.send("event", { name }) : arm({ name: "event", kind: name });
      return Object.assign(button(global ? "" : "aimed", fire, word(name)), { title: help });
    });
    const objects = catalog.objects.map((kind) => button("aimed", arm({ name: "place", kind }), word(kind)));
    const applyPreset = (name: string) => () => void viewer.command("preset", { name }).then(() => this.showSettings());
    fill(
      this.body,
      group("clock", this.pause, ...this.speeds),
      group("presets", ...catalog.presets.map((name) => button("", applyPreset(name), word(name)))),
      group("events", ...events),
      group("objects", ...objects, button("aimed", arm({ name: "remove" }), text("remove"))),
      element("h3", {}, text("settings")),
      this.settings,
      button("", () => viewer.connection.signIn(""), text("signOut")),
    );
    await this.showSettings();
  }

  private async showSettings(): Promise<void> {
    const live = (await ask("settings"))?.settings.filter((setting) => setting.live && setting.type !== "text") ?? [];
    const sections = [...new Set(live.map(({ key }) => key.split(".")[0]))];
    const unfolded = [...this.settings.querySelectorAll("details")].map(({ open }) => open);
    const fold = (section: string, index: number) => {
      const controls = live
        .filter(({ key }) => key.startsWith(`${section}.`))
        .map((setting) => Object.assign(this.control(setting), { title: setting.help }));
      return element("details", { open: unfolded[index] }, element("summary", {}, section), ...controls);
    };
    fill(this.settings, ...sections.map(fold));
  }

  private control({ key, type, value, least, most, choices }: Setting): HTMLElement {
    const label = key.slice(key.indexOf(".") + 1).replaceAll("_", " ");
    const set = (to: Setting["value"]) => this.send("set", { key, value: to });
    if (typeof value === "number") {
      const step = type === "whole" ? 1 : 10 ** Math.floor(Math.log10((most - least) / 200));
      return slider(label, { least, most, step, value }, (shown) => String(Number(shown.toPrecision(4))), set);
    }
    const options = (choices ?? []).map((choice) => element("option", { selected: choice === value }, choice));
    const input =
      type === "switch"
        ? element("input", { type: "checkbox", checked: value === true })
        : element("select", {}, ...options);
    input.onchange = () => set(input instanceof HTMLInputElement ? input.checked : input.value);
    return element("label", { className: "slider" }, element("span", {}, label), input);
  }
}
