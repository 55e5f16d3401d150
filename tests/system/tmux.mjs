// A real terminal for tests: bash in a tmux server of its own.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { atEnd, environment, program, temporaryFolder, until } from "./harness.mjs";

const execute = promisify(execFile);

class Terminal {
  #socket = join(temporaryFolder(), "tmux");

  constructor(env) {
    const PATH = `${dirname(program("shoal"))}:${process.env.PATH}`;
    this.env = environment({ PATH, LC_ALL: "C.UTF-8", COLORTERM: "truecolor", NO_COLOR: "", TMUX: "", PS1: "$ ", HISTFILE: "", ...env });
  }

  async tmux(...args) {
    const words = ["-u", "-S", this.#socket, "-f", "/dev/null", ...args.map(String)];
    return (await execute("tmux", words, { env: this.env, maxBuffer: 1 << 24 })).stdout;
  }

  /** What is on the screen; with `colours`, as escape codes too. */
  screen({ colours = false } = {}) {
    return this.tmux("capture-pane", "-p", ...(colours ? ["-e", "-N"] : []));
  }

  /** Waits until the screen matches a pattern, or passes a check, and gives the match. */
  async shows(wanted) {
    const probe = wanted instanceof RegExp ? (text) => wanted.exec(text) : wanted;
    try {
      return await until(String(wanted), async () => probe(await this.screen()));
    } catch (error) {
      throw new Error(`${error.message}; the screen was:\n${await this.screen()}`, { cause: error });
    }
  }

  /** Keys by tmux's names, such as "Enter" and "C-c". */
  press(...keys) {
    return this.tmux("send-keys", "--", ...keys);
  }

  type(text) {
    return this.tmux("send-keys", "-l", "--", text);
  }

  async enter(line) {
    await this.type(line);
    await this.press("Enter");
  }

  /** A report in xterm's first encoding. The button is 0 for left, 2 for right, 3 for a release, 32 for a drag, and 64 or 65 for the wheel. */
  mouse(button, column, row) {
    return this.tmux("send-keys", "-H", ...[27, 91, 77, 32 + button, 33 + column, 33 + row].map((byte) => byte.toString(16)));
  }

  resize(columns, rows) {
    return this.tmux("resize-window", "-x", columns, "-y", rows);
  }

  /** A tmux format, such as "#{alternate_on}". */
  async state(format) {
    return (await this.tmux("display-message", "-p", format)).trim();
  }

  /** The process that the shell is running. */
  async foregroundPid() {
    const shell = await this.state("#{pane_pid}");
    return Number(readFileSync(`/proc/${shell}/task/${shell}/children`, "utf8").trim());
  }
}

/** A shell in which `shoal` is the operator of `server`. */
export async function openTerminal(t, server, { columns = 80, rows = 24, env } = {}) {
  const terminal = new Terminal({ SHOAL_URL: server.url, SHOAL_DATA: server.data, ...env });
  await terminal.tmux("new-session", "-d", "-x", columns, "-y", rows, "env", "TERM=screen-256color", "bash", "--norc", "--noprofile");
  atEnd(t, () => terminal.tmux("kill-server"));
  await terminal.shows(/^\$/);
  return terminal;
}

/** The same, once `shoal watch ARGS` shows the sea. */
export async function openWatch(t, server, { args = "", ...options } = {}) {
  const terminal = await openTerminal(t, server, options);
  await terminal.enter(`shoal watch ${args}; echo "ended with $?"`);
  await terminal.shows(/ in view/);
  return terminal;
}
