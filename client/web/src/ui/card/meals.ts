// What a species eats, or what eats it, with the share of each.
import { css } from "../../art/colour.ts";
import { foodColour, foodEmblem } from "../../art/foods.ts";
import type { Meals } from "../../net/answers.ts";
import { speciesName } from "../../species-names.ts";
import { toneOf } from "../../species.ts";
import { percent, text, word, type TextKey } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, fill, write } from "../dom.ts";
import { portraitOf, repaint } from "../portraits.ts";

const MOST_ROWS = 4;
const LEAST_SHARE = 0.005;

const keyOf = (meals: Meals) => ("food" in meals ? meals.food : meals.id);

interface Row {
  readonly root: HTMLElement;
  show(meals: Meals): void;
}

export class MealList {
  readonly root = box("meals");
  private rows = new Map<string | number, Row>();

  constructor(
    private readonly viewer: Viewer,
    private readonly title: TextKey,
  ) {}

  show(all: readonly Meals[]): void {
    const chief = all.filter(({ share }) => share >= LEAST_SHARE).slice(0, MOST_ROWS);
    this.root.hidden = chief.length === 0;
    // The order is settled only when the rows change, so that none slips from under a finger.
    if (chief.length !== this.rows.size || chief.some((meals) => !this.rows.has(keyOf(meals)))) {
      this.rows = new Map(chief.map((meals) => [keyOf(meals), this.rows.get(keyOf(meals)) ?? this.row(meals)]));
      fill(this.root, element("h3", {}, text(this.title)), ...[...this.rows.values()].map(({ root }) => root));
    }
    for (const meals of chief) this.rows.get(keyOf(meals))?.show(meals);
  }

  private row(first: Meals): Row {
    const { viewer } = this;
    const [name, share] = [element("span", { className: "name" }), element("b")];
    const picture = box("picture", "food" in first && foodEmblem(first.food, 26));
    const contents = [picture, name, share];
    const root = "food" in first ? box("meal", ...contents) : button("meal", () => viewer.select(first.id), ...contents);
    let portrait: HTMLCanvasElement | undefined;
    const show = (meals: Meals) => {
      write(name, "food" in meals ? word(meals.food) : speciesName(meals));
      write(share, percent(meals.share));
      root.style.setProperty("--share", meals.share.toFixed(3));
      root.style.setProperty("--tone", css("food" in meals ? foodColour(meals.food) : toneOf(meals)));
      if ("food" in meals) return;
      const look = viewer.lookOf(meals.id);
      if (look && portrait) repaint(portrait, look);
      else if (look) fill(picture, (portrait = portraitOf(look, 42, 26)));
      else if (!meals.alive && !portrait) write(picture, "†");
    };
    return { root, show };
  }
}
