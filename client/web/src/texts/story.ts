// The page that tells a creature's story.
import type { TextTable } from "./languages.ts";

export const STORY_TEXTS = {
  toTheSea: ["To the aquarium", "Vers l’aquarium", "Ir al acuario"],
  tankLabel: ["{0}, swimming", "{0}, qui nage", "{0}, nadando"],
  seeInSea: ["See it in the sea", "La voir dans la mer", "Verla en el mar"],
  savePortrait: ["Save its portrait", "Garder son portrait", "Guardar su retrato"],
  livesOn: [
    "It has died out, but its descendants live on",
    "Elle s’est éteinte, mais sa descendance vit encore",
    "Se ha extinguido, pero su descendencia sigue viva",
  ],
  releasedAgo: ["Released {0}.", "Relâchée {0}.", "Liberada {0}."],
  storyNumbers: ["How many", "Combien", "Cuántas hay"],
  storyEnding: ["How it ended", "Comment cela a fini", "Cómo terminó"],
  storyPlaces: ["Where they live", "Où elles vivent", "Dónde viven"],
  storyEats: ["What they eat", "Ce qu’elles mangent", "Qué comen"],
  storyAte: ["What they ate", "Ce qu’elles mangeaient", "Qué comían"],
  storyHunters: ["Who eats them", "Qui les mange", "Quién se las come"],
  storyPastHunters: ["Who ate them", "Qui les mangeait", "Quién se las comía"],
  storyFamily: ["Its family", "Sa famille", "Su familia"],
  storyClips: ["Its films", "Ses films", "Sus vídeos"],
  itsModel: ["its model", "son modèle", "su modelo"],
  noMealsYet: ["No meal has been counted yet.", "Aucun repas n’a encore été compté.", "Aún no se ha contado ninguna comida."],
  noHuntersYet: ["Nobody so far!", "Personne pour l’instant !", "¡Nadie, por ahora!"],
  noDescendantsYet: ["None yet. That takes time.", "Pas encore. Cela prend du temps.", "Todavía ninguna. Lleva su tiempo."],
  noDescendants: ["It left none.", "Elle n’en a pas laissé.", "No dejó ninguna."],
  keepThisLink: [
    "Keep this link to come back, or send it to someone.",
    "Garde ce lien pour revenir, ou envoie-le à quelqu’un.",
    "Guarda este enlace para volver, o envíaselo a alguien.",
  ],
} satisfies TextTable;
