// A map of the whole sea, with the view's outline, on which a tap goes to a name, a shoal or a point.
import { Brush } from "../art/brush.ts";
import type { Point } from "../maths.ts";
import type { Sight } from "../stream/scene.ts";
import { text } from "../texts.ts";
import { listenForGestures } from "../view/gestures.ts";
import { whereIs } from "../view/sightseeing.ts";
import type { Viewer } from "../viewer.ts";
import { box, element, type Part } from "./dom.ts";
import { MapLabels } from "./map-labels.ts";
import { paintMap } from "./map-painting.ts";

const CANVAS_WIDTH = 640;
/** How many of the best sights have a ring. */
export const SIGHTS_MARKED = 3;
const RING_PIXELS = 9;

const percent = (units: number, whole: number) => `${((units / whole) * 100).toFixed(1)}%`;
const same = (a: readonly unknown[], b: readonly unknown[]) => a.every((item, index) => item === b[index]);

/** `onTap` hears that a tap has sent the camera somewhere. */
export function seaMap(viewer: Viewer, onTap?: () => void): Part {
  const { camera, scene, sightseeing } = viewer;
  const brush = new Brush(CANVAS_WIDTH, (CANVAS_WIDTH * 9) / 16);
  const labels = new MapLabels();
  const rings = Array.from({ length: SIGHTS_MARKED }, () => box("ring"));
  const frame = box("frame");
  const map = element("div", { className: "map", role: "img", ariaLabel: text("map") });
  map.append(brush.canvas, ...rings, frame, labels.root);
  let [painted, labelled]: unknown[][] = [[], []];

  const placeAt = ({ x, y }: Point) => {
    viewer.follower.stop();
    return {
      x: (x / map.clientWidth) * camera.sea.width,
      y: (y / map.clientHeight) * camera.sea.height,
      zoom: camera.zoom,
    };
  };
  listenForGestures(map, {
    tap(at) {
      const [place, named] = [placeAt(at), labels.at(at)];
      const reach = (RING_PIXELS * camera.sea.width) / map.clientWidth;
      const ringed = (sight: Sight) => Math.hypot(sight.x - place.x, sight.y - place.y) < reach;
      const sight = sightseeing.sights.slice(0, SIGHTS_MARKED).find(ringed);
      if (named) sightseeing.goTo(named);
      else if (sight) sightseeing.watch(sight);
      else camera.flyTo(place, 1.2);
      onTap?.();
    },
    drag: (_dx, _dy, at) => camera.jumpTo(placeAt(at)),
    pinch: (factor) => camera.zoomBy(factor),
    wheel: (factor) => camera.zoomBy(factor),
  });

  return {
    root: map,
    refresh() {
      const { land, overview } = scene;
      const { view, sea } = camera;
      const width = map.clientWidth;
      if (!land || width === 0) return;
      const [painting, labelling] = [
        [land, overview, width],
        [land, width, document.fonts.status],
      ];
      if (!same(painting, painted)) paintMap(brush, width, scene, viewer.reefs.solids);
      if (!same(labelling, labelled)) labels.arrange(land, sightseeing.landmarks);
      [painted, labelled] = [painting, labelling];
      rings.forEach((ring, index) => {
        const sight = sightseeing.sights[index] as Sight | undefined;
        ring.hidden = !sight;
        if (!sight) return;
        const { x, y } = whereIs(sight, scene);
        ring.className = `ring ${sight.kind}`;
        Object.assign(ring.style, { left: percent(x, sea.width), top: percent(y, sea.height) });
      });
      Object.assign(frame.style, {
        left: percent(camera.x, sea.width),
        top: percent(camera.y, sea.height),
        width: percent(view.width, sea.width),
        height: percent(view.height, sea.height),
      });
    },
  };
}
