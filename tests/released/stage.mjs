// Carries out uses, as plain data, on the programs in SHOAL_BIN, and gives the facts of each answer.
// Every stage begins as the same released world, paused, so that its answers hold the same kinds of thing each time.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch, program, root, run, startServer, temporaryFolder, until } from "../system/harness.mjs";
import { startGateway, startNats } from "../system/nats.mjs";
import { keysOf } from "./facts.mjs";

const BACKUP = join(root, "tests/fixtures/format-1.shoal");
const lines = (text) => text.split("\n").filter(Boolean);

/** Each column with its place, since a script may read a CSV by position. */
const columnsOf = (csv) => Object.fromEntries(csv.split(/\r?\n/)[0].split(",").map((name, place) => [`column ${place + 1}`, name]));

/** The values that a settings file sets, as `section.key=value`. */
function assignmentsOf(text) {
  let section;
  return lines(text).flatMap((line) => {
    section = /^\[(\w+)\]/.exec(line)?.[1] ?? section;
    const [, key, value] = /^(\w+) *= *"?(.*?)"?$/.exec(line) ?? [];
    return key ? [`${section}.${key}=${value}`] : [];
  });
}

/** Each metric with its type, and each series with its labels. The labels of shoal_build_info vary in value. */
function metricsOf(text) {
  const types = [...text.matchAll(/^# TYPE (.*)$/gm)].map((match) => match[1]);
  const series = lines(text).filter((line) => !line.startsWith("#")).map((line) => line.replace(/ \S+$/, ""));
  const labelled = series.flatMap((each) => {
    const labels = [...each.matchAll(/(\w+)="(.*?)"/g)];
    const name = each.split("{")[0];
    return [name, ...labels.map(([pair, label]) => `${name}{${name === "shoal_build_info" ? label : pair}}`)];
  });
  return [...new Set([...types, ...labelled])];
}

// The ways to read what a program printed or a route answered, chosen by a use's `read`.
const readers = {
  json: (text) => ({ keys: keysOf(JSON.parse(text)) }),
  csv: (text) => ({ exact: columnsOf(text) }),
  text: (text) => ({ exact: { text: text.trim() } }),
  ini: (text) => ({ names: assignmentsOf(text) }),
  metrics: (text) => ({ names: metricsOf(text) }),
  catalog: (text) => ({
    names: Object.entries(JSON.parse(text))
      .filter(([list, items]) => list !== "species" && Array.isArray(items))
      .flatMap(([list, items]) => items.map((item) => `${list}: ${item.name ?? item}`)),
  }),
  settings: (text) => ({
    settings: Object.fromEntries(
      JSON.parse(text).settings.map(({ key, type, default: initial, least, most, choices, live }) => [key, { type, default: initial, least, most, choices, live }]),
    ),
  }),
};

function factsOf(exact, read, text) {
  const facts = read && text ? readers[read](text) : {};
  return { ...facts, exact: { ...exact, ...facts.exact }, printed: text };
}

class Stage {
  /** What each $NAME in a use stands for. */
  #variables = { BACKUP, SCRATCH: temporaryFolder() };
  #sockets = {};

  /** `door` is where commands and messages go: "server" or "gateway". */
  async start(t, door) {
    const data = join(temporaryFolder(), "world");
    const restored = await run("shoald", ["restore", BACKUP, "--data", data]);
    assert.equal(restored.status, 0, restored.stderr);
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
    if (use.keep) this.#variables[use.keep] = JSON.parse(facts.printed).data?.id;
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
    return factsOf({ status }, null, stdout.slice(-500));
  }

  async get({ get, token, read, at = "server" }) {
    const { status, headers, text } = await this[at].request(get, { token });
    return factsOf({ status, "content type": headers.get("content-type")?.split(";")[0] }, read, text);
  }

  async post({ post, token, padding = 0 }) {
    const { status, text, json } = await this.door.request("/api/commands", { method: "POST", body: JSON.stringify(post) + " ".repeat(padding), token });
    return factsOf({ status, type: json.type, ok: json.ok, code: json.error?.code }, "json", text);
  }

  /** Sends a message on a named WebSocket, which is opened at its first use, and reads the next of type `answer`. */
  async send({ send, socket, answer }) {
    const client = (this.#sockets[socket] ??= await this.door.connect({ hello: false }));
    if (send) client.send(send);
    const message = await client.next(answer);
    return factsOf({ role: message.role, ok: message.ok, code: message.error?.code }, "json", JSON.stringify(message));
  }

  /** The keys of the frames of a view, until each of `awaited` has come. */
  async view({ view, awaited }) {
    const client = await this.door.connect();
    const frames = [];
    client.on("frame", (frame) => frames.push(frame)).send({ type: "view", ...view });
    await until(`frames with ${awaited}`, () => awaited.every((path) => keysOf(...frames)[path]));
    const keys = Object.entries(keysOf(...frames)).filter(([path]) => !path.startsWith("$.debug.routes[]") && !path.startsWith("$.drop"));
    return { keys: Object.fromEntries(keys) };
  }

  /** The columns of a query in their order, and the types that its rows hold. */
  sql({ sql }) {
    const query = (mode) => execFileSync("sqlite3", ["-readonly", ...mode, join(this.server.data, "shoal.db"), sql], { encoding: "utf8", maxBuffer: 1 << 26 });
    return { exact: columnsOf(query(["-csv", "-header"])), keys: keysOf(JSON.parse(query(["-json"]))) };
  }
}

export const startStage = (t, door = "server") => new Stage().start(t, door);
