// The tree of life, and its search.
import type { TextTable } from "./languages.ts";

export const TREE_TEXTS = {
  search: ["Find a species", "Chercher une espèce", "Buscar una especie"],
  treeShowing: ["{0} of {1} species", "{0} espèces sur {1}", "{0} de {1} especies"],
  treeLiving: ["Living lines", "Lignées vivantes", "Linajes vivos"],
  treeBranch: ["This branch", "Cette branche", "Esta rama"],
  treeAll: ["All of time", "Depuis le début", "Desde el inicio"],
  treeSecondParent: ["second parent", "second parent", "segundo progenitor"],
} satisfies TextTable;
