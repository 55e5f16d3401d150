import "./styles/main.css";
import { readOptions, type Options } from "./options.ts";
import { SeaCanvas } from "./render/sea-canvas.ts";
import { apology } from "./ui/apology.ts";
import { loadExhibit } from "./ui/branding.ts";
import { Controls } from "./ui/controls.ts";
import { Interface } from "./ui/interface.ts";
import { restoreLanguage } from "./ui/language.ts";
import { Viewer } from "./viewer.ts";

/** After this many pictures in a row have failed, the fault is taken to last. */
const MOST_FAILED_PICTURES = 5;
const RESTING_PICTURES_A_SECOND = 5;
/** Nobody is there to reload a kiosk or a wall. */
const UNATTENDED_RELOAD_MS = 30000;

function giveUp(options: Options): void {
  document.body.replaceChildren(apology("cannotRun").root);
  if (options.kiosk || options.wall) setTimeout(() => location.reload(), UNATTENDED_RELOAD_MS);
}

function run(options: Options, exhibitKnown: boolean): void {
  const sea = new SeaCanvas(options);
  const viewer = new Viewer(options);
  const controls = new Controls(viewer, sea.root);
  const ui = new Interface(viewer, sea, exhibitKnown);
  // For the console, and for tests.
  Object.assign(window, { shoal: viewer });

  let previous = performance.now();
  let failedPictures = 0;
  const picture = (now: number) => {
    if (failedPictures >= MOST_FAILED_PICTURES) return giveUp(options);
    requestAnimationFrame(picture);
    const limit = options.framesPerSecond ?? (viewer.connection.clock.resting ? RESTING_PICTURES_A_SECOND : undefined);
    if (now <= previous || (limit && now - previous < 950 / limit)) return;
    const seconds = (now - previous) / 1000;
    previous = now;

    failedPictures++;
    sea.advance(seconds, !!limit);
    viewer.camera.screen = sea.size;
    controls.advance(seconds);
    const { viewport, accents } = viewer.advance(now, seconds);
    const past = viewer.reel.advance(seconds, sea.size, viewport.reducedMotion);
    if (past) sea.draw(past.scene, past.viewport, past.accents);
    else if (!viewer.seaHidden) sea.draw(viewer.scene, viewport, accents);
    ui.advance(now, seconds);
    failedPictures = 0;
  };
  requestAnimationFrame(picture);
}

// From here on the viewer can explain its own failures; see public/start-check.js.
document.querySelector("#unstarted")?.remove();
// Nothing is shown before the exhibit is known, so that no other name or language flashes by.
void loadExhibit().then((known) => {
  const options = readOptions(location.search);
  try {
    restoreLanguage();
    run(options, known);
  } catch (error) {
    console.error(error);
    giveUp(options);
  }
});
