// The last step: one of the server's names, or a typed one that must wait for approval.
import { text } from "../../texts.ts";
import { box, button, element, write } from "../dom.ts";
import { icon } from "../icons.ts";

const OFFERED = 6;
const LONGEST_NAME = 24;

export class Naming {
  private readonly field = element("input", {
    placeholder: text("typeName"),
    ariaLabel: text("typeName"),
    maxLength: LONGEST_NAME,
    autocomplete: "off",
    spellcheck: false,
  });
  private readonly typing = box("typing", this.field, element("small", {}, text("typedNameNote")));
  private readonly buttons = Array.from({ length: OFFERED }, (_, at) => button("name", () => this.choose(at)));
  readonly root: HTMLElement;
  private names: readonly string[] = [];
  private chosen = 0;

  constructor(
    askForMore: () => void,
    private readonly onChange: () => void,
  ) {
    const more = button("more", askForMore, icon("dice"), text("moreNames"));
    this.root = box("naming", box("names", ...this.buttons), more, this.typing);
    this.field.oninput = onChange;
  }

  get typed(): string {
    return this.typing.hidden ? "" : this.field.value.trim();
  }

  get name(): string {
    return this.typed || (this.names[this.chosen] ?? "");
  }

  show(names: readonly string[], typingAllowed: boolean): void {
    this.names = names;
    this.typing.hidden = !typingAllowed;
    this.buttons.forEach((control, at) => {
      write(control, names[at] ?? "");
      control.hidden = !names[at];
      control.ariaPressed = String(!this.typed && at === this.chosen);
    });
  }

  private choose(at: number): void {
    this.chosen = at;
    this.field.value = "";
    this.onChange();
  }
}
