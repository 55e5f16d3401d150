// Keeps the answer to a question up to date: it asks again after a failure, a reconnection or a change at the server.
import type { Connection, Topic } from "./connection.ts";
import { Failure, OFFLINE, type Refusal } from "./failure.ts";

export interface Question<Answer> {
  /** Throws a `Failure` when there is no answer. */
  load(signal: AbortSignal): Promise<Answer>;
  /** Gets only the newest answer, and none after `dispose`. */
  show(answer: Answer): void;
  /** Hears of each attempt that fails. Another follows in any case. */
  fail?(refusal: Refusal): void;
  /** The changes that outdate an answer. A reconnection always does. */
  readonly topics?: readonly Topic[];
  /** How soon an answer is outdated in any case. */
  readonly everyMs?: number | (() => number);
}

const PATIENCE_MS = 20000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15000;

export class Query<Answer> {
  /** Whether the newest question has been answered. */
  current = false;
  /** Why the last attempt failed, if it did. */
  refusal?: Refusal;

  private inFlight?: AbortController;
  private dueAt = 0;
  private revision = 0;
  private failures = 0;

  constructor(
    private readonly connection: Pick<Connection, "revision">,
    private readonly question: Question<Answer>,
  ) {}

  /** Starts whatever is due. */
  refresh(): void {
    const outdated = this.revision !== this.connection.revision(...(this.question.topics ?? []));
    if (!this.inFlight && (outdated || performance.now() >= this.dueAt)) void this.attempt();
  }

  /** The question has changed, so an answer on its way is dropped. */
  reload(afterMs = 0): void {
    this.dispose();
    this.current = false;
    this.refusal = undefined;
    this.failures = 0;
    this.dueAt = performance.now() + afterMs;
    this.refresh();
  }

  dispose(): void {
    this.inFlight?.abort();
    this.inFlight = undefined;
  }

  /** Called when an attempt has ended, either way. */
  protected settled(): void {}

  private async attempt(): Promise<void> {
    const { question } = this;
    const attempt = (this.inFlight = new AbortController());
    const overdue = setTimeout(() => attempt.abort(), PATIENCE_MS);
    this.revision = this.connection.revision(...(question.topics ?? []));
    try {
      const answer = await question.load(attempt.signal);
      if (this.inFlight === attempt) this.succeed(answer);
    } catch (error) {
      if (!(error instanceof Failure)) console.error(error);
      if (this.inFlight === attempt) this.fail(error instanceof Failure ? error.refusal : OFFLINE);
    } finally {
      clearTimeout(overdue);
    }
  }

  private succeed(answer: Answer): void {
    const { everyMs = Infinity } = this.question;
    this.inFlight = this.refusal = undefined;
    this.current = true;
    this.failures = 0;
    this.dueAt = performance.now() + (typeof everyMs === "number" ? everyMs : everyMs());
    this.question.show(answer);
    this.settled();
  }

  private fail(refusal: Refusal): void {
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++);
    this.inFlight = undefined;
    this.refusal = refusal;
    this.dueAt = performance.now() + Math.max(wait, (refusal.retry_after ?? 0) * 1000);
    this.question.fail?.(refusal);
    this.settled();
  }
}
