import type { Clip } from "../../net/answers.ts";
import type { Viewer } from "../../viewer.ts";
import { box, button, element, type Child } from "../dom.ts";
import { icon } from "../icons.ts";
import { clipSubject, clipTheme, clipTime } from "./words.ts";

/** With a `picture`, it also names its subject. */
export function clipButton(viewer: Viewer, clip: Clip, picture?: Child): HTMLElement {
  const lines = picture ? [element("strong", {}, clipSubject(clip)), element("small", {}, clipTheme(clip))] : [clipTheme(clip)];
  const when = element("time", { dateTime: clip.at }, clipTime(clip));
  return button(`clip ${clip.kind}`, () => viewer.reel.play([clip]), picture && box("picture", picture), box("lines", ...lines), when, icon("play"));
}
