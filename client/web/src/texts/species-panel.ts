// The list of living species, and its chart.
import type { TextTable } from "./languages.ts";

export const SPECIES_PANEL_TEXTS = {
  chart: ["Populations over the last hour", "Populations depuis une heure", "Poblaciones en la última hora"],
} satisfies TextTable;
