// The tools, their hints, and what comes of using them.
import type { TextTable } from "./languages.ts";

export const TOOL_TEXTS = {
  tools: ["Tools", "Outils", "Herramientas"],
  look: ["Look", "Observer", "Observar"],
  feed: ["Feed", "Nourrir", "Alimentar"],
  predator: ["Predator", "Prédateur", "Depredador"],
  scare: ["Scare", "Effrayer", "Asustar"],
  lead: ["Lead", "Guider", "Guiar"],
  budget: ["Your turns left", "Vos actions restantes", "Tus turnos restantes"],

  hintLook: ["Tap a fish to meet it", "Touchez un poisson pour le découvrir", "Toca un pez para conocerlo"],
  hintFeed: ["Tap the water to drop food", "Touchez l’eau pour nourrir", "Toca el agua para echar comida"],
  hintPredator: ["Tap to release a hunter", "Touchez pour lâcher un chasseur", "Toca para soltar un cazador"],
  hintScare: ["Sweep through a school", "Passez à travers un banc", "Pasa a través de un banco"],
  hintLead: [
    "Tap a fish to lead its school",
    "Touchez un poisson pour guider son banc",
    "Toca un pez para guiar su banco",
  ],
  hintAim: ["Tap the sea: {0}", "Touchez la mer : {0}", "Toca el mar: {0}"],
  hintRemove: ["Tap the object to remove", "Touchez l’objet à retirer", "Toca el objeto que quieras quitar"],
  hintSteer: ["Tap where to go", "Touchez la destination", "Toca adónde ir"],
  hintSteerKeys: [
    "Click where to go, or steer with the arrows",
    "Cliquez sur la destination, ou dirigez avec les flèches",
    "Haz clic adónde ir, o dirige con las flechas",
  ],
  stopLeading: ["Let go", "Lâcher", "Soltar"],
  cancel: ["Cancel", "Annuler", "Cancelar"],
  done: ["Done", "Terminer", "Listo"],

  leadReleased: ["You have let your fish go", "Vous avez lâché votre poisson", "Has soltado a tu pez"],
  leadLapsed: ["Your fish has gone its own way", "Votre poisson a repris sa liberté", "Tu pez ha seguido su camino"],
  leadDied: [
    "The fish you were leading has died",
    "Le poisson que vous guidiez est mort",
    "El pez que guiabas ha muerto",
  ],
  followLost: [
    "The animal you were following is gone",
    "L’animal que vous suiviez a disparu",
    "El animal que seguías ha desaparecido",
  ],
  followNotFound: [
    "None could be found just now",
    "Impossible d’en trouver un pour l’instant",
    "Ahora mismo no se encuentra ninguno",
  ],
  noRoomForFood: [
    "There is food enough in the water for now",
    "Il y a assez à manger dans l’eau pour l’instant",
    "Por ahora hay comida de sobra en el agua",
  ],
  noRoomForHunter: [
    "The sea has no room for another hunter",
    "La mer n’a plus de place pour un chasseur",
    "En el mar no cabe otro cazador",
  ],
  nowWatching: [
    "For now, visitors may only watch",
    "Pour l’instant, les visiteurs ne peuvent qu’observer",
    "Por ahora, los visitantes solo pueden observar",
  ],
  nowActing: [
    "Visitors may join in again",
    "Les visiteurs peuvent de nouveau participer",
    "Los visitantes pueden volver a participar",
  ],
} satisfies TextTable;
