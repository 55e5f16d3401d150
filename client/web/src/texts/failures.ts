// Waiting for the server, and what to say when it refuses.
import type { TextTable } from "./languages.ts";

export const FAILURE_TEXTS = {
  loading: ["Loading…", "Chargement…", "Cargando…"],
  tryAgain: ["Try again", "Réessayer", "Reintentar"],
  failedOffline: ["The sea is out of reach.", "La mer est injoignable.", "No hay conexión con el mar."],
  failedBusy: [
    "The server cannot answer just now.",
    "Le serveur ne peut pas répondre pour l’instant.",
    "El servidor no puede responder ahora mismo.",
  ],
  failedNotFound: ["That is not in this sea.", "Cela n’existe pas dans cette mer.", "Eso no existe en este mar."],
  failedOther: ["That did not work.", "Cela n’a pas fonctionné.", "No ha funcionado."],
  failedWait: [
    "Let the sea catch its breath for {0} s",
    "Laissez la mer souffler {0} s",
    "Deja que el mar respire {0} s",
  ],
  failedWaitToFeed: [
    "The fish are well fed! More food in {0} s",
    "Les poissons sont repus ! Encore à manger dans {0} s",
    "¡Los peces están llenos! Más comida en {0} s",
  ],
  failedCrowd: [
    "Many hands are in the water. Your turn comes in {0} s",
    "Il y a beaucoup de monde dans l’eau. À vous dans {0} s",
    "Hay muchas manos en el agua. Te toca en {0} s",
  ],
  failedTooCostly: [
    "Visitors cannot do that in this sea.",
    "Les visiteurs ne peuvent pas faire cela dans cette mer.",
    "Los visitantes no pueden hacer eso en este mar.",
  ],
  failedForbidden: [
    "That is not allowed just now.",
    "Ce n’est pas permis pour l’instant.",
    "Ahora mismo eso no está permitido.",
  ],
  failedToken: [
    "That is not this sea’s token.",
    "Ce n’est pas le jeton de cette mer.",
    "Ese no es el token de este mar.",
  ],
  failedFull: [
    "The aquarium is full. Waiting for a place…",
    "L’aquarium est complet. En attente d’une place…",
    "El acuario está lleno. Esperando un sitio…",
  ],
  failedNotSaving: [
    "The server cannot save, so nothing can be changed.",
    "Le serveur ne peut pas enregistrer : rien ne peut être modifié.",
    "El servidor no puede guardar, así que no se puede cambiar nada.",
  ],
  failedHunters: [
    "The sea has all the hunters it can feed.",
    "La mer a déjà tous les chasseurs qu’elle peut nourrir.",
    "El mar ya tiene todos los cazadores que puede alimentar.",
  ],
  failedDoesNotHunt: ["That species does not hunt.", "Cette espèce ne chasse pas.", "Esa especie no caza."],
  failedNoHunter: [
    "No species of hunter is alive just now.",
    "Aucune espèce de chasseur n’est en vie pour l’instant.",
    "Ahora mismo no vive ninguna especie cazadora.",
  ],
  failedOutside: ["That is outside the sea.", "C’est hors de la mer.", "Eso queda fuera del mar."],
  failedNoFish: [
    "There is no fish to lead there.",
    "Il n’y a pas de poisson à guider ici.",
    "Ahí no hay ningún pez al que guiar.",
  ],
  failedLeaders: [
    "Too many fish are being led. Try again soon.",
    "Trop de poissons sont déjà guidés. Réessayez bientôt.",
    "Ya hay demasiados peces guiados. Prueba dentro de poco.",
  ],
  failedEvents: [
    "{0} events are under way already.",
    "{0} événements sont déjà en cours.",
    "Ya hay {0} eventos en curso.",
  ],
  failedNoRoom: [
    "The sea has no room for another object.",
    "La mer n’a plus de place pour un objet.",
    "En el mar no cabe otro objeto.",
  ],
  failedNoObject: ["There is no object there.", "Il n’y a pas d’objet ici.", "Ahí no hay ningún objeto."],
  failedNoSpecies: [
    "That species is not alive in this sea.",
    "Cette espèce ne vit pas dans cette mer.",
    "Esa especie no vive en este mar.",
  ],
  failedEmpty: [
    "Nothing lives in this sea just now.",
    "Rien ne vit dans cette mer pour l’instant.",
    "Ahora mismo no vive nada en este mar.",
  ],
  failedRange: [
    "It must be from {0} to {1}.",
    "La valeur doit aller de {0} à {1}.",
    "El valor debe estar entre {0} y {1}.",
  ],
  failedValue: ["That value cannot be used.", "Cette valeur n’est pas acceptée.", "Ese valor no se puede usar."],
  failedNoEvent: ["That event is already over.", "Cet événement est déjà terminé.", "Ese evento ya ha terminado."],
  failedNoCreature: ["There is no such creature in this sea.", "Cette créature n’existe pas dans cette mer.", "Esa criatura no existe en este mar."],
  failedCreaturesOff: [
    "The sea takes no new creatures just now.",
    "La mer n’accueille pas de nouvelles créatures pour l’instant.",
    "Ahora mismo el mar no admite criaturas nuevas.",
  ],
  failedTypedNamesOff: ["Choose one of the names shown.", "Choisis l’un des noms proposés.", "Elige uno de los nombres propuestos."],
  failedName: ["That name cannot be used. Try another.", "Ce nom n’est pas possible. Essaie un autre.", "Ese nombre no se puede usar. Prueba otro."],
  failedQueueFull: [
    "Too many creatures are waiting. Try again later.",
    "Trop de créatures attendent déjà. Réessaie plus tard.",
    "Ya esperan demasiadas criaturas. Prueba más tarde.",
  ],
} satisfies TextTable;
