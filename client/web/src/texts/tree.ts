// The tree of life, and its search.
import type { TextTable } from "./languages.ts";

export const TREE_TEXTS = {
  search: ["Find a species", "Chercher une espèce", "Buscar una especie"],
  searchShort: ["Search", "Chercher", "Buscar"],
  treeShowing: ["{0} of {1} species", "{0} espèces sur {1}", "{0} de {1} especies"],
  treeLiving: ["Living lines", "Lignées vivantes", "Linajes vivos"],
  treeBranch: ["This branch", "Cette branche", "Esta rama"],
  treeAll: ["All of time", "Depuis le début", "Desde el inicio"],
  treeSecondParent: ["second parent", "second parent", "segundo progenitor"],
  treeVisitor: ["made by a visitor", "créée par un visiteur", "creada por un visitante"],
  treeCause: ["† extinct, and what ended it", "† éteinte, et ce qui l’a emportée", "† extinta, y qué acabó con ella"],
  lineages: ["Who holds the sea, by lineage", "Qui tient la mer, par lignée", "Quién domina el mar, por linaje"],
  lineageAbout: [
    "{0} and its descendants, of the line of {1}. The most numerous is {2}.",
    "{0} et sa descendance, de la lignée fondée par {1}. La plus nombreuse est {2}.",
    "{0} y su descendencia, del linaje de {1}. La más numerosa es {2}.",
  ],
  treeBranchHint: [
    "Choose a species to see only its descendants",
    "Choisissez une espèce pour ne voir que sa descendance",
    "Elige una especie para ver solo su descendencia",
  ],
  treeAlive: ["{0} alive", "{0} en vie", "{0} con vida"],
  treeExtinct: ["extinct", "éteinte", "extinta"],
  showCard: ["Its card", "Sa fiche", "Su ficha"],
  deselect: ["Deselect", "Désélectionner", "Deseleccionar"],
  moreMatches: ["and {0} more", "et {0} de plus", "y {0} más"],
} satisfies TextTable;
