// Choosing a language, and keeping it for the next visit. A kiosk keeps nothing of its visitors.
import type { Options } from "../options.ts";
import { Remembered } from "../storage.ts";
import { chooseLanguage, language, text } from "../texts.ts";
import { LANGUAGES, readLanguage } from "../texts/languages.ts";
import { plain } from "../typed-values.ts";
import { element } from "./dom.ts";

const remembered = new Remembered("localStorage", "shoal.language");

export function restoreLanguage({ language: asked, kiosk, wall }: Options): void {
  chooseLanguage(asked ?? (kiosk || wall ? undefined : readLanguage(remembered.value ?? "")));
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

export function languageChoice(options: Options, onChange: () => void): HTMLSelectElement {
  const entries = Object.entries(LANGUAGES).map(([code, name]) =>
    element("option", { value: code, title: name, ariaLabel: name, selected: code === language }, code.toUpperCase()),
  );
  const choice = element("select", { title: text("language"), ariaLabel: text("language") }, ...entries);
  choice.onchange = () => {
    chooseLanguage(readLanguage(choice.value));
    if (!options.kiosk) remember();
    onChange();
  };
  return choice;
}
