// One setting: its name, its control, a way back to its default, and whatever the server says against its value.
import type { Setting } from "../../net/answers.ts";
import type { Connection } from "../../net/connection.ts";
import type { Refusal } from "../../net/failure.ts";
import { explain } from "../../refusals.ts";
import { inEnglish, text, word } from "../../texts.ts";
import { box, button, element, write } from "../dom.ts";
import { icon } from "../icons.ts";
import { eventChoices } from "./event-choices.ts";
import { controlFor, describe, EXAMPLES, type Control, type Editor } from "./setting-controls.ts";

const RESTART_TEXTS = { file: "restartFile", environment: "restartEnvironment", flag: "restartFlag" } as const;

export class SettingRow {
  readonly root: HTMLElement;
  private readonly control: Control;
  private readonly reset = button("icon-button", () => void this.set("default"), icon("reset"));
  private readonly refusal = element("p", { className: "warning", role: "alert" });
  private readonly restart = element("p", { className: "note" });
  private unanswered = 0;

  constructor(
    private readonly connection: Connection,
    private setting: Setting,
  ) {
    const { key, help } = setting;
    const name = word(key, key.slice(key.indexOf(".") + 1).replaceAll("_", " "));
    const editor: Editor = { commit: (value) => this.set(value), complain: (message) => this.settle(message) };
    this.control = key === "director.events" ? eventChoices(connection, editor) : controlFor(setting, name, editor);
    const { input, below } = this.control;
    input.id = key;
    this.reset.title = this.reset.ariaLabel = text("resetTo", describe(setting, setting.default));
    const label = element("label", { htmlFor: key, title: inEnglish() ? `${key}: ${help}` : key }, name);
    this.root = box("setting", label, this.reset, input, below, this.refusal, this.restart);
  }

  refresh(): void {
    this.control.refresh?.();
  }

  show(setting: Setting): void {
    const { value, on_restart: later } = setting;
    if (value !== this.setting.value) write(this.refusal, "");
    this.setting = setting;
    if (this.unanswered === 0) this.control.show(setting);
    this.reset.disabled = value === setting.default;
    write(this.restart, later ? text(RESTART_TEXTS[later.source], later.text || text("valueEmpty")) : "");
  }

  private async set(value: Setting["value"]): Promise<boolean> {
    this.unanswered++;
    const result = await this.connection.command<{ settings: Setting[] }>("set", { key: this.setting.key, value });
    this.unanswered--;
    if (result.ok) [this.setting] = result.data.settings;
    this.settle(result.ok ? "" : this.explain(result.error));
    return result.ok;
  }

  /** Goes back to the server's value, and says why if there is a reason. */
  private settle(message: string): void {
    this.show(this.setting);
    write(this.refusal, message);
  }

  /** Only the server can say what is wrong with a text, and it says so in English. */
  private explain(refusal: Refusal): string {
    const example = EXAMPLES[this.setting.key];
    if (refusal.reason !== "bad_value") return explain(refusal);
    return inEnglish() ? refusal.message : `${explain(refusal)} ${example ? text("forExample", example) : ""}`;
  }
}
