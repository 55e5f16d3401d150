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
} satisfies TextTable;
