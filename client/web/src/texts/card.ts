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
  trophicTier: ["level {0} of the food chain", "niveau {0} de la chaîne alimentaire", "nivel {0} de la cadena trófica"],
  founder: [
    "One of the founders of this sea",
    "L’une des espèces fondatrices de cette mer",
    "Una de las especies fundadoras de este mar",
  ],
  hybridOf: ["A hybrid of", "Hybride de", "Híbrido de"],
  descendedFrom: ["Descended from", "Descend de", "Desciende de"],
  lived: ["Lived for", "A vécu", "Vivió"],
  timeAgo: ["{0} ago", "il y a {0}", "hace {0}"],
  extinctSince: ["Died out {0}.", "Éteinte {0}.", "Se extinguió {0}."],
  lastDeaths: [
    "Main cause of its last deaths: {0}.",
    "Cause principale des dernières morts : {0}.",
    "Causa principal de sus últimas muertes: {0}.",
  ],
  lostInRecovery: [
    "It was lost when the server recovered from a crash.",
    "Elle a été perdue à la reprise du serveur après une panne.",
    "Se perdió cuando el servidor se recuperó de un fallo.",
  ],
  restockedOnce: [
    "It died out once, and was restocked {0}.",
    "Elle a disparu une fois, et a été réintroduite {0}.",
    "Desapareció una vez y fue reintroducida {0}.",
  ],
  restocked: [
    "It has died out and been restocked {1} times, most recently {0}.",
    "Elle a disparu et a été réintroduite {1} fois, la dernière {0}.",
    "Ha desaparecido y ha sido reintroducida {1} veces, la última {0}.",
  ],
  follow: ["Follow", "Suivre", "Seguir"],
  letGo: ["Let go", "Lâcher", "Soltar"],
  inTree: ["In the tree", "Dans l’arbre", "En el árbol"],
  cross: ["Cross", "Croiser", "Cruzar"],
} satisfies TextTable;
