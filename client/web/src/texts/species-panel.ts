// The list of living species, and its chart.
import type { TextTable } from "./languages.ts";

export const SPECIES_PANEL_TEXTS = {
  chart: ["Populations over the last hour", "Populations depuis une heure", "Poblaciones en la última hora"],
  chartHint: ["Each band is a species", "Chaque bande est une espèce", "Cada franja es una especie"],
  chartOthers: ["Other extinct species", "Autres espèces éteintes", "Otras especies extintas"],
  now: ["now", "maintenant", "ahora"],
} satisfies TextTable;
