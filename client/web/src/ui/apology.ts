// What is shown in place of a sea that cannot be drawn.
import { exhibitTitle, text, type TextKey } from "../texts.ts";
import { element, type Part } from "./dom.ts";

export const apology = (why: TextKey): Part => ({
  root: element("main", { className: "apology" }, element("h1", {}, exhibitTitle()), element("p", {}, text(why))),
});
