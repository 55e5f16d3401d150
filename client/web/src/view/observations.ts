// What can truly be said of the picture at this moment.
import { contains, type Rect } from "../maths.ts";
import { GENES } from "../stream/genes.ts";
import { FOODS, MOODS, type Scene, type SpeciesLook } from "../stream/scene.ts";
import type { TextKey } from "../texts.ts";
import type { Camera } from "./camera.ts";
import { crowdIn } from "./crowds.ts";
import { placeInView } from "./places.ts";

export interface Observation {
  readonly sentence: TextKey;
  /** The species that it is about, if any. */
  readonly subject?: SpeciesLook;
  /** It would be over before its turn came. */
  readonly fleeting?: boolean;
}

/** The members of one species that can be made out. */
interface Group {
  readonly look: SpeciesLook;
  count: number;
  /** How much of the picture they fill. */
  area: number;
  /** The sum of their headings. */
  dx: number;
  dy: number;
  readonly moods: number[];
}

/** An animal shorter than this on the screen is a speck. */
const LEAST_PIXELS = 5;
const LEAST_SHOAL = 20;
/** The length of a shoal's mean heading, which is 1 if all swim the same way. */
const LEAST_ALIGNMENT = 0.6;
const LEAST_PELLETS = 5;
const NEW_SPECIES_TICKS = 5 * 3600;
const FIRST_HUNTING_TIER = 3;
const GLOWING_FROM = 0.85;
const DARK_BELOW = 0.1;

/** Those that fill most of the picture come first. */
function groupsIn({ animals, species }: Scene, view: Rect, zoom: number): Group[] {
  const groups = new Map<SpeciesLook, Group>();
  const { rows, x, y, vx, vy, alpha, slot, length, mood } = animals;
  for (let row = 0; row < rows; row++) {
    const look = species[slot[row]];
    if (!look || alpha[row] < 0.5 || length[row] * zoom < LEAST_PIXELS || !contains(view, x[row], y[row])) continue;
    const group = groups.get(look) ?? { look, count: 0, area: 0, dx: 0, dy: 0, moods: MOODS.map(() => 0) };
    const speed = Math.hypot(vx[row], vy[row]) || 1;
    groups.set(look, group);
    group.count++;
    group.area += length[row] ** 2;
    group.dx += vx[row] / speed;
    group.dy += vy[row] / speed;
    group.moods[mood[row]]++;
  }
  return [...groups.values()].sort((a, b) => b.area - a.area);
}

function pelletsIn({ food }: Scene, view: Rect): number {
  let count = 0;
  for (let row = 0; row < food.rows; row++) {
    if (food.alpha[row] > 0.5 && FOODS[food.kind[row]] === "pellets" && contains(view, food.x[row], food.y[row])) count++;
  }
  return count;
}

const inMood = ({ moods }: Group, mood: (typeof MOODS)[number]) => moods[MOODS.indexOf(mood)];

/** The most telling first. `followed` is the species that the camera keeps to. */
export function observe(scene: Scene, camera: Camera, followed?: SpeciesLook): Observation[] {
  if (camera.flying) return [{ sentence: "seeTravel" }];
  const { view, zoom } = camera;
  const groups = groupsIn(scene, view, zoom).sort((a, b) => Number(b.look === followed) - Number(a.look === followed));
  const found: Observation[] = [];
  const note = (sentence: TextKey, suits: (group: Group) => boolean, fleeting = false) => {
    const subject = groups.find(suits)?.look;
    if (subject) found.push({ sentence, subject, fleeting });
  };

  note("seeChase", (group) => inMood(group, "chase") + inMood(group, "frenzy") > 0, true);
  if (pelletsIn(scene, view) >= LEAST_PELLETS) found.push({ sentence: "seeFood", fleeting: true });
  note("seeFright", (group) => group.count >= 3 && inMood(group, "afraid") > group.count / 2, true);
  note("seeMade", ({ look }) => look.byVisitor);
  note("seeNew", ({ look }) => look.parents.length > 0 && !look.byVisitor && scene.tick - look.bornTick < NEW_SPECIES_TICKS);
  note("seeShoal", ({ look, count, dx, dy }) => look.trophicTier < FIRST_HUNTING_TIER && count >= LEAST_SHOAL && Math.hypot(dx, dy) > count * LEAST_ALIGNMENT);
  note("seeHunter", ({ look }) => look.trophicTier >= FIRST_HUNTING_TIER);
  note("seeGlow", ({ look }) => look.genes[GENES.indexOf("luminance")] > GLOWING_FROM);
  note("seeCourting", (group) => inMood(group, "courting") > Math.max(1, group.count / 3));
  note("seeFeeding", (group) => inMood(group, "feeding") > Math.max(1, group.count / 2));
  note("seeForager", ({ look }) => look.trophicTier < FIRST_HUNTING_TIER);
  // Whoever follows an animal wants to hear of that one.
  const ofFollowed = found.filter(({ subject }) => subject && subject === followed);
  if (ofFollowed.length > 0) return ofFollowed;

  const inSight = groups.reduce((sum, { count }) => sum + count, 0);
  const specks = crowdIn(scene, view).count - inSight;
  if (specks > Math.max(LEAST_SHOAL, 3 * inSight)) return [{ sentence: "seeFar" }, ...found];
  if (scene.land) found.push({ sentence: `see ${placeInView(scene.land, view)}` });
  if (scene.daylight < DARK_BELOW) found.push({ sentence: "seeNight" });
  return found;
}
