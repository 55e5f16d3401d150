// Puts the server's refusals into the visitor's language.
import type { Refusal } from "./net/failure.ts";
import { exactFigure, text, type TextKey } from "./texts.ts";

/** By `reason`, or failing that by `code`. */
const TEXT_KEYS: Partial<Record<string, TextKey>> = {
  offline: "failedOffline",
  no_link: "failedOffline",
  unavailable: "failedBusy",
  rate_limited: "failedBusy",
  server_full: "failedFull",
  not_found: "failedNotFound",
  unauthorized: "failedToken",
  forbidden: "failedForbidden",
  storage_full: "failedNotSaving",
  not_saving: "failedNotSaving",
  costs_too_much: "failedTooCostly",
  too_many_hunters: "failedHunters",
  no_such_hunter: "failedNoHunter",
  does_not_hunt: "failedDoesNotHunt",
  outside_world: "failedOutside",
  no_fish_near: "failedNoFish",
  too_many_leaders: "failedLeaders",
  not_leading: "leadLapsed",
  no_room: "failedNoRoom",
  no_such_object: "failedNoObject",
  no_such_event: "failedNoEvent",
  no_such_species: "failedNoSpecies",
  sea_empty: "failedEmpty",
  no_such_creature: "failedNoCreature",
  creatures_off: "failedCreaturesOff",
  typed_names_off: "failedTypedNamesOff",
  bad_name: "failedName",
  queue_full: "failedQueueFull",
  name_taken: "failedNameTaken",
  no_such_token: "failedNoToken",
  revoked: "failedRevoked",
  no_such_entry: "failedNoEntry",
  programme_full: "failedProgrammeFull",
};

/** For `bad_value`, by the argument's name. */
const VALUE_KEYS: Partial<Record<string, TextKey>> = { when: "failedWhen", command: "failedCommand" };

/** For a command that the programme does not take, by its `cause`, which comes without details. */
const CAUSE_KEYS: typeof TEXT_KEYS = {
  ...TEXT_KEYS,
  bad_value: "failedValue",
  out_of_range: "failedValue",
  not_found: "failedCommandName",
  bad_request: "failedCommandWords",
};

/** `command` is the one that was refused, if it was one. */
export function explain(
  { code, reason = code, details = {}, retry_after: wait = 1 }: Refusal,
  command?: string,
): string {
  switch (reason) {
    case "budget_spent":
      return text(command === "feed" ? "failedWaitToFeed" : "failedWait", Math.ceil(wait));
    case "shared_budget_spent":
      return text("failedCrowd", Math.ceil(wait));
    case "too_many_events":
      return text("failedEvents", Number(details.most));
    case "out_of_range":
      return text("failedRange", exactFigure(Number(details.least)), exactFigure(Number(details.most)));
    case "bad_value": {
      const summary = text(VALUE_KEYS[String(details.name)] ?? "failedValue");
      const cause = CAUSE_KEYS[String(details.cause)];
      return cause ? `${summary} ${text(cause)}` : summary;
    }
    default:
      return text(TEXT_KEYS[reason] ?? TEXT_KEYS[code] ?? "failedOther");
  }
}
