// The WebSocket: it greets, acknowledges frames, matches results to commands, and comes back by itself.
import { decode, encode } from "@msgpack/msgpack";
import type { Rect } from "../maths.ts";
import type { Decoder } from "../stream/scene.ts";
import { OFFLINE, type Refusal } from "./failure.ts";

interface Budget {
  readonly left: number;
  readonly size: number;
  /** A second. */
  readonly refill: number;
}

export interface Welcome {
  readonly type: "welcome";
  readonly role: "viewer" | "visitor" | "operator";
  readonly world: { readonly width: number; readonly height: number };
  readonly viewer_version: string;
  readonly public_url?: string;
  readonly budget?: Budget;
}

export type Result<Data = unknown> =
  { ok: true; data: Data; budget?: Budget } | { ok: false; error: Refusal; budget?: Budget };

interface Clock {
  readonly paused: boolean;
  readonly resting: boolean;
  readonly speed: number;
}

/** What the server may say has changed. */
export type Topic = "settings" | "species";

type Message =
  | Welcome
  | { type: "frame" }
  | ({ type: "clock" } & Clock)
  | ({ type: "result"; id: number } & Result)
  | { type: "error"; error: Refusal };

export interface View extends Rect {
  readonly pixels: number;
  readonly budget?: number;
  readonly debug: boolean;
}

const NOT_SENT: Result<never> = { ok: false, error: OFFLINE };
const TOKEN_KEY = "shoal.token";
const LONGEST_WAIT = 4000;
/** A link that has been silent this many milliseconds is asked a question, and after twice as long given up. */
const SILENCE = 8000;

export class Connection {
  /** The latest, which outlasts the connection that brought it. */
  welcome?: Welcome;
  online = false;
  clock: Clock = { paused: false, resting: false, speed: 1 };
  bytesReceived = 0;
  tokenRefused = false;

  private socket?: WebSocket;
  private retry?: number;
  private failures = 0;
  private heardAt = 0;
  private lastView = "";
  private nextId = 1;
  private welcomes = 0;
  private readonly changes: Record<Topic, number> = { settings: 0, species: 0 };
  private budget?: Budget & { at: number };
  private readonly waiting = new Map<number, (result: Result) => void>();

  constructor(private readonly decoder: Decoder) {
    // A hidden tab draws nothing, so it should cost the server nothing.
    document.addEventListener("visibilitychange", () => this.restart(0));
    setInterval(() => this.checkPulse(), SILENCE / 2);
    this.restart(0);
  }

  /** The share of a visitor's budget that is left; undefined for other roles. */
  get budgetShare(): number | undefined {
    if (!this.budget) return undefined;
    const { left, size, refill, at } = this.budget;
    return Math.min(1, (left + (refill * (performance.now() - at)) / 1000) / size);
  }

  /** Grows whenever what was read about these topics may be out of date: on a change, and on every reconnection. */
  revision(...topics: readonly Topic[]): number {
    return topics.reduce((sum, topic) => sum + this.changes[topic], this.welcomes);
  }

  /** An empty token signs out. It is kept for this tab only. */
  signIn(token: string): void {
    sessionStorage.setItem(TOKEN_KEY, token);
    this.tokenRefused = false;
    this.greet();
  }

  watch(view: View): void {
    const text = JSON.stringify(view);
    if (!this.online || text === this.lastView) return;
    this.lastView = text;
    this.send({ type: "view", ...view });
  }

  command<Data = unknown>(name: string, args: object = {}): Promise<Result<Data>> {
    if (!this.online) return Promise.resolve(NOT_SENT);
    const id = this.nextId++;
    this.send({ type: "command", id, name, args });
    return new Promise((resolve) => this.waiting.set(id, resolve as (result: Result) => void));
  }

  private greet(): void {
    this.send({ type: "hello", token: sessionStorage.getItem(TOKEN_KEY) || undefined });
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
    this.online = false;
    for (const resolve of this.waiting.values()) resolve(NOT_SENT);
    this.waiting.clear();
    clearTimeout(this.retry);
    if (!document.hidden) this.retry = setTimeout(() => this.open(), delay);
  }

  /** The waits are uneven, so that a crowd does not return all at once. */
  private retryLater(): void {
    this.restart(Math.min(LONGEST_WAIT, 400 * 2 ** this.failures++) * (0.5 + Math.random() / 2));
  }

  private open(): void {
    const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"), "shoal.v1");
    this.socket = socket;
    this.heardAt = performance.now();
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.decoder.reset();
      this.greet();
    };
    socket.onclose = () => this.retryLater();
    socket.onmessage = ({ data, timeStamp }: MessageEvent<ArrayBuffer>) => {
      this.heardAt = performance.now();
      this.bytesReceived += data.byteLength;
      try {
        this.receive(decode(data) as Message, timeStamp);
      } catch (error) {
        console.error("Reconnecting after an unreadable message:", error);
        this.retryLater();
      }
    };
  }

  private checkPulse(): void {
    const silent = performance.now() - this.heardAt;
    if (this.socket && silent > SILENCE * 2) this.retryLater();
    else if (silent > SILENCE) void this.command("status");
  }

  private receive(message: Message, now: number): void {
    switch (message.type) {
      case "frame":
        this.decoder.apply(message, now);
        this.failures = 0;
        return this.send({ type: "ack", seq: this.decoder.scene.seq });
      case "welcome":
        return this.arrive(message);
      case "clock":
        this.clock = message;
        return;
      case "result":
        if (message.budget) this.budget = { ...message.budget, at: now };
        this.waiting.get(message.id)?.(message);
        this.waiting.delete(message.id);
        return;
      case "error":
        if (message.error.code !== "unauthorized") return console.warn(message.error.message);
        sessionStorage.removeItem(TOKEN_KEY);
        this.tokenRefused = true;
    }
  }

  private arrive(welcome: Welcome): void {
    if (this.welcome && this.welcome.viewer_version !== welcome.viewer_version) return location.reload();
    this.welcome = welcome;
    this.budget = welcome.budget && { ...welcome.budget, at: performance.now() };
    this.welcomes++;
    this.online = true;
    this.lastView = "";
  }
}
