// Choosing a language, and keeping it for the next visit. A kiosk keeps nothing of its visitors.
import { exhibit } from "../exhibit.ts";
import { baseOf, isRightToLeft, languageName, offeredLanguages, readLanguage } from "../offered-languages.ts";
import { readOptions, type Options } from "../options.ts";
import { Remembered } from "../storage.ts";
import { chooseLanguage, exhibitTitle, language, text } from "../texts.ts";
import { plain } from "../typed-values.ts";
import { box, element } from "./dom.ts";

const remembered = new Remembered("localStorage", "shoal.language");

function speak(tag: string): void {
  chooseLanguage(tag);
  Object.assign(document.documentElement, { lang: tag, dir: isRightToLeft(tag) ? "rtl" : "ltr" });
  document.title = exhibitTitle();
}

/** The address is read afresh, since it may name a language of an exhibit that came late. */
export function restoreLanguage(): void {
  const { language: asked, kiosk, wall } = readOptions(location.search);
  const usual = kiosk || wall ? exhibit.language : remembered.value && readLanguage(remembered.value);
  speak(asked || usual || navigator.languages.map(readLanguage).find(Boolean) || exhibit.language || "en");
}

/** A `lang` in the address would win at a reload, so it follows the choice. */
function remember(): void {
  remembered.value = language;
  const address = new URL(location.href);
  for (const name of [...address.searchParams.keys()]) {
    if (plain(name) === "lang") address.searchParams.set(name, language);
  }
  history.replaceState(history.state, "", address);
}

export function languageChoice(options: Options, onChange: () => void): HTMLElement {
  const entries = offeredLanguages().map((tag) => element("option", { value: tag, lang: tag, selected: tag === language }, languageName(tag)));
  const choice = element("select", { title: text("language"), ariaLabel: text("language") }, ...entries);
  choice.onchange = () => {
    speak(choice.value);
    if (!options.kiosk) remember();
    onChange();
  };
  return box("language", choice, element("span", { ariaHidden: "true" }, baseOf(language).toUpperCase()));
}
