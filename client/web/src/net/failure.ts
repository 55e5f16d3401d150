/** An `error` of the protocol. The page makes a few of its own, such as `OFFLINE`. */
export interface Refusal {
  readonly code: string;
  /** More exact than the code. */
  readonly reason?: string;
  readonly details?: Readonly<Record<string, unknown>>;
  /** In English. */
  readonly message: string;
  /** Seconds. */
  readonly retry_after?: number;
}

export const OFFLINE: Refusal = { code: "offline", message: "" };

/** Thrown where the server refuses a question, or cannot be reached. */
export class Failure extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }

  get code(): string {
    return this.refusal.code;
  }
}
