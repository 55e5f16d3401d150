// The WebSocket's messages, as far as the viewer reads and writes them. Frames are the decoder's.
import type { Rect } from "../maths.ts";
import type { Refusal } from "./failure.ts";

export type Role = "viewer" | "visitor" | "staff" | "operator";

/** Whether only a token gives this role. */
export const needsToken = (role?: Role): boolean => role === "staff" || role === "operator";

export interface Budget {
  readonly left: number;
  readonly size: number;
  /** A second. */
  readonly refill: number;
}

/** What visitors may do in the studio. */
interface CreatureRules {
  readonly open: boolean;
  readonly typed_names: boolean;
}

export interface ProgrammeEntry {
  readonly id: number;
  readonly when: string;
  /** The whole line. */
  readonly command: string;
  /** The command's name and arguments, as they were typed; null if the line cannot be read. */
  readonly name: string | null;
  readonly args: {
    readonly name?: string;
    readonly kind?: string;
    readonly species?: string | number;
    /** In units, or such as "50%". */
    readonly x?: string | number;
    readonly y?: string | number;
  } | null;
  /** On the server's clock, such as "2027-01-02T11:00"; null once it is over. */
  readonly next: string | null;
  readonly zone: string | null;
  readonly in_seconds: number | null;
  /** Why its last firing failed. */
  readonly refusal: Refusal | null;
}

export interface Welcome {
  readonly type: "welcome";
  readonly role: Role;
  readonly world: { readonly width: number; readonly height: number };
  readonly viewer_version: string;
  readonly public_url?: string;
  readonly budget?: Budget;
  readonly creatures: CreatureRules;
  /** The next few shows. */
  readonly programme?: readonly ProgrammeEntry[];
}

export type Result<Data = unknown> =
  { ok: true; data: Data; budget?: Budget } | { ok: false; error: Refusal; budget?: Budget };

export interface Clock {
  readonly paused: boolean;
  readonly resting: boolean;
  readonly speed: number;
}

export interface LeadEnd {
  readonly id: number;
  readonly reason: "lapsed" | "died" | "forbidden";
}

/** Holds only what has changed since the last `welcome` or `change`. */
export interface Change {
  readonly type: "change";
  readonly role?: Role;
  readonly budget?: Budget | null;
  readonly public_url?: string;
  readonly creatures?: CreatureRules;
  readonly settings?: readonly object[];
  readonly programme?: readonly ProgrammeEntry[];
  readonly renamed?: object;
  readonly lead_ended?: LeadEnd;
}

export type Message =
  | Welcome
  | Change
  | { type: "frame" }
  | ({ type: "clock" } & Clock)
  | ({ type: "result"; id: number } & Result)
  | { type: "error"; error: Refusal };

export interface View extends Rect {
  readonly pixels: number;
  readonly budget?: number;
  readonly debug: boolean;
}
