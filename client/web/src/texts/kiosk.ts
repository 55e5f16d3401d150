// What a kiosk adds.
import type { TextTable } from "./languages.ts";

export const KIOSK_TEXTS = {
  joinByPhone: ["Scan to join in", "Scannez pour participer", "Escanea para participar"],
  tourNewcomer: [
    "A species that has just appeared",
    "Une espèce qui vient d’apparaître",
    "Una especie que acaba de aparecer",
  ],
  tourHunt: ["A hunt is on", "La chasse est ouverte", "Comienza la caza"],
  tourResident: ["Meet the", "À la rencontre de", "Te presentamos"],
  watchByPhone: ["Scan to watch", "Scannez pour regarder", "Escanea para mirar"],
} satisfies TextTable;
