// How species end, how they arrive, and what the safety net does.
import type { TextTable } from "./languages.ts";

export const FATE_TEXTS = {
  huntedOut: ["hunted out", "exterminée par des chasseurs", "exterminada por cazadores"],
  huntedOutBy: ["hunted out by {0}", "exterminée par {0}", "exterminada por {0}"],
  starved: ["starved", "morte de faim", "murió de hambre"],
  starvedOfPrey: [
    "starved when {0} grew scarce",
    "affamée quand sa proie, {0}, a manqué",
    "murió de hambre al escasear {0}",
  ],
  "starved of plankton": ["starved for want of plankton", "morte faute de plancton", "murió por falta de plancton"],
  "starved of algae": ["starved for want of algae", "morte faute d’algues", "murió por falta de algas"],
  "starved of krill": ["starved for want of krill", "morte faute de krill", "murió por falta de kril"],
  "starved of pellets": ["starved for want of pellets", "morte faute de granulés", "murió por falta de pienso"],
  "starved of carrion": ["starved for want of carrion", "morte faute de charognes", "murió por falta de carroña"],
  "starved of detritus": ["starved for want of detritus", "morte faute de détritus", "murió por falta de detritos"],
  wornDown: ["worn down by parasites", "épuisée par les parasites", "agotada por los parásitos"],

  newsArrived: ["From the open ocean", "Venue du large", "Llega de mar abierto"],
  netActs: [
    "The safety net in the last hour",
    "Le filet de sécurité depuis une heure",
    "La red de seguridad en la última hora",
  ],
  netIdle: ["It has done nothing.", "Il n’est pas intervenu.", "No ha intervenido."],
  "act immigration": ["Brought from the open ocean", "Venues du large", "Traídas de mar abierto"],
  "act fertility-brake": [
    "Held back, for being too many",
    "Freinées, car trop nombreuses",
    "Frenadas, por demasiado numerosas",
  ],
  "act fertility-boost": [
    "Helped to breed, while new or few",
    "Aidées à se reproduire, car nouvelles ou rares",
    "Ayudadas a criar, por nuevas o escasas",
  ],
  "act food-nudge": [
    "Changes to the growth of food",
    "Ajustements de la croissance de la nourriture",
    "Ajustes al crecimiento de la comida",
  ],
  "act hunter-nudge": [
    "Changes to the breeding of hunters",
    "Ajustements de la reproduction des chasseurs",
    "Ajustes a la cría de los cazadores",
  ],
  "act drift-nudge": [
    "Changes to how far hybrids stray",
    "Ajustements de la dérive des hybrides",
    "Ajustes a la deriva de los híbridos",
  ],
} satisfies TextTable;
