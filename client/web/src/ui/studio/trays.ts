// The trays of pictures to tap: what to start from, and the choices of each control.
import { css, pigment } from "../../art/colour.ts";
import { foodEmblem } from "../../art/foods.ts";
import { habitat } from "../../art/habitat.ts";
import type { Design } from "../../creatures/answers.ts";
import { CHOICES, DIETS, type Control } from "../../creatures/choices.ts";
import { draftOfSpecies, genesOf, surprise, withChoice, type Draft } from "../../creatures/draft.ts";
import { appearanceOfGenes } from "../../creatures/genes.ts";
import { speciesName } from "../../species-names.ts";
import { text } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, type Child } from "../dom.ts";
import { icon } from "../icons.ts";
import { portraitOf } from "../portraits.ts";

export interface Tray {
  readonly root: HTMLElement;
  /** Marks what is chosen. */
  mark(draft: Draft, design?: Design): void;
}

/** Changes the draft. */
export type Edit = (change: (draft: Draft) => Draft) => void;

const PICTURE = [150, 100] as const;
/** Pictures this small are painted in order, so those in sight come first. */
const THUMBNAIL = [117, 78] as const;
/** The water behind each choice of home. */
const HOME_WATERS = ["open-water", "twilight", "deep"];
/** A little silver fish stands for prey. */
const PREY = appearanceOfGenes(genesOf({ base: { bulk: 0.3 }, chosen: { body: CHOICES.body[0], colour: CHOICES.colour[10], pattern: CHOICES.pattern[1] } }));

const tile = (label: string, onclick: () => void, ...pictures: Child[]) =>
  button("tile", onclick, box("picture", ...pictures), element("span", {}, label));

export function startTray(viewer: Viewer, edit: Edit): Tray {
  const living = viewer.living.sort((a, b) => a.id - b.id);
  const species = living.map((look) => tile(speciesName(look), () => edit(() => draftOfSpecies(look)), portraitOf(look, ...THUMBNAIL)));
  const specials = [
    tile(text("surprise"), () => edit(surprise), icon("dice")),
    viewer.allows("lab") && tile(text("labCross"), () => viewer.show("lab"), icon("lab")),
  ];
  return {
    root: box("tray start", ...specials, ...species),
    mark: ({ like }) => species.forEach((control, at) => (control.ariaPressed = String(living[at].id === like))),
  };
}

/** Each tile shows `draft` as that choice would make it. */
export function choiceTray(control: Control, draft: Draft, edit: Edit): Tray {
  const choices = CHOICES[control];
  const pictures = (at: number): Child[] => {
    if (control === "food") return [DIETS[at] === "prey" ? portraitOf(PREY, ...PICTURE) : foodEmblem(DIETS[at], PICTURE[1])];
    const creature = portraitOf(appearanceOfGenes(genesOf(withChoice(draft, control, choices[at]))), ...PICTURE);
    return [control === "home" && habitat(HOME_WATERS[at], 200, 300), creature];
  };
  const tiles = choices.map((choice, at) => tile(text(choice.label), () => edit((latest) => withChoice(latest, control, choice)), ...pictures(at)));
  // A clear body shows little of its colour.
  if (control === "colour") choices.forEach(({ genes }, at) => tiles[at].style.setProperty("--tone", css(pigment(genes.hue, genes.saturation, 0.12 + genes.luminance * 0.85))));
  return {
    root: box(`tray ${control}`, ...tiles),
    mark({ chosen }, design) {
      const inherited = control === "food" && design ? choices[DIETS.indexOf(design.food)] : undefined;
      tiles.forEach((one, at) => (one.ariaPressed = String(choices[at] === (chosen[control] ?? inherited))));
    },
  };
}
