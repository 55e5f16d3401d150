import "./styles/main.css";
import { readOptions } from "./options.ts";
import { Screen } from "./screen.ts";
import { chooseLanguage, text } from "./texts.ts";
import { Controls } from "./ui/controls.ts";
import { element } from "./ui/dom.ts";
import { Interface } from "./ui/interface.ts";
import { Viewer } from "./viewer.ts";

const options = readOptions(location.search);
chooseLanguage(options.language);

function run(screen: Screen): void {
  const viewer = new Viewer(options);
  const controls = new Controls(viewer, screen.canvas);
  const ui = new Interface(viewer, screen.canvas);
  // For the console, and for tests.
  Object.assign(window, { shoal: viewer });

  let previous = performance.now();
  const picture = (now: number) => {
    requestAnimationFrame(picture);
    const limit = options.framesPerSecond ?? (viewer.connection.clock.resting ? 5 : undefined);
    if (now <= previous || (limit && now - previous < 950 / limit)) return;
    const seconds = (now - previous) / 1000;
    previous = now;

    viewer.camera.screen = screen.fit(seconds, !!limit);
    controls.advance(seconds);
    const { shot, accents } = viewer.advance(now, seconds);
    if (viewer.panel !== "tree") screen.renderer?.draw(viewer.scene, shot, accents);
    ui.advance(now, seconds);
  };
  requestAnimationFrame(picture);
}

const canvas = element("canvas", { id: "sea", role: "img", ariaLabel: text("seaLabel") });
const gl = canvas.getContext("webgl2", {
  alpha: false,
  antialias: false,
  depth: false,
  powerPreference: "high-performance",
});
if (gl) {
  document.body.append(canvas);
  run(new Screen(canvas, gl, options.resolution));
} else {
  document.body.append(
    element("main", { className: "apology" }, element("h1", {}, "Shoal"), element("p", {}, text("noWebgl"))),
  );
}
