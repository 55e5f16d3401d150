// What lies over a clip: it says that this is the past, and keeps every touch from the present.
import { text } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import type { Playback } from "../../past/playback.ts";
import { box, button, element, fill, iconButton, write, type Part } from "../dom.ts";
import { icon } from "../icons.ts";
import { portraitOf } from "../portraits.ts";
import { clipSubject, clipTheme, clipTime } from "./words.ts";

export function pastScreen({ reel }: Viewer): Part {
  const [when, theme, subject] = [element("time"), element("small"), element("strong")];
  const bars = box("reel-bars");
  const picture = box("clip-portrait");
  const veil = box("veil");
  const next = iconButton("next", "clipNext", () => reel.turnTo(reel.index + 1));
  const back = button("primary", () => reel.stop(), text("backToPresent"));
  const root = element(
    "section",
    { className: "past-screen", ariaLabel: text("past") },
    veil,
    element("header", {}, box("past-badge", icon("clips"), element("b", {}, text("past"))), when),
    element("div", { className: "clip-title", role: "status" }, picture, box("lines", theme, subject)),
    element("footer", {}, bars, iconButton("reset", "clipAgain", () => reel.turnTo(reel.index)), next, back),
  );
  let shown: Playback | undefined;
  return {
    root,
    refresh() {
      const clip = reel.playback?.clip ?? reel.clips[reel.index];
      if (bars.children.length !== reel.clips.length) fill(bars, ...reel.clips.map(() => element("i")));
      write(when, reel.playback ? clipTime(clip) : text("loading"));
      write(theme, clipTheme(clip));
      write(subject, clipSubject(clip));
      next.hidden = reel.index + 1 >= reel.clips.length;
      if (shown !== reel.playback) {
        shown = reel.playback;
        fill(picture);
        // A new one starts its animation again.
        fill(veil, element("i"));
      }
      if (shown?.look && !picture.hasChildNodes()) fill(picture, portraitOf(shown.look, 200, 120));
    },
    animate() {
      const playing = reel.playback?.clip === reel.clips[reel.index] ? (reel.playback?.progress ?? 0) : 0;
      [...bars.querySelectorAll("i")].forEach((bar, index) =>
        bar.style.setProperty("--played", String(index === reel.index ? playing : Number(index < reel.index))),
      );
    },
  };
}
