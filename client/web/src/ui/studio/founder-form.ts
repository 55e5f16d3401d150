// Saves the design as a file for an exhibit's founders folder.
import type { Design } from "../../creatures/answers.ts";
import { explain } from "../../refusals.ts";
import { text } from "../../texts.ts";
import { plain } from "../../typed-values.ts";
import type { Viewer } from "../../viewer.ts";
import { element, write, type Part } from "../dom.ts";
import { download } from "../download.ts";
import { icon } from "../icons.ts";

const fileName = (name: string) => `${plain(name).match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "founder"}.ini`;

/** `latest` gives the design once the server has it, and the name that it takes unless another is typed. */
export function founderForm(viewer: Viewer, latest: () => { design?: Design; name: string }): Part {
  const field = element("input", { placeholder: text("founderName"), ariaLabel: text("founderName"), autocomplete: "off", spellcheck: false });
  const save = element("button", {}, icon("save"), text("saveFounder"));
  const outcome = element("small", { role: "status" });
  const root = element("form", { className: "founder" }, field, save, outcome);
  root.onsubmit = async (event) => {
    event.preventDefault();
    const { design, name } = latest();
    if (!design) return;
    const founder = field.value.trim() || name;
    const result = await viewer.connection.command<{ founder_file: string }>("design", { like: design.like, genes: design.genes, founder });
    // As plain text, some browsers would add .txt to its name.
    if (result.ok) download(fileName(founder), new Blob([result.data.founder_file], { type: "application/octet-stream" }));
    write(outcome, result.ok ? text("founderSaved", fileName(founder)) : explain(result.error));
  };
  return {
    root,
    refresh() {
      root.hidden = !viewer.operating || viewer.options.kiosk;
      save.disabled = !latest().design;
    },
  };
}
