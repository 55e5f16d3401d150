// Notices when a kiosk's visitor has gone, and runs the tour until the next one comes.
import type { Viewer } from "../viewer.ts";

/** A finger that scrolls a panel gives only `touchmove`. */
const SIGNS_OF_A_VISITOR = ["pointerdown", "pointermove", "touchmove", "keydown", "wheel"];
/** At first nobody is there, so the tour sets off after this long a look at the opening view. */
const OPENING_SECONDS = 8;

/** Calls `reset` as the visitor goes. Returns a function to call with the seconds of each picture. */
export function watchForIdleness(viewer: Viewer, reset: () => void): (seconds: number) => void {
  const { idleSeconds } = viewer.options;
  const { visit } = viewer.connection;
  let idle = Math.max(0, idleSeconds - OPENING_SECONDS);
  const wake = () => {
    idle = 0;
    visit.arrive();
    viewer.tour.stop();
  };
  if (viewer.options.features.size > 0) {
    for (const type of SIGNS_OF_A_VISITOR) addEventListener(type, wake, { capture: true, passive: true });
  }
  addEventListener("contextmenu", (event) => event.preventDefault());
  return (seconds) => {
    if (!viewer.arrived) return;
    if (idle < idleSeconds && idle + seconds >= idleSeconds) {
      visit.leave(idleSeconds);
      reset();
    }
    idle += seconds;
    if (idle >= idleSeconds) viewer.tour.advance(seconds);
  };
}
