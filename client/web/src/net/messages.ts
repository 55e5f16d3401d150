// The WebSocket's messages, as far as the viewer reads and writes them. Frames are the decoder's.
import type { Rect } from "../maths.ts";
import type { Refusal } from "./failure.ts";

export type Role = "viewer" | "visitor" | "operator";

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

export interface Welcome {
  readonly type: "welcome";
  readonly role: Role;
  readonly world: { readonly width: number; readonly height: number };
  readonly viewer_version: string;
  readonly public_url?: string;
  readonly budget?: Budget;
  readonly creatures: CreatureRules;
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
