// The traits of a species, by their names in protocol/genes.h.
import type { TextTable } from "./languages.ts";

export const TRAIT_TEXTS = {
  "trait speed": ["Speed", "Vitesse", "Velocidad"],
  "trait force": ["Agility", "Agilité", "Agilidad"],
  "trait size": ["Length", "Longueur", "Longitud"],
  "trait temperature": ["Favourite water", "Eau préférée", "Agua preferida"],
  "trait efficiency": ["Thrift", "Sobriété", "Eficiencia"],
  "trait cohesion": ["Sociability", "Sociabilité", "Sociabilidad"],
  "trait separation": ["Spacing", "Espacement", "Separación"],
  "trait field_of_view": ["Field of view", "Champ de vision", "Campo visual"],
  "trait alignment": ["Alignment", "Alignement", "Alineación"],
  "trait sight": ["Sight", "Vue", "Vista"],
  "trait reaction": ["Time to react", "Temps de réaction", "Tiempo de reacción"],
  "trait armour": ["Armour", "Armure", "Armadura"],
  "trait stealth": ["Stealth", "Discrétion", "Sigilo"],
  "trait bite": ["Bite", "Morsure", "Mordida"],
  "trait sprint": ["Sprint", "Sprint", "Arranque"],
  "trait fertility": ["Fertility", "Fécondité", "Fertilidad"],
  "trait lifespan": ["Lifespan", "Longévité", "Longevidad"],
  "trait appetite": ["Appetite", "Appétit", "Apetito"],
  "trait depth": ["Depth", "Profondeur", "Profundidad"],
  "trait tolerance": ["Hardiness", "Tolérance", "Tolerancia"],
  "trait immunity": ["Immunity", "Immunité", "Inmunidad"],
} satisfies TextTable;
