// Carries out uses, as plain data, on the programs in SHOAL_BIN, and gives the facts of each answer.
// A stage begins as a frozen world, paused, so that its answers hold the same kinds of thing each time.
import { decodeMulti } from "@msgpack/msgpack";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FIXTURES, dataFolderFrom } from "../fixtures/frozen_worlds.mjs";
import { DEADLINE_MS, launch, program, run, startServer, temporaryFolder, until } from "../system/harness.mjs";
import { startGateway, startNats } from "../system/nats.mjs";
import { keysOf } from "./facts.mjs";
import { columnsOf, factsOf } from "./readers.mjs";

const BACKUP = join(FIXTURES, "format-1.shoal");

const headOf = ({ status, headers }) => ({ status, "content type": headers.get("content-type")?.split(";")[0] });

// A reason that merely repeats the code may become a more telling one.
const refusalOf = ({ error }) => ({ code: error?.code, reason: error?.reason === error?.code ? undefined : error.reason });

class Stage {
  /** What each $NAME in a use stands for. */
  #variables = { BACKUP, SCRATCH: temporaryFolder() };
  #sockets = {};

  async start(t, door, world) {
    const data = await dataFolderFrom(world ? join(FIXTURES, world) : BACKUP);
    const nats = await startNats(t);
    const generous = { "visitors.budget": 1e6, "visitors.total_budget": 1e6, "visitors.hunter_share": 1 };
    this.server = await startServer(t, { data, fish: 500, settings: { "clock.paused": "on", "nats.url": nats.url, ...generous } });
    this.gateway = await startGateway(t, this.server, { "nats.url": nats.url });
    this.door = this[door];
    Object.assign(this.#variables, { DATA: data, URL: this.server.url, TOKEN: this.server.token, NATS: nats.url });
    return this;
  }

  /** The facts of a use. `printed` is the answer itself, for a failure's message. */
  async perform(use) {
    const filled = JSON.parse(JSON.stringify(use), (_, value) => (typeof value === "string" ? this.#fill(value) : value));
    if (filled.write) writeFileSync(filled.write.path, filled.write.text);
    const facts = await this[Object.keys(use)[0]](filled);
    if (use.keep) this.#variables[use.keep] = JSON.parse(facts.printed).data?.[use.from ?? "id"];
    if (use.keepPrinted) this.#variables[use.keepPrinted] = facts.printed.trimEnd();
    return facts;
  }

  #fill(text) {
    if (/^\$[A-Z]+$/.test(text)) return this.#variables[text.slice(1)];
    return text.replace(/\$([A-Z]+)/g, (_, name) => this.#variables[name]);
  }

  async #runProgram(name, args, { env, read, file }) {
    const { status, stdout, stderr } = await run(name, args, { env });
    const facts = factsOf({ status }, read, file && status === 0 ? readFileSync(file, "utf8") : stdout);
    return status === 0 ? facts : { ...facts, printed: stderr };
  }

  // A use's first key names one of the methods below.

  /** As the first use, it names the stage's world in tests/fixtures. Without it, that is BACKUP. */
  async world() {
    const { tick } = await this.server.get("/api/status");
    return { exact: { tick } };
  }

  shoald(use) {
    return this.#runProgram("shoald", use.shoald, use);
  }

  shoal(use) {
    return this.#runProgram("shoal", use.shoal, { env: { SHOAL_URL: this.server.url, SHOAL_DATA: this.server.data }, ...use });
  }

  /** Runs shoald until it listens, and stops it. */
  async serve({ serve, env, signal }) {
    const running = launch("shoald", serve, { env });
    const listens = () => /^listening on http:\/\/127\.0\.0\.1:\d+\n/.test(running.stdout);
    await until("shoald to listen or end", () => listens() || running.child.exitCode !== null);
    running.child.kill(signal);
    const { status, stderr } = await running.ended;
    return factsOf({ listened: listens(), status }, null, stderr);
  }

  /** Runs a `shoal` command that never ends, until it has printed a line. */
  async follow({ follow }) {
    const running = launch("shoal", follow, { env: { SHOAL_URL: this.server.url } });
    await until("shoal to print a line or end", () => running.stdout.includes("\n") || running.child.exitCode !== null);
    running.child.kill("SIGKILL");
    const { stdout } = await running.ended;
    return factsOf({}, "lines", stdout.split("\n")[0]);
  }

  /** Runs `shoal watch` on a pseudo-terminal until the server sees it, and presses q. */
  async watch({ watch }) {
    const viewers = async () => (await this.server.get("/api/status")).viewers;
    const before = await viewers();
    const line = `'${program("shoal")}' watch ${watch.join(" ")}`;
    const env = { SHOAL_URL: this.server.url, TERM: "xterm" };
    const running = launch("/usr/bin/script", ["--quiet", "--return", "--command", line, "/dev/null"], { env, stdio: "pipe" });
    await until("shoal watch to connect or end", async () => running.child.exitCode !== null || (await viewers()) > before);
    running.child.stdin.on("error", () => {}).write("q"); // if it has ended, its status says why
    const { status, stdout } = await running.ended;
    await until("shoal watch to leave", async () => (await viewers()) <= before);
    return factsOf({ status }, null, stdout.slice(-500));
  }

  async get({ get, token, read, at = "server" }) {
    const { status, headers, text } = await this[at].request(get, { token });
    return factsOf(headOf({ status, headers }), read, text);
  }

  /** Reads server-sent events up to the first that has data. */
  async stream({ stream, lastEventId, at = "server" }) {
    const headers = { Accept: "text/event-stream", ...(lastEventId && { "Last-Event-ID": lastEventId }) };
    const response = await fetch(this[at].url + stream, { headers, signal: AbortSignal.timeout(DEADLINE_MS) });
    let text = "";
    for await (const piece of response.body.pipeThrough(new TextDecoderStream())) {
      const message = (text += piece).split("\n\n").slice(0, -1).find((each) => /^data:/m.test(each));
      const field = (name) => new RegExp(`^${name}: ?(.*)$`, "m").exec(message)?.[1];
      if (message) return factsOf({ ...headOf(response), id: field("id"), event: field("event") ?? "message" }, "json", field("data"));
    }
    return factsOf(headOf(response), null, text);
  }

  /** The keys of a clip's heading and of its views. */
  async recording({ recording, at = "server" }) {
    const response = await fetch(this[at].url + recording, { signal: AbortSignal.timeout(DEADLINE_MS) });
    const messages = response.ok ? [...decodeMulti(await response.arrayBuffer())] : [];
    const [clip, view] = ["clip", "view"].map((type) => messages.find((message) => message.type === type));
    return { exact: { ...headOf(response), stream: clip?.stream }, keys: keysOf({ clip, view }) };
  }

  async post({ post, token, padding = 0 }) {
    const { status, text, json } = await this.door.request("/api/commands", { method: "POST", body: JSON.stringify(post) + " ".repeat(padding), token });
    return factsOf({ status, type: json.type, ok: json.ok, ...refusalOf(json) }, "json", text);
  }

  /** Sends a message on a named WebSocket, which is opened at its first use, and reads the next of type `answer`.
   *  With `having`, it reads that key alone, of the next such message that has it. */
  async send({ send, socket, answer, having }) {
    const client = (this.#sockets[socket] ??= await this.door.connect({ hello: false }));
    if (send) client.send(send);
    const whole = await client.next(answer, (each) => !having || having in each);
    const message = having ? { [having]: whole[having] } : whole;
    return factsOf({ role: message.role, ok: message.ok, ...refusalOf(message) }, "json", JSON.stringify(message));
  }

  /** The keys of the frames of a view, until each of `awaited` has come. Which others come by then is chance. */
  async view({ view, awaited }) {
    const client = await this.door.connect();
    const frames = [];
    client.on("frame", (frame) => frames.push(frame)).send({ type: "view", ...view });
    await until(`frames with ${awaited}`, () => awaited.every((path) => keysOf(...frames)[path]));
    const topKey = (path) => /^\$\.(\w+)/.exec(path)?.[1];
    const sure = [undefined, "type", "seq", "tick", ...awaited.map(topKey)];
    const keys = Object.entries(keysOf(...frames)).filter(([path]) => sure.includes(topKey(path)) && !path.startsWith("$.debug.routes[]"));
    return { keys: Object.fromEntries(keys) };
  }

  /** The columns of a query in their order, and the types that its rows hold. */
  sql({ sql }) {
    const query = (mode) => execFileSync("sqlite3", ["-readonly", ...mode, join(this.server.data, "shoal.db"), sql], { encoding: "utf8", maxBuffer: 1 << 26 });
    return { exact: columnsOf(query(["-csv", "-header"])), keys: keysOf(JSON.parse(query(["-json"]))) };
  }
}

/** The facts of each use, in order, on a new stage. `door` is where commands and messages go: "server" or "gateway". */
export async function performAll(t, uses, door = "server") {
  const stage = await new Stage().start(t, door, uses[0].world);
  const answers = [];
  for (const use of uses) answers.push(await stage.perform(use));
  return answers;
}
