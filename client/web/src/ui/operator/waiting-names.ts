// The names that visitors have typed, for staff to approve or reject.
import type { WaitingName } from "../../creatures/answers.ts";
import { text } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, type Part } from "../dom.ts";
import { Loader } from "../loader.ts";

const RELOAD_MS = 3000;

/** `onCount` hears how many wait. */
export function waitingNames(viewer: Viewer, onCount: (count: number) => void): Part {
  const list = box("stack");
  const none = element("p", { hidden: true }, text("noNamesWait"));
  const rows = new Map<number, HTMLElement>();
  const row = ({ creature, typed, shown_as }: WaitingName) => {
    const decide = async (verdict: "approve" | "reject") => {
      await viewer.command(verdict, { creature });
      loader.reload();
    };
    return box(
      "waiting-name",
      box("lines", element("strong", {}, typed), element("small", {}, text("shownAs", shown_as))),
      box("chips", button("primary", () => void decide("approve"), text("approve")), button("", () => void decide("reject"), text("reject"))),
    );
  };
  const loader = new Loader<{ names: WaitingName[] }>(viewer.connection, {
    load: () => viewer.connection.request("names", {}),
    // Rows stay and new ones come last, so that no button is replaced under a finger.
    show({ names }) {
      for (const [ticket, shown] of rows) {
        if (names.some(({ creature }) => creature === ticket)) continue;
        shown.remove();
        rows.delete(ticket);
      }
      for (const name of names) if (!rows.has(name.creature)) rows.set(name.creature, list.appendChild(row(name)));
      none.hidden = names.length > 0;
      onCount(names.length);
    },
    everyMs: RELOAD_MS,
  });
  const about = element("p", { className: "note" }, text("namesHelp"));
  return { root: box("stack", about, none, list, loader.root), refresh: () => loader.refresh(), dispose: () => loader.dispose() };
}
