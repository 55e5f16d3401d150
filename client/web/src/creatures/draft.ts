// The creature in the studio: a model, and the choices made on top of it.
import type { SpeciesLook } from "../stream/scene.ts";
import { CHOICES, CONTROLS, DIETS, USUAL_DIETS, type Choice, type Control } from "./choices.ts";
import { geneDistance, genesOfAppearance, type GeneMap } from "./genes.ts";

export interface Draft {
  /** The species that it started from, if any. */
  readonly like?: number;
  readonly base: GeneMap;
  readonly chosen: Readonly<Partial<Record<Control, Choice>>>;
  /** A surprise keeps a food that suits its body, until the visitor chooses one. */
  readonly foodFollowsBody?: boolean;
}

/** Without it, a surprise would school as oddly as its model happens to. */
const SOCIABLE: GeneMap = { cohesion: 0.5, alignment: 0.5, separation: 0.5 };
/** The browns and greys at the end of the list make a dull surprise. */
const BRIGHT_COLOURS = 9;

export const genesOf = ({ base, chosen }: Draft): GeneMap =>
  CONTROLS.reduce((genes, control) => ({ ...genes, ...chosen[control]?.genes }), base);

const usualFood = (body: Choice): Choice => CHOICES.food[DIETS.indexOf(USUAL_DIETS[body.label] ?? "plankton")];

export function withChoice(draft: Draft, control: Control, choice: Choice): Draft {
  const foodFollowsBody = draft.foodFollowsBody && control !== "food";
  const food = foodFollowsBody && control === "body" ? usualFood(choice) : draft.chosen.food;
  return { ...draft, foodFollowsBody, chosen: { ...draft.chosen, food, [control]: choice } };
}

export const draftOfSpecies = (look: SpeciesLook): Draft => ({ like: look.id, base: genesOfAppearance(look), chosen: {} });

const anyOf = <Item>(list: readonly Item[]): Item => list[Math.floor(Math.random() * list.length)];

export function surprise(): Draft {
  const body = anyOf(CHOICES.body);
  const chosen = {
    body,
    colour: anyOf(CHOICES.colour.slice(0, BRIGHT_COLOURS)),
    // A line, stripes or spots: bold, and with no glow to send it to the dark.
    pattern: anyOf(CHOICES.pattern.slice(1, 4)),
    food: usualFood(body),
    home: CHOICES.home[1],
  };
  return { base: SOCIABLE, chosen, foodFollowsBody: true };
}

/** The species that it started from, while that lives. Otherwise the living one that looks most like it. */
export function modelOf(draft: Draft, living: readonly SpeciesLook[]): number | undefined {
  if (living.some(({ id }) => id === draft.like)) return draft.like;
  const genes = genesOf(draft);
  const distance = (look: SpeciesLook) => geneDistance(genes, genesOfAppearance(look));
  return [...living].sort((a, b) => distance(a) - distance(b))[0]?.id;
}
