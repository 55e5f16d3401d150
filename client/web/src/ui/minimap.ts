import { Brush, line, oval } from "../art/brush.ts";
import { css } from "../art/colour.ts";
import { clamp, hash } from "../maths.ts";
import type { SeaObject } from "../net/answers.ts";
import { toneOf } from "../species.ts";
import type { Overview } from "../stream/scene.ts";
import { text } from "../texts.ts";
import { listenForGestures } from "../view/gestures.ts";
import type { Viewer } from "../viewer.ts";
import { ZOOMS } from "./hotkeys.ts";
import { box, element, iconButton, type Part } from "./dom.ts";

const MAP_WIDTH = 352;

/** A dot for each cell, in the colour of its commonest species, over the rocks. */
function paint(
  brush: Brush,
  { columns, rows, density, slot }: Overview,
  { scene, camera }: Viewer,
  solids: SeaObject[],
): void {
  const { width, height } = camera.sea;
  brush.context.setTransform(brush.canvas.width / width, 0, 0, brush.canvas.height / height, 0, 0);
  brush.context.clearRect(0, 0, width, height);
  for (const { x, y, x2, y2, radius } of solids)
    brush.stroke(
      line([
        [x, y],
        [x2 + 1, y2],
      ]),
      "#031326",
      radius * 2 + width / MAP_WIDTH,
    );
  const usual = density.reduce((sum, amount) => sum + amount, 1) / density.length;
  const tones = scene.species.map((look) => look && css(toneOf(look), 0.8));
  density.forEach((amount, cell) => {
    const radius = (clamp(amount / usual - 0.9, 0, 1.4) * 0.4 * width) / columns;
    const x = ((cell % columns) + hash(cell)) * (width / columns);
    const y = (Math.floor(cell / columns) + hash(-cell)) * (height / rows);
    if (radius > 0) brush.fill(oval([x, y], radius), tones[slot[cell]] ?? "white");
  });
}

export function minimap(viewer: Viewer): Part {
  const { camera, scene } = viewer;
  const brush = new Brush(MAP_WIDTH, (MAP_WIDTH * 9) / 16);
  const frame = box("frame");
  const map = element("div", { className: "map", role: "img", ariaLabel: text("map") }, brush.canvas, frame);
  let painted: Overview | undefined;

  const placeAt = ({ x, y }: { x: number; y: number }) => {
    viewer.follower.stop();
    return {
      x: (x / map.clientWidth) * camera.sea.width,
      y: (y / map.clientHeight) * camera.sea.height,
      zoom: camera.zoom,
    };
  };
  listenForGestures(map, {
    tap: (at) => camera.flyTo(placeAt(at), 1.2),
    drag: (_dx, _dy, at) => camera.jumpTo(placeAt(at)),
    pinch: (factor) => camera.zoomBy(factor),
    wheel: (factor) => camera.zoomBy(factor),
  });

  return {
    root: box(
      "minimap glass",
      map,
      box("zooms", ...ZOOMS.map((zoom) => iconButton(zoom.label, zoom.label, () => zoom.act(viewer)))),
    ),
    refresh() {
      if (scene.overview && scene.overview !== painted) paint(brush, scene.overview, viewer, viewer.landmarks.all);
      painted = scene.overview;
      const { view, sea } = camera;
      const percent = (units: number, whole: number) => `${((units / whole) * 100).toFixed(1)}%`;
      Object.assign(frame.style, {
        left: percent(camera.x, sea.width),
        top: percent(camera.y, sea.height),
        width: percent(view.width, sea.width),
        height: percent(view.height, sea.height),
      });
    },
  };
}
