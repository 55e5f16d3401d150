// Real programs for system and browser tests: shoald on a free loopback port, in a folder that is removed afterwards.
// Each `t` is a node:test context, or anything else with an after(callback).
import assert from "node:assert/strict";
import { decode, encode } from "@msgpack/msgpack";
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import WebSocket from "ws";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = (name) => resolve(process.env.SHOAL_BIN ?? join(root, "build/bin"), name);
export const isSanitized = () => /__[at]san_init/.test(readFileSync(program("shoald"), "latin1"));

export const DEADLINE_MS = 60_000;
const children = new Set();
const folders = [];

// Folders go last of all, since a server may write to its own until the end.
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

export function temporaryFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "shoal-test-")));
  return folders.at(-1);
}

const endings = new WeakMap();

/** Like t.after, but one that throws skips no other, which would leave a program running and the test file hanging. */
export function atEnd(t, action) {
  if (endings.has(t)) return void endings.get(t).push(action);
  endings.set(t, [action]);
  t.after(async () => {
    const errors = [];
    for (const each of endings.get(t)) await (async () => each())().catch((error) => errors.push(error));
    // A test that has failed already reports only its own error, and this may be the cause.
    for (const error of errors) console.error(error.message);
    if (errors.length > 0) throw errors[0];
  });
}

/** Polls until `probe` gives something truthy, and returns that. */
export async function until(what, probe, deadlineMs = DEADLINE_MS) {
  for (const end = Date.now() + deadlineMs; Date.now() < end; await sleep(40)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`timed out waiting for ${what}`);
}

/** Stops a process until SIGCONT. Its other threads run on for a while after the signal, so this waits for them all. */
export async function freeze(pid) {
  process.kill(pid, "SIGSTOP");
  const isStopped = (thread) => /^State:\s+T/m.test(readFileSync(`/proc/${pid}/task/${thread}/status`, "utf8"));
  await until(`process ${pid} to stop`, () => readdirSync(`/proc/${pid}/task`).every(isStopped));
}

/** The environment for a program: never the developer's own world, token or settings. */
export function environment(extra = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("SHOAL_"));
  return { ...Object.fromEntries(inherited), SHOAL_DATA: "/nonexistent/shoal", ...extra };
}

/** Starts a program. Its `stdout` and `stderr` grow, and `ended` gives them with `status` and `signal`. */
export function launch(name, args, { env, ...options } = {}) {
  const child = spawn(program(name), args.map(String), { env: environment(env), stdio: ["ignore", "pipe", "pipe"], ...options });
  const running = { child, stdout: "", stderr: "" };
  children.add(child);
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (running[name] += text));
  running.ended = once(child, "close").then(([status, signal]) => {
    children.delete(child);
    return { status, signal, stdout: running.stdout, stderr: running.stderr };
  });
  return running;
}

/** Runs `shoald` or `shoal` to its end: { status, stdout, stderr }. */
export const run = (name, args, options) => launch(name, args, { timeout: 4 * DEADLINE_MS, killSignal: "SIGKILL", ...options }).ended;

/** What a program printed, which must end with status 0. */
export async function succeed(ending) {
  const { status, stdout, stderr } = await ending;
  assert.equal(status, 0, stderr);
  return stdout;
}

/** The report of `shoald simulate --json ARGS`. */
export async function simulate(...args) {
  const { status, stdout, stderr } = await run("shoald", ["simulate", "--json", "--threads", 1, ...args]);
  if (status !== 0) throw new Error(`shoald simulate failed: ${stderr}`);
  return JSON.parse(stdout);
}

/** A WebSocket client, written with other libraries than the server's. It emits each message but errors under its type. */
class Client extends EventEmitter {
  #unread = [];
  #lastId = 0;
  frames = 0;
  acks = true;

  constructor(socket) {
    super();
    this.socket = socket;
    this.closed = new Promise((done) => socket.on("close", (code, reason) => done({ code, reason: String(reason) })));
    socket.on("error", () => {}); // a close follows
    socket.on("message", (bytes) => {
      const message = decode(bytes);
      if (message.type === "frame") {
        this.frames++;
        if (this.acks) this.send({ type: "ack", seq: message.seq });
      } else {
        this.#unread.push(message);
      }
      if (message.type !== "error") this.emit(message.type, message, bytes);
      this.emit("news");
    });
    socket.on("close", () => this.emit("news"));
    this.setMaxListeners(0);
  }

  send(message) {
    this.socket.send(encode(message));
  }

  /** Takes the oldest unread message of a type that passes `wanted`. Frames are not kept: use on("frame"). */
  async next(type, wanted = () => true) {
    for (const signal = AbortSignal.timeout(DEADLINE_MS); ; await once(this, "news", { signal })) {
      const index = this.#unread.findIndex((message) => message.type === type && wanted(message));
      if (index >= 0) return this.#unread.splice(index, 1)[0];
      if (this.socket.readyState === WebSocket.CLOSED) throw new Error(`the connection closed before a ${type}`);
    }
  }

  command(name, args = {}, extra = {}) {
    const id = ++this.#lastId;
    this.send({ type: "command", id, name, args, ...extra });
    return this.next("result", (result) => result.id === id);
  }

  view(view = {}) {
    this.send({ type: "view", x: 0, y: 0, width: 1280, height: 720, pixels: 1280, ...view });
  }
}

class Server {
  #process;

  constructor({ data = temporaryFolder(), fish = 2000, settings = {}, args = [], gatewayFor, ...options }) {
    this.data = gatewayFor?.data ?? data;
    this.options = options;
    const assignments = Object.entries(settings).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
    this.args = [...(gatewayFor ? ["gateway"] : ["--data", data, "--fish", fish, "--threads", 1]), ...assignments, ...args];
  }

  get pid() {
    return this.#process.child.pid;
  }

  get log() {
    return this.#process.stderr;
  }

  /** Starts it, or starts it again on the same folder and port. */
  async start() {
    const running = (this.#process = launch("shoald", ["--listen", `127.0.0.1:${this.port ?? 0}`, ...this.args], this.options));
    this.url = await until("shoald to listen", () => {
      if (!children.has(running.child)) throw new Error(`shoald did not start: ${running.stderr}`);
      return /^listening on (\S+)\n/.exec(running.stdout)?.[1];
    });
    this.port = Number(new URL(this.url).port);
    this.token = readFileSync(join(this.data, "operator.token"), "utf8").trim();
    return this;
  }

  /** Gives { status, signal, stdout, stderr }. Any end but the one asked for is an error, a sanitizer's included. */
  async stop(signal = "SIGTERM", expectedStatus = 0) {
    const running = this.#process;
    if (running.stopped) return running.ended;
    running.stopped = true;
    running.child.kill(signal);
    const overdue = setTimeout(() => running.child.kill("SIGKILL"), DEADLINE_MS);
    const end = await running.ended;
    clearTimeout(overdue);
    if (signal === "SIGKILL" ? end.signal === signal : end.status === expectedStatus) return end;
    throw new Error(`shoald ended with ${end.signal ?? `status ${end.status}`}:\n${end.stderr}`);
  }

  /** Gives { status, headers, text, json }. Sends no token unless it is given one. */
  async request(path, { token, headers, ...init } = {}) {
    const authorization = token ? { Authorization: `Bearer ${token}` } : {};
    const response = await fetch(this.url + path, { ...init, headers: { ...authorization, ...headers }, signal: AbortSignal.timeout(DEADLINE_MS) });
    const text = await response.text();
    const isJson = text && response.headers.get("content-type").startsWith("application/json");
    return { status: response.status, headers: response.headers, text, json: isJson ? JSON.parse(text) : undefined };
  }

  /** Sends raw bytes, and gives all that comes back before the server closes. With `end`, it then stops sending. */
  async exchange(bytes, { end = false } = {}) {
    const socket = connect(this.port, "127.0.0.1").on("error", () => {});
    let answer = "";
    socket.setEncoding("utf8").on("data", (text) => (answer += text))[end ? "end" : "write"](bytes);
    await new Promise((done) => socket.on("close", done));
    return answer;
  }

  /** The JSON at a path, read as the operator. */
  async get(path) {
    const { status, json, text } = await this.request(path, { token: this.token });
    if (status !== 200) throw new Error(`${path} gave ${status}: ${text}`);
    return json;
  }

  /** The value of a metric without labels. */
  async metric(name) {
    const { text } = await this.request("/metrics", { token: this.token });
    return Number(new RegExp(`^${name} (.*)$`, "m").exec(text)[1]);
  }

  /** The result of a command over HTTP, with its `status`. As the operator, unless `token` is null. */
  async command(name, args = {}, { token = this.token, key, headers } = {}) {
    const body = JSON.stringify({ name, args, key });
    const { status, json } = await this.request("/api/commands", { method: "POST", body, token, headers });
    return { status, ...json };
  }

  /** Waits until the world has gone on for some ticks, and gives the status then. */
  async ticks(count) {
    const { tick } = await this.get("/api/status");
    return until(`${count} ticks`, async () => {
      const status = await this.get("/api/status");
      return status.tick >= tick + count && status;
    });
  }

  /** Runs `shoal ARGS` against this server, as the operator. */
  shoal(...args) {
    return run("shoal", args, { env: { SHOAL_URL: this.url, SHOAL_DATA: this.data } });
  }

  /** A client that has said hello (unless `hello` is false) and holds its `welcome`. It acks every frame. */
  async connect({ token, hello = true, ...options } = {}) {
    const client = new Client(new WebSocket(`ws://127.0.0.1:${this.port}/ws`, "shoal.v1", options));
    await once(client.socket, "open");
    if (!hello) return client;
    client.send({ type: "hello", token });
    client.welcome = await client.next("welcome");
    return client;
  }
}

/** Options: data (a folder), fish (2,000), settings ({key: value}), args, env, gatewayFor (a server). It is stopped when the test ends. */
export async function startServer(t, options = {}) {
  const server = await new Server(options).start();
  atEnd(t, () => Object.assign(server, { retired: true }).stop());
  return server;
}
