// The lab.
import type { TextTable } from "./languages.ts";

export const LAB_TEXTS = {
  labAbout: [
    "Cross two species with the sea’s own genetics. Nothing bred here is released by itself.",
    "Croisez deux espèces avec la génétique de cette mer. Rien de ce qui naît ici n’est relâché d’office.",
    "Cruza dos especies con la genética de este mar. Nada de lo que nace aquí se libera por sí solo.",
  ],
  firstParent: ["First parent", "Premier parent", "Primer progenitor"],
  secondParent: ["Second parent", "Second parent", "Segundo progenitor"],
  mutation: ["Mutation", "Mutation", "Mutación"],
  drift: ["Drift", "Dérive", "Deriva"],
  divergence: ["divergence {0}", "divergence {0}", "divergencia {0}"],
  breedAgain: ["Another brood", "Une autre portée", "Otra camada"],
} satisfies TextTable;
