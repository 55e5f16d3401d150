import { Brush } from "../art/brush.ts";
import { toneOf } from "../species.ts";
import type { Overview, Scene } from "../stream/scene.ts";
import { text } from "../texts.ts";
import { listenForGestures } from "../view/gestures.ts";
import type { Viewer } from "../viewer.ts";
import { ZOOMS } from "./controls.ts";
import { box, element, iconButton, type Part } from "./dom.ts";

/** A pixel for each cell, in the colour of its commonest species. The style sheet enlarges it. */
function paint(brush: Brush, { columns, rows, density, slot }: Overview, { species }: Scene): void {
  [brush.canvas.width, brush.canvas.height] = [columns, rows];
  const image = new ImageData(columns, rows);
  const tones = species.map((look) => look && toneOf(look).map((channel) => channel * 255));
  density.forEach((amount, cell) =>
    image.data.set([...(tones[slot[cell]] ?? [0, 0, 0]), 230 * (amount / 255) ** 1.5], cell * 4),
  );
  brush.context.putImageData(image, 0, 0);
}

export function minimap(viewer: Viewer): Part {
  const { camera, scene } = viewer;
  const brush = new Brush(1, 1);
  const frame = box("frame");
  const map = element("div", { className: "map", role: "img", ariaLabel: text("map") }, brush.canvas, frame);
  let painted: Overview | undefined;

  const placeAt = ({ x, y }: { x: number; y: number }) => {
    viewer.guide.stop();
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
      if (scene.overview && scene.overview !== painted) paint(brush, scene.overview, scene);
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
