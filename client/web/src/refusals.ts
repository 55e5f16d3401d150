// Puts the server's refusals into the visitor's language.
import type { Refusal } from "./net/failure.ts";
import { text, type TextKey } from "./texts.ts";

const BY_CODE: Partial<Record<string, TextKey>> = {
  offline: "failedOffline",
  unavailable: "failedBusy",
  rate_limited: "failedBusy",
  not_found: "failedNotFound",
};

export const explain = ({ code }: Refusal): string => text(BY_CODE[code] ?? "failedOther");
