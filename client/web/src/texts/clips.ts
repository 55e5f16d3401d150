// Clips of the past.
import type { TextTable } from "./languages.ts";

export const CLIP_TEXTS = {
  clips: ["Highlights", "Temps forts", "Momentos destacados"],
  clipsDay: ["Watch the last day", "Revoir les dernières 24 heures", "Ver las últimas 24 horas"],
  clipsNewest: ["Lately", "Récemment", "Lo más reciente"],
  clipsBest: ["The best ever", "Les plus marquants", "Los mejores de siempre"],
  clipsNone: [
    "Nothing has been recorded yet. Rare births, last survivors, attacks and events will be.",
    "Rien n’a encore été enregistré. Les naissances rares, les derniers survivants, les attaques et les événements le seront.",
    "Aún no se ha grabado nada. Se grabarán los nacimientos raros, los últimos supervivientes, los ataques y los eventos.",
  ],
  clipsWatch: ["Watch", "Revoir", "Ver"],
  clipsWatchHint: [
    "Plays the clips of the chosen species, or else of all those shown",
    "Lit les extraits de l’espèce choisie, ou sinon de toutes celles affichées",
    "Reproduce los vídeos de la especie elegida o, si no, de todas las mostradas",
  ],
  past: ["The past", "Le passé", "El pasado"],
  backToPresent: ["Back to the present", "Revenir au présent", "Volver al presente"],
  clipNext: ["Next clip", "Extrait suivant", "Vídeo siguiente"],
  clipAgain: ["Play again", "Revoir", "Repetir"],
  clipBirth: ["The birth of a species", "La naissance d’une espèce", "El nacimiento de una especie"],
  clipExtinction: ["The last of their kind", "Les derniers de leur espèce", "Los últimos de su especie"],
  clipAttack: ["A shoal under attack", "Un banc attaqué", "Un banco bajo ataque"],
  clipEvent: ["An event", "Un événement", "Un evento"],
  clipGone: ["That clip is no longer kept.", "Cet extrait n’est plus conservé.", "Ese vídeo ya no se conserva."],
} satisfies TextTable;
