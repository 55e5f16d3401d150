// The desk: the form to sign in, or else everything that staff or an operator may do.
import type { Role } from "../../net/messages.ts";
import { explain } from "../../refusals.ts";
import { text, type TextKey } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, fill, panel, write, type Part } from "../dom.ts";
import { cancelButtons, catalogButtons, clockButtons } from "./buttons.ts";
import { programmeList, scheduleList } from "./programme-list.ts";
import { renaming } from "./renaming.ts";
import { settingList } from "./setting-list.ts";
import { tokenList } from "./token-list.ts";
import { waitingNames } from "./waiting-names.ts";

function signInForm({ connection }: Viewer): Part {
  const token = element("input", {
    type: "password",
    placeholder: text("token"),
    ariaLabel: text("token"),
    autocomplete: "off",
    required: true,
  });
  const trouble = element("p", { className: "warning", role: "alert" });
  const form = element(
    "form",
    { className: "field" },
    token,
    element("button", { className: "primary" }, text("signIn")),
  );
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

/** Pages under a row of tabs, with only what the role may do. All are kept up to date, so that turning to one is instant. */
function controls(viewer: Viewer, isOperator: boolean): Part {
  const names = waitingNames(viewer, (count) => write(tabs[1], text("waitingNames") + (count > 0 ? ` (${count})` : "")));
  const chapters: [TextKey, Part[]][] = [
    // Those under way come last, so that no button moves when an event begins or ends.
    ["actions", [...(isOperator ? [clockButtons(viewer)] : []), catalogButtons(viewer, isOperator), cancelButtons(viewer)]],
    ["waitingNames", [names, renaming(viewer)]],
    ["programme", [programmeList(viewer, isOperator), scheduleList(viewer, isOperator)]],
  ];
  if (isOperator) chapters.push(["tokens", [tokenList(viewer)]], ["settings", [settingList(viewer)]]);
  const parts = chapters.flatMap(([, own]) => own);
  const pages = chapters.map(([, own]) => box("stack", ...own.map(({ root }) => root)));
  const turnTo = (chosen: number) => {
    pages.forEach((page, index) => (page.hidden = index !== chosen));
    tabs.forEach((tab, index) => (tab.ariaPressed = String(index === chosen)));
    viewer.tools.aim = undefined;
    tabs[chosen].closest(".panel-body")?.scrollTo(0, 0);
  };
  const tabs = chapters.map(([label], index) => button("", () => turnTo(index), text(label)));
  const signOut = button("", () => viewer.connection.signOut(), text("signOut"));
  turnTo(0);
  return {
    root: box("stack", box("segments tabs", ...tabs), ...pages, signOut),
    refresh: () => parts.forEach((part) => part.refresh?.()),
    dispose: () => parts.forEach((part) => part.dispose?.()),
  };
}

export class OperatorPanel implements Part {
  readonly root: HTMLElement;
  private readonly body = box("stack");
  private part?: Part;
  private role?: Role | "none";

  constructor(private readonly viewer: Viewer) {
    this.root = panel("operate", () => viewer.show(), this.body);
  }

  refresh(): void {
    const { viewer } = this;
    const role = viewer.operating ? viewer.connection.welcome?.role : "none";
    if (role !== this.role) {
      this.role = role;
      this.dispose();
      this.part = viewer.operating ? controls(viewer, role === "operator") : signInForm(viewer);
      fill(this.body, this.part.root);
    }
    this.part?.refresh?.();
  }

  dispose(): void {
    this.part?.dispose?.();
  }
}
