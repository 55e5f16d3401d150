// Four meters, each of which shows what the last choice gained or lost.
import { RATINGS, type Ratings } from "../../creatures/answers.ts";
import { text } from "../../texts.ts";
import { box, element } from "../dom.ts";
import { icon } from "../icons.ts";

/** Less would not show on the bar. */
const LEAST_CHANGE = 0.015;

export class Meters {
  private readonly meters = RATINGS.map((name) => {
    const label = text(`rating ${name}`);
    const track = element("div", { className: "track", role: "meter", ariaLabel: label, ariaValueNow: "0" }, box("kept"), box("change"));
    return { name, track, root: box(`rating ${name}`, icon(name), element("span", {}, label), track) };
  });
  readonly root = box("ratings", ...this.meters.map(({ root }) => root));
  private shown?: Ratings;

  show(ratings: Ratings): void {
    for (const { name, root, track } of this.meters) {
      const [before, now] = [(this.shown ?? ratings)[name], ratings[name]];
      root.classList.toggle("gained", now - before > LEAST_CHANGE);
      root.classList.toggle("lost", before - now > LEAST_CHANGE);
      root.style.setProperty("--kept", Math.min(before, now).toFixed(3));
      root.style.setProperty("--changed", Math.abs(now - before).toFixed(3));
      track.ariaValueNow = String(Math.round(now * 100));
    }
    this.shown = ratings;
  }
}
