// The operator's panel: the form to sign in, or else everything that an operator may do.
import { explain } from "../../refusals.ts";
import { text } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, fill, panel, write, type Part } from "../dom.ts";
import { cancelButtons, catalogButtons, clockButtons } from "./buttons.ts";
import { settingList } from "./setting-list.ts";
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

/** Pages under a row of tabs. All are kept up to date, so that turning to one is instant. */
function controls(viewer: Viewer): Part {
  const [clock, catalog, settings] = [clockButtons(viewer), catalogButtons(viewer), settingList(viewer)];
  const underWay = cancelButtons(viewer);
  const names = waitingNames(viewer, (count) => write(tabs[1], text("waitingNames") + (count > 0 ? ` (${count})` : "")));
  // Last, so that no button moves when an event begins or ends.
  const pages = [box("stack", clock.root, catalog.root, underWay.root), names.root, settings.root];
  const turnTo = (chosen: number) => {
    pages.forEach((page, index) => (page.hidden = index !== chosen));
    tabs.forEach((tab, index) => (tab.ariaPressed = String(index === chosen)));
    viewer.tools.aim = undefined;
    tabs[chosen].closest(".panel-body")?.scrollTo(0, 0);
  };
  const tabs = [text("actions"), text("waitingNames"), text("settings")].map((label, index) => button("", () => turnTo(index), label));
  const signOut = button("", () => viewer.connection.signOut(), text("signOut"));
  turnTo(0);
  return {
    root: box("stack", box("tabs", ...tabs), ...pages, signOut),
    refresh: () => [clock, catalog, underWay, names, settings].forEach((part) => part.refresh?.()),
    dispose: () => [catalog, names, settings].forEach((part) => part.dispose?.()),
  };
}

export class OperatorPanel implements Part {
  readonly root: HTMLElement;
  private readonly body = box("stack");
  private part?: Part;
  private operating?: boolean;

  constructor(private readonly viewer: Viewer) {
    this.root = panel("operate", () => viewer.show(), this.body);
  }

  refresh(): void {
    const { viewer } = this;
    if (viewer.operating !== this.operating) {
      this.operating = viewer.operating;
      this.dispose();
      this.part = viewer.operating ? controls(viewer) : signInForm(viewer);
      fill(this.body, this.part.root);
    }
    this.part?.refresh?.();
  }

  dispose(): void {
    this.part?.dispose?.();
  }
}
