// The WebSocket: it greets, acknowledges frames, matches results to commands, and comes back by itself.
import { decode, encode } from "@msgpack/msgpack";
import type { Options } from "../options.ts";
import { Shows } from "../programme/shows.ts";
import { Remembered } from "../storage.ts";
import type { Decoder } from "../stream/scene.ts";
import { Failure, OFFLINE, type Refusal } from "./failure.ts";
import { needsToken, type Budget, type Change, type Clock, type LeadEnd, type Message, type Result, type View, type Welcome } from "./messages.ts";
import { Visit } from "./visit.ts";

/** What the server may say has changed. */
export type Topic = "settings" | "species" | "programme";

const NOT_SENT: Result<never> = { ok: false, error: OFFLINE };
const REVOKED: Refusal = { code: "unauthorized", reason: "revoked", message: "" };
const LONGEST_WAIT_MS = 4000;

// Silence is counted in checks rather than by the clock, so that a page that has itself stalled does not blame the
// server. Even a paused world sends a frame each second.
const SILENCE_CHECK_MS = 500;
const CHECKS_BEFORE = { asking: 4, stalled: 6, givingUp: 32 };

export class Connection {
  /** The latest, with every change since. It outlasts the connection that brought it. */
  welcome?: Welcome;
  online = false;
  /** Counts the sockets opened. What belongs to one, such as a lead, is gone with the next. */
  session = 0;
  clock: Clock = { paused: false, resting: false, speed: 1 };
  /** Why the last greeting no longer holds: a wrong token, a revoked one, or a full server. */
  refusal?: Refusal;
  leadEnd?: LeadEnd;
  bytesReceived = 0;
  readonly shows = new Shows();
  readonly visit: Visit;

  private readonly token = new Remembered("sessionStorage", "shoal.token");
  private socket?: WebSocket;
  private retry?: number;
  private failures = 0;
  private silentChecks = 0;
  private lastView = "";
  private nextId = 1;
  private welcomes = 0;
  private readonly changes: Record<Topic, number> = { settings: 0, species: 0, programme: 0 };
  private budget?: Budget & { at: number };
  private readonly waiting = new Map<number, (result: Result) => void>();

  constructor(
    private readonly decoder: Decoder,
    options: Options,
  ) {
    // It does not wait for the welcome, so that a wall is never taken for a visitor.
    this.visit = new Visit(options, (args) => this.send({ type: "command", id: this.nextId++, name: "visit", args }));
    // A hidden tab draws nothing, so it should cost the server nothing.
    document.addEventListener("visibilitychange", () => this.restart(0));
    setInterval(() => this.checkSilence(), SILENCE_CHECK_MS);
    this.restart(0);
  }

  /** Connected to a server that has stopped answering. */
  get stalled(): boolean {
    return this.silentChecks >= CHECKS_BEFORE.stalled;
  }

  /** The share of a visitor's budget that is left; undefined for other roles. */
  get budgetShare(): number | undefined {
    if (!this.budget) return undefined;
    const { left, size, refill, at } = this.budget;
    return size > 0 ? Math.min(1, (left + (refill * (performance.now() - at)) / 1000) / size) : 0;
  }

  /** Grows whenever what was read about these topics may be out of date: on a change, and on every reconnection. */
  revision(...topics: readonly Topic[]): number {
    return topics.reduce((sum, topic) => sum + this.changes[topic], this.welcomes);
  }

  /** The token is kept for this tab only. */
  signIn(token: string): void {
    this.token.value = token;
    this.refusal = undefined;
    this.greet();
  }

  signOut(): void {
    this.refusal = undefined;
    if (this.token.value) this.signIn("");
  }

  watch(view: View): void {
    const text = JSON.stringify(view);
    if (!this.online || text === this.lastView) return;
    this.lastView = text;
    this.send({ type: "view", ...view });
  }

  command<Data = unknown>(name: string, args: object = {}, key?: string): Promise<Result<Data>> {
    if (!this.online) return Promise.resolve(NOT_SENT);
    const id = this.nextId++;
    this.send({ type: "command", id, name, args, key });
    return new Promise((resolve) => this.waiting.set(id, resolve as (result: Result) => void));
  }

  /** A command as a question: it gives the data, or throws a `Failure`. */
  async request<Data>(name: string, args: object): Promise<Data> {
    const result = await this.command<Data>(name, args);
    if (!result.ok) throw new Failure(result.error);
    return result.data;
  }

  private greet(): void {
    this.send({ type: "hello", token: this.token.value });
    if (this.socket?.readyState === WebSocket.OPEN) this.visit.greet(!!this.token.value);
  }

  private dropToken(why: Refusal): void {
    this.token.value = undefined;
    this.refusal = why;
    this.visit.greet(false);
  }

  private send(message: object): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(encode(message, { ignoreUndefined: true }));
  }

  private restart(delay: number): void {
    if (this.socket) {
      this.socket.onclose = this.socket.onmessage = this.socket.onopen = null;
      this.socket.close();
      this.socket = undefined;
    }
    this.visit.disconnect();
    this.online = false;
    this.silentChecks = 0;
    for (const resolve of this.waiting.values()) resolve(NOT_SENT);
    this.waiting.clear();
    clearTimeout(this.retry);
    if (!document.hidden) this.retry = setTimeout(() => this.open(), delay);
  }

  /** The waits are uneven, so that a crowd does not return all at once. */
  private retryLater(): void {
    this.restart(Math.min(LONGEST_WAIT_MS, 400 * 2 ** this.failures++) * (0.5 + Math.random() / 2));
  }

  private open(): void {
    const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"), "shoal.v1");
    this.socket = socket;
    this.session++;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.decoder.reset();
      this.greet();
    };
    socket.onclose = () => this.retryLater();
    socket.onmessage = ({ data, timeStamp }: MessageEvent<ArrayBuffer>) => {
      this.silentChecks = 0;
      this.bytesReceived += data.byteLength;
      try {
        this.receive(decode(data) as Message, timeStamp);
      } catch (error) {
        console.error("Reconnecting after an unreadable message:", error);
        this.retryLater();
      }
    };
  }

  private checkSilence(): void {
    if (!this.socket) return;
    this.silentChecks++;
    if (this.silentChecks === CHECKS_BEFORE.asking) void this.command("status");
    if (this.silentChecks === CHECKS_BEFORE.givingUp) this.retryLater();
  }

  private receive(message: Message, now: number): void {
    switch (message.type) {
      case "frame":
        this.decoder.apply(message, now);
        this.failures = 0;
        return this.send({ type: "ack", seq: this.decoder.scene.seq });
      case "welcome":
        return this.takeWelcome(message, now);
      case "change":
        return this.takeChange(message, now);
      case "clock":
        this.clock = message;
        return;
      case "result":
        if (message.budget) this.budget = { ...message.budget, at: now };
        this.waiting.get(message.id)?.(message);
        this.waiting.delete(message.id);
        return;
      case "error":
        return this.takeError(message.error);
    }
  }

  private takeWelcome(welcome: Welcome, now: number): void {
    if (this.welcome && this.welcome.viewer_version !== welcome.viewer_version) return location.reload();
    this.welcome = welcome;
    this.budget = welcome.budget && { ...welcome.budget, at: now };
    if (this.refusal?.reason === "server_full") this.refusal = undefined;
    this.shows.take(welcome.programme ?? [], now);
    this.welcomes++;
    this.online = true;
    this.lastView = "";
  }

  private takeChange(change: Change, now: number): void {
    if (!this.welcome) return;
    const { role = this.welcome.role, public_url = this.welcome.public_url, creatures = this.welcome.creatures, budget } = change;
    if (needsToken(this.welcome.role) && !needsToken(role) && this.token.value) this.dropToken(REVOKED);
    this.welcome = { ...this.welcome, role, public_url, creatures };
    if (budget !== undefined) this.budget = budget ? { ...budget, at: now } : undefined;
    if (change.settings) this.changes.settings++;
    if (change.renamed) this.changes.species++;
    if (change.programme) {
      this.changes.programme++;
      this.shows.take(change.programme, now);
    }
    this.leadEnd = change.lead_ended ?? this.leadEnd;
  }

  private takeError(error: Refusal): void {
    if (error.code === "unauthorized") this.dropToken(error);
    else if (error.reason === "server_full") this.refusal = error;
    else console.warn(error.message);
  }
}
