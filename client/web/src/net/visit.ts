// Tells the server when a visit begins and ends, for its anonymous counts.
import type { Options } from "../options.ts";
import { Remembered } from "../storage.ts";

export interface VisitNews {
  readonly state: "begin" | "continue" | "end";
  readonly idle?: number;
}

/** Whoever comes back to a tab, or reloads it, within this long is on the same visit. */
const SAME_VISIT_MS = 10 * 60000;
/** The server counts no visit shorter than this, so one that is cut off sooner must begin again. */
const COUNTED_AFTER_MS = 2000;

export class Visit {
  /** Whether anybody is there. Nobody ever is at a wall, and at a kiosk only from a touch until it goes idle. */
  private attended: boolean;
  private hasToken = false;
  private connected = false;
  /** When the server will have counted the visit that this connection has under way, if it has one. */
  private countedAt?: number;
  /** When a counted visit was last under way. A kiosk keeps nothing across a reload. */
  private readonly lastSeen: { value?: string };

  constructor(
    { kiosk, wall }: Options,
    private readonly tell: (news: VisitNews) => void,
  ) {
    this.attended = !kiosk && !wall;
    this.lastSeen = this.attended ? new Remembered("sessionStorage", "shoal.visit") : {};
    addEventListener("pagehide", () => this.noteSeen());
  }

  /** Call it straight after each `hello`. Staff are not visitors, and do not become one by signing out. */
  greet(hasToken: boolean): void {
    if (this.connected && hasToken === this.hasToken) return;
    if (this.hasToken && this.attended) this.lastSeen.value = String(Date.now());
    this.connected = true;
    this.hasToken = hasToken;
    this.report();
  }

  disconnect(): void {
    this.noteSeen();
    this.connected = false;
    this.countedAt = undefined;
  }

  arrive(): void {
    if (this.attended) return;
    this.attended = true;
    this.report();
  }

  leave(idleSeconds: number): void {
    if (!this.attended) return;
    this.attended = false;
    this.report(idleSeconds);
    this.lastSeen.value = undefined;
  }

  private noteSeen(): void {
    if (Date.now() >= (this.countedAt ?? Infinity)) this.lastSeen.value = String(Date.now());
  }

  private report(idle?: number): void {
    if (!this.connected) return;
    this.noteSeen();
    this.countedAt = undefined;
    if (!this.attended || this.hasToken) return this.tell({ state: "end", idle });
    const continues = Date.now() - Number(this.lastSeen.value) < SAME_VISIT_MS;
    this.countedAt = Date.now() + (continues ? 0 : COUNTED_AFTER_MS);
    this.tell({ state: continues ? "continue" : "begin" });
  }
}
