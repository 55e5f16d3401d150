// How a species has changed since it arose: its looks then and now, and the traits that have moved most.
import type { Appearance } from "../../art/creature/anatomy.ts";
import { appearanceOf, type SpeciesDetail } from "../../net/answers.ts";
import { figure, locales, percent, text, word } from "../../texts.ts";
import { box, element, fill, write } from "../dom.ts";
import { duration } from "../durations.ts";
import { portraitOf, repaint } from "../portraits.ts";
import { sparkline } from "./sparkline.ts";

const MOST_TRAITS = 3;
/** Of a trait's scale. Less is noise. */
const LEAST_MOVE = 0.02;
/** These run from 0 to 1, and one that starts near 0 would seem to have moved most of all. */
const SHARES = ["armour", "stealth", "depth"];
/** Degrees that count for as much as a doubling. */
const TEMPERATURE_SCALE = 12;

function moveOf(trait: string, then: number, now: number): { size: number; words: string } {
  const signed = (options: Intl.NumberFormatOptions) => new Intl.NumberFormat(locales, { signDisplay: "always", ...options });
  const change = now - then;
  if (SHARES.includes(trait)) return { size: Math.abs(change), words: `${figure(Math.round(then * 100))} → ${percent(now)}` };
  if (trait === "temperature")
    return { size: Math.abs(change) / TEMPERATURE_SCALE, words: `${signed({ maximumFractionDigits: 1 }).format(change)} °C` };
  return { size: Math.abs(change) / Math.max(then, now), words: signed({ style: "percent" }).format(change / then) };
}

function traitRows({ first, traits, history }: SpeciesDetail): HTMLElement[] {
  return Object.entries(first.traits)
    .map(([trait, then]) => ({ trait, ...moveOf(trait, then, traits[trait]) }))
    .filter(({ size }) => size >= LEAST_MOVE)
    .sort((a, b) => b.size - a.size)
    .slice(0, MOST_TRAITS)
    .map(({ trait, words }) => {
      const past = history.traits[trait];
      const curve = sparkline(history.ticks, past?.mean ?? [], { spreads: past?.spread });
      return box("trend", element("span", {}, word(`trait ${trait}`, trait)), curve, element("b", {}, words));
    });
}

class Stage {
  private readonly caption = element("small");
  readonly root = box("stage", this.caption);
  private picture?: HTMLCanvasElement;

  show(appearance: Appearance | undefined, caption: string): void {
    this.root.hidden = !appearance;
    write(this.caption, caption);
    if (appearance && this.picture) repaint(this.picture, appearance);
    else if (appearance) this.root.prepend((this.picture = portraitOf(appearance, 96, 56)));
  }
}

export class Changes {
  private readonly stages = [new Stage(), new Stage(), new Stage()];
  private readonly trends = box("trends");
  readonly root = box(
    "changes",
    element("h3", {}, text("changes")),
    box("stages", ...this.stages.map(({ root }) => root)),
    this.trends,
  );
  private shown?: SpeciesDetail;

  /** `present` is the stream's look, which is fresher than the history's. */
  show(species: SpeciesDetail, present: Appearance): void {
    const { first, looks, born_tick: born } = species;
    const halfway = looks.length > 2 ? looks[(looks.length - 1) >> 1] : undefined;
    this.stages[0].show(appearanceOf(first), text("atFirst"));
    this.stages[1].show(halfway && appearanceOf(halfway), halfway ? text("afterTime", duration(halfway.tick - born)) : "");
    this.stages[2].show(present, text(species.extinct_tick === null ? "now" : "atLast"));
    if (species === this.shown) return;
    this.shown = species;
    const rows = traitRows(species);
    const converted = first.diet !== species.diet || first.trophic_tier !== species.trophic_tier;
    fill(
      this.trends,
      ...rows,
      converted && element("p", {}, text("beganAs", word(first.diet), first.trophic_tier)),
      !converted && rows.length === 0 && element("p", {}, text("unchanged")),
    );
  }
}
