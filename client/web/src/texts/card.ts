// A species' card.
import type { TextTable } from "./languages.ts";

export const CARD_TEXTS = {
  population: ["Alive now", "En vie", "Vivos ahora"],
  peak: ["Most ever", "Record", "Máximo"],
  arose: ["Arose", "Apparition", "Surgió"],
  generations: ["Generations", "Générations", "Generaciones"],
  defence: ["Defence", "Défense", "Defensa"],
  gift: ["Gift", "Don", "Don"],
  descendants: ["Descendant species", "Espèces descendantes", "Especies descendientes"],
  water: ["Favourite water", "Eau préférée", "Agua preferida"],
  tier: ["level {0} of the food chain", "niveau {0} de la chaîne alimentaire", "nivel {0} de la cadena trófica"],
  founder: [
    "One of the founders of this sea",
    "L’une des espèces fondatrices de cette mer",
    "Una de las especies fundadoras de este mar",
  ],
  hybridOf: ["A hybrid of", "Hybride de", "Híbrido de"],
  descendedFrom: ["Descended from", "Descend de", "Desciende de"],
  extinctOf: ["Extinct {0}: {1}", "Éteinte {0} : {1}", "Extinta {0}: {1}"],
  follow: ["Follow", "Suivre", "Seguir"],
  letGo: ["Let go", "Lâcher", "Soltar"],
  inTree: ["In the tree", "Dans l’arbre", "En el árbol"],
  cross: ["Cross", "Croiser", "Cruzar"],
} satisfies TextTable;
