// The operator's panel: the form to sign in, or else everything that an operator may do.
import { explain } from "../../refusals.ts";
import { text } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, fill, panel, write, type Part } from "../dom.ts";
import { catalogButtons, clockButtons } from "./buttons.ts";
import { settingList } from "./setting-list.ts";

function signInForm({ connection }: Viewer): Part {
  const token = element("input", {
    type: "password",
    placeholder: text("token"),
    ariaLabel: text("token"),
    autocomplete: "off",
    required: true,
  });
  const trouble = element("p", { className: "warning", role: "alert" });
  const form = element("form", { className: "field" }, token, element("button", { className: "primary" }, text("signIn")));
  form.onsubmit = (event) => {
    event.preventDefault();
    connection.signIn(token.value.trim());
  };
  return {
    root: box("stack", element("p", {}, text("tokenHelp")), form, trouble),
    refresh() {
      const { online, refusal } = connection;
      write(trouble, refusal ? explain(refusal) : online ? "" : text("failedOffline"));
    },
    dispose: () => (connection.refusal = undefined),
  };
}

const signOutButton = ({ connection }: Viewer): Part => ({
  root: button("", () => connection.signOut(), text("signOut")),
});

export class OperatorPanel implements Part {
  readonly root: HTMLElement;
  private readonly body = box("stack");
  private parts: Part[] = [];
  private operating?: boolean;

  constructor(private readonly viewer: Viewer) {
    this.root = panel("operate", () => viewer.show(), this.body);
  }

  refresh(): void {
    const { viewer } = this;
    if (viewer.operating !== this.operating) {
      this.operating = viewer.operating;
      this.dispose();
      const makers = viewer.operating ? [clockButtons, catalogButtons, settingList, signOutButton] : [signInForm];
      this.parts = makers.map((make) => make(viewer));
      fill(this.body, ...this.parts.map(({ root }) => root));
    }
    for (const part of this.parts) part.refresh?.();
  }

  dispose(): void {
    for (const part of this.parts) part.dispose?.();
  }
}
