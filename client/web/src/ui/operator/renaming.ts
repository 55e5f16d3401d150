// The form that gives a living species another name.
import { explain } from "../../refusals.ts";
import { speciesName } from "../../species-names.ts";
import { locales, text } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { element, type Part } from "../dom.ts";
import { form, labelled, offer } from "./form-parts.ts";

export function renaming(viewer: Viewer): Part {
  const species = element("select", { required: true });
  const name = element("input", { required: true, autocomplete: "off" });
  const rename = async () => {
    const result = await viewer.connection.command("name", { species: Number(species.value), text: name.value.trim() });
    if (!result.ok) return explain(result.error);
    viewer.say(text("renamed", name.value.trim()));
    name.value = "";
    return undefined;
  };
  let listed = "";
  return {
    root: form(rename, labelled("renameSpecies", species), labelled("newName", name), element("button", {}, text("rename"))),
    refresh() {
      const living = viewer.living.map((look) => [String(look.id), speciesName(look)] as const).sort((a, b) => a[1].localeCompare(b[1], locales));
      // Filling it would close a list that is open. The empty choice takes over from a species that dies out.
      if (listed === living.join() || document.activeElement === species) return;
      listed = living.join();
      offer(species, [["", ""], ...living]);
    },
  };
}
