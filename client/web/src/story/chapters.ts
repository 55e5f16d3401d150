// The chapters of a creature's story. One with nothing to tell is left out.
import { foodEmblem } from "../art/foods.ts";
import { habitat } from "../art/habitat.ts";
import { appearanceOf, type Meals, type Species } from "../net/answers.ts";
import { speciesName } from "../species-names.ts";
import { figure, percent, text, word, type TextKey } from "../texts.ts";
import { box, element, type Child } from "../ui/dom.ts";
import { duration, timeAgo } from "../ui/durations.ts";
import { storyOfEnd } from "../ui/fates.ts";
import { icon, type Icon } from "../ui/icons.ts";
import { clipTheme, clipTime } from "../ui/past/words.ts";
import { portraitOf } from "../ui/portraits.ts";
import { sparkline } from "../ui/card/sparkline.ts";
import type { Life } from "./facts.ts";

const MOST_ROWS = 4;
const LEAST_SHARE = 0.005;

const chapter = (picture: Icon, title: TextKey, ...contents: Child[]) =>
  element("section", { className: `chapter ${title}` }, element("h2", {}, icon(picture), text(title)), ...contents);

const remark = (words: string) => element("p", {}, words);

function shareRow(picture: Child, name: string, share: number): HTMLElement {
  const row = box("row", box("picture", picture), box("share", name), element("b", {}, percent(share)));
  row.style.setProperty("--share", share.toFixed(3));
  return row;
}

const likeness = (species?: Species) => species && portraitOf(appearanceOf(species), 64, 42);

const speciesRow = (species: Species, note: string) =>
  element("a", { className: "row", href: `./#species=${species.id}` }, box("picture", likeness(species)), element("strong", {}, speciesName(species)), element("small", {}, note));

export const populationOf = ({ species, whereabouts }: Life): number =>
  species.extinct_tick === null ? (whereabouts?.population ?? species.population) : 0;

function numbers(life: Life): Child {
  const { species, census } = life;
  const fact = (label: TextKey, value: string) => box("fact", element("dt", {}, text(label)), element("dd", {}, value));
  const counts = census.species[0]?.population ?? [];
  const facts = element(
    "dl",
    {},
    species.extinct_tick === null ? fact("population", figure(populationOf(life))) : fact("lived", duration(species.extinct_tick - species.born_tick)),
    fact("peak", figure(Math.max(species.peak_population, populationOf(life)))),
    fact("generations", figure(species.generations)),
  );
  const curve = counts.length > 2 && sparkline(census.ticks, counts, { floor: 0 });
  return chapter("species", "storyNumbers", facts, curve, remark(text("releasedAgo", timeAgo(species.tick - species.born_tick))));
}

function ending({ species }: Life): Child {
  if (species.extinct_tick === null) return false;
  const { extinction_species: culprit, extinction_cause: cause } = species;
  const [when, how] = [timeAgo(species.tick - species.extinct_tick), storyOfEnd(species, culprit ? speciesName(culprit) : undefined)];
  const otherwise = cause === "lost in recovery" ? text("lostInRecovery") : text("lastDeaths", word(cause ?? ""));
  const fate = how ? text("extinctHow", when, how) : `${text("extinctSince", when)} ${otherwise}`;
  return chapter("clips", "storyEnding", remark(fate), !!culprit && speciesRow(culprit, ""));
}

function places({ whereabouts }: Life): Child {
  if (!whereabouts?.population) return false;
  const rows = whereabouts.places
    .slice(0, MOST_ROWS)
    .map(({ place, count }) => shareRow(Object.assign(habitat(place, 128, 84), { className: "place" }), text(`place ${place}`), count / whereabouts.population));
  return chapter("home", "storyPlaces", ...rows);
}

function mealRows(all: readonly Meals[], { neighbours }: Life): HTMLElement[] {
  const chief = all.filter(({ share }) => share >= LEAST_SHARE).slice(0, MOST_ROWS);
  return chief.map((meals) =>
    "food" in meals
      ? shareRow(foodEmblem(meals.food, 40), word(meals.food), meals.share)
      : shareRow(likeness(neighbours.find(({ id }) => id === meals.id)), speciesName(meals), meals.share),
  );
}

function meals(life: Life): Child[] {
  const { eats, eaten_by: hunters, extinct_tick } = life.species;
  const lives = extinct_tick === null;
  return [
    (lives || eats.length > 0) && chapter("food", lives ? "storyEats" : "storyAte", ...mealRows(eats, life), eats.length === 0 && remark(text("noMealsYet"))),
    (lives || hunters.length > 0) &&
      chapter("predator", lives ? "storyHunters" : "storyPastHunters", ...mealRows(hunters, life), hunters.length === 0 && remark(text("noHuntersYet"))),
  ];
}

function family({ species, descendants }: Life): Child {
  const standing = (one: Species) => (one.extinct_tick === null ? text("treeAlive", one.population) : text("treeExtinct"));
  const unlisted = species.descendant_count - descendants.length;
  return chapter(
    "tree",
    "storyFamily",
    ...species.parents.map((parent) => speciesRow(parent, text("itsModel"))),
    element("h3", {}, text("descendants")),
    ...descendants.map((one) => speciesRow(one, one.origin === "visitor" ? text("treeVisitor") : standing(one))),
    unlisted > 0 && remark(text("moreMatches", unlisted)),
    species.descendant_count === 0 && remark(text(species.extinct_tick === null ? "noDescendantsYet" : "noDescendants")),
  );
}

function films({ clips }: Life): Child {
  const rows = clips.map((clip) =>
    element("a", { className: "row", href: `./#clip=${clip.id}` }, box("picture", icon("play")), element("span", {}, clipTheme(clip)), element("small", {}, clipTime(clip))),
  );
  return rows.length > 0 && chapter("play", "storyClips", ...rows);
}

export const chapters = (life: Life): Child[] => [ending(life), numbers(life), places(life), ...meals(life), family(life), films(life)];
