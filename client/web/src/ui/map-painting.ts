// The whole sea as a small picture: water, life and land.
import { Brush, line, oval, polygon, type Vec } from "../art/brush.ts";
import { blend, css, fromHex } from "../art/colour.ts";
import { clamp, hash } from "../maths.ts";
import type { SeaObject } from "../net/answers.ts";
import { toneOf } from "../species.ts";
import { PLACES, type Land, type Overview, type Scene } from "../stream/scene.ts";
import { cellCentre } from "../view/crowds.ts";
import type { PlaceName } from "../view/places.ts";

const ROCK = fromHex(0x16222f);
export const PLACE_COLOURS: Record<PlaceName, number> = {
  "open-water": 0x4cc3ec,
  twilight: 0x3f7fd0,
  deep: 0x5a5fc0,
  reef: 0xff9a9a,
  kelp: 0x7fd070,
  slope: 0x9aa8b4,
  seamount: 0xb3a2d0,
  plain: 0x9a8d78,
  vents: 0xff9448,
};
const SPECKS_IN_FULLEST_CELL = 40;

/** Specks in the colour of each cell's commonest species, so that a shoal is solid and strays are dust. */
function paintLife(brush: Brush, scene: Scene, overview: Overview, land: Land, pixel: number): void {
  const size = land.width / overview.columns;
  const tones = scene.species.map((look) => look && toneOf(look));
  overview.density.forEach((density, cell) => {
    const fullness = density / 255;
    const { x, y } = cellCentre(overview, land, cell);
    const paint = css(tones[overview.slot[cell]] ?? [1, 1, 1], 0.35 + 0.4 * fullness);
    const count = Math.floor(SPECKS_IN_FULLEST_CELL * fullness ** 2 + hash(cell) * clamp(fullness * 4));
    for (let speck = 0; speck < count; speck++) {
      const aside = (salt: number) => (hash(cell * 256 + speck * 4 + salt) - hash(-cell * 256 - speck * 4 - salt)) * size;
      brush.fill(oval([x + aside(1) * 0.9, y + aside(2) * 0.75], pixel * 0.75), paint);
    }
  });
}

function paintLand(brush: Brush, land: Land, pixel: number): void {
  const points = Array.from(land.y, (y, index): Vec => [(index * land.width) / (land.y.length - 1), y]);
  const depths = brush.context.createLinearGradient(0, 0, 0, land.height);
  depths.addColorStop(0, css(blend(ROCK, fromHex(0xb0a080), 0.4)));
  depths.addColorStop(0.5, css(blend(ROCK, fromHex(0x8090a0), 0.15)));
  depths.addColorStop(1, css(ROCK));
  brush.fill(polygon([...points, [land.width, land.height], [0, land.height]]), depths);
  for (let from = 0, to = 1; to < points.length; to++) {
    if (land.bed[to] === land.bed[from] && to < points.length - 1) continue;
    const name = PLACES[land.bed[from]] ?? "plain";
    const lush = name === "reef" || name === "kelp" || name === "vents";
    const paint = css(fromHex(PLACE_COLOURS[name]), lush ? 1 : 0.6);
    brush.stroke(line(points.slice(from, to + 1)), paint, pixel * (lush ? 2.4 : 1));
    from = to;
  }
}

/** `width` is the picture's, in CSS pixels. */
export function paintMap(brush: Brush, width: number, scene: Scene, solids: readonly SeaObject[]): void {
  const { land, overview } = scene;
  if (!land) return;
  const { canvas, context } = brush;
  const pixel = land.width / width;
  context.setTransform(canvas.width / land.width, 0, 0, canvas.height / land.height, 0, 0);
  context.clearRect(0, 0, land.width, land.height);
  for (const { x, y, x2, y2, radius } of solids) {
    const ends: Vec[] = [
      [x, y],
      [x2 + 1, y2],
    ];
    brush.stroke(line(ends), "#031326", radius * 2 + pixel / 2);
  }
  if (overview) paintLife(brush, scene, overview, land, pixel);
  if (land.y.length > 0) paintLand(brush, land, pixel);
}
