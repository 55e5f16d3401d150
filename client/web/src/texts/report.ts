// The words of `shoal report`.
import type { TextTable } from "./languages.ts";

export const REPORT_TEXTS = {
  reportVisits: ["Visits", "Visites", "Visitas"],
} satisfies TextTable;
