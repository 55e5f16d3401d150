// One line for whatever the visitor should know now.
import { explain } from "../refusals.ts";
import type { SeaCanvas } from "../render/sea-canvas.ts";
import { text } from "../texts.ts";
import type { Viewer } from "../viewer.ts";
import { element, write, type Part } from "./dom.ts";

/** A page may take this long to show the sea before it is worth a word. */
const OPENING_MS = 3000;

function message({ connection, arrived, toast, seaCovered }: Viewer, sea: SeaCanvas): string {
  const { online, stalled, refusal, clock } = connection;
  if (!online && refusal?.reason === "server_full") return explain(refusal);
  if (!arrived) return performance.now() > OPENING_MS ? text("connecting") : "";
  if (!online) return text("reconnecting");
  if (stalled) return text("stalled");
  if (sea.trouble === "lost") return text("graphicsLost");
  if (toast && performance.now() < toast.until) return toast.message;
  // These last, and would lie over the tree or the lab all the while.
  if (seaCovered) return "";
  return clock.resting ? text("resting") : clock.paused ? text("paused") : "";
}

export function notice(viewer: Viewer, sea: SeaCanvas): Part {
  // The live region stays on the page, since screen readers pass over one that appears together with its text.
  const line = element("p", { className: "glass" });
  return {
    root: element("div", { className: "notice", role: "status" }, line),
    refresh: () => write(line, message(viewer, sea)),
  };
}
