// The food web, and what a card says of it.
import type { TextTable } from "./languages.ts";

export const FOOD_WEB_TEXTS = {
  web: ["Food web", "Réseau trophique", "Red trófica"],
  webAbout: [
    "Who ate whom in the last ten minutes",
    "Qui a mangé qui depuis dix minutes",
    "Quién se comió a quién en los últimos diez minutos",
  ],
  webEmpty: ["No meal has been counted yet.", "Aucun repas n’a encore été compté.", "Aún no se ha contado ninguna comida."],
  webLevel: ["Level {0}", "Niveau {0}", "Nivel {0}"],
  eats: ["Eats", "Mange", "Come"],
  ate: ["Ate", "Mangeait", "Comía"],
  eatenBy: ["Eaten by", "Mangée par", "La comen"],
  feeds: ["Feeds", "Nourrit", "Alimenta a"],
  webShares: [
    "A figure is a share of the eater’s meals",
    "Un pourcentage est une part des repas du mangeur",
    "Cada cifra es una parte de la dieta de quien come",
  ],
} satisfies TextTable;
