// What the viewer and the story both say of a creature.
import { locales, text } from "../texts.ts";
import type { Ticket } from "./answers.ts";

/** The server's wait is an estimate, so it is given in one round unit. */
export function waitInWords(seconds: number): string {
  const [unit, count] = seconds < 5400 ? ["minute", Math.ceil(seconds / 60)] : ["hour", Math.round(seconds / 3600)];
  return new Intl.NumberFormat(locales, { style: "unit", unit, unitDisplay: "long" }).format(Math.max(1, count));
}

export const placeInQueue = ({ position, wait_seconds }: Ticket): string => text("queuePlace", position, waitInWords(wait_seconds));
