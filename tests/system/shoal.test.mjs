// The `shoal` commands, against a real server.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { environment, launch, program, root, run, startServer, temporaryFolder } from "./harness.mjs";

function assertRefused({ status, stdout, stderr }, expectedStatus, message) {
  assert.match(stderr, message);
  assert.deepEqual({ status, stdout }, { status: expectedStatus, stdout: "" });
}

/** A web server that is not Shoal. */
async function startImpostor(t, answer) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

test("every command has help and a man page", async () => {
  const overview = await run("shoal", ["--help"]);
  const names = [...overview.stdout.matchAll(/^ {2}([a-z]+)\b/gm)].map((match) => match[1]);
  const promised = "watch status feed predator event place remove preset set get pause resume speed backup name species show ancestor tree digest events export";
  assert.deepEqual(promised.split(" ").filter((name) => !names.includes(name)), []);
  for (const name of names) {
    assert.match((await run("shoal", [name, "--help"])).stdout, new RegExp(`Usage: shoal ${name}`));
    assert.match(readFileSync(program(`../man/man1/shoal-${name}.1`), "utf8"), /^\.SH SYNOPSIS$/m);
  }
  assert.match(readFileSync(program("../man/man1/shoald.1"), "utf8"), /^\.SH COMMANDS$[^]*simulate/m);
  assert.match((await run("shoal", ["--version"])).stdout, /^shoal \d+\.\d+\.\d+\n$/);
});

test("commands", async (t) => {
  const server = await startServer(t);
  const text = async (...args) => {
    const { status, stdout, stderr } = await server.shoal(...args);
    assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
    return stdout;
  };
  const json = async (...args) => JSON.parse(await text("--json", ...args));

  await t.test("wrong usage exits with 2, and a refusal with 1", async () => {
    assertRefused(await server.shoal(), 2, /name a command/);
    assertRefused(await server.shoal("fead", 1, 1), 2, /did you mean 'feed'/);
    assertRefused(await server.shoal("feed", 1), 2, /needs Y.*\nUsage: shoal feed X Y/);
    assertRefused(await server.shoal("watch"), 2, /draws on a terminal/);
    assertRefused(await server.shoal("feed", 1e6, 1), 1, /outside/);
    assertRefused(await server.shoal("event", "shokwave"), 1, /did you mean 'shockwave'/);
    assertRefused(await server.shoal("set", "sim.detial", "full"), 1, /did you mean 'sim.detail'/);
  });

  await t.test("pause, speed and resume show in status, with no colour in a pipe", async () => {
    await text("speed", 0.5);
    await text("pause");
    const status = await text("status");
    assert.match(status, /^Clock +paused, speed 0.5/m);
    assert.ok(status.includes(`${(await json("status")).population.toLocaleString("en")} animals`));
    assert.ok(!status.includes("\x1b"));
    await text("resume");
    await server.ticks(2);
    await text("pause");
  });

  await t.test("feed, predator and event change the world", async () => {
    const before = await json("status");
    await text("feed", "50%", "20%", "--kind", "krill", "--amount", 25);
    assert.equal((await json("predator", 900, 500, "--species", "shark", "--count", 2)).data.count, 2);
    await text("event", "shockwave", "50%", "50%");
    const after = await json("status");
    assert.deepEqual([after.food - before.food, after.hunters - before.hunters], [25, 2]);
    assert.match(await text("status"), /shockwave, \d+s left/);
    assert.ok((await json("event", "--list")).some((kind) => kind.name === "abundance"));
    assert.match(await text("event", "--list"), /^shockwave +X Y/m);
  });

  await t.test("an object is placed, listed and removed", async () => {
    const { id } = (await json("place", "trap", "30%", "30%", "--size", 50)).data;
    assert.match(await text("objects", "trap"), new RegExp(`^ *${id} +trap`, "m"));
    await text("remove", id);
    assert.ok(!(await json("objects")).some((object) => object.id === id));
    assertRefused(await server.shoal("remove", id), 1, new RegExp(String(id)));
  });

  await t.test("set and preset show in get", async () => {
    await text("set", "sim.detail", "tiered");
    assert.match(await text("get", "sim.detail"), /^sim\.detail +tiered +live/m);
    const before = await json("get");
    await text("preset", "tight");
    assert.notDeepEqual(await json("get"), before);
  });

  await t.test("a name stays text", async () => {
    const name = `Zoë's "魚" <b>`;
    await text("name", "sardine", name);
    assert.ok((await text("species")).includes(name));
    const refusal = await server.shoal("name", "\x1b[2Jnobody", "x");
    assert.equal(refusal.status, 1);
    assert.ok(!refusal.stderr.includes("\x1b"));
  });

  await t.test("a reader that leaves is no failure, but a full disk is", async () => {
    const exporting = launch("shoal", ["--url", `localhost:${server.port}`, "export", "--format", "csv"]);
    exporting.child.stdout.destroy();
    const { status, stderr } = await exporting.ended;
    assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
    const full = spawnSync("bash", ["-c", '"$@" > /dev/full', "bash", program("shoal"), "--url", server.url, "status"], { env: environment() });
    assert.match(String(full.stderr), /cannot write the output: No space/);
    assert.equal(full.status, 1);
  });

  await t.test("bash completes commands, flags and the world's own names", () => {
    const script = `source ${root}client/terminal/share/shoal.bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
      _shoal "$1" "\${COMP_WORDS[-1]}"; printf '%s\n' "\${COMPREPLY[@]}"`;
    const url = ["--url", "http", ":", "//127.0.0.1", ":", String(server.port)];
    const complete = (...words) => execFileSync("bash", ["-c", script, "bash", program("shoal"), ...url, ...words], { env: environment() }).toString();
    assert.equal(complete("pre"), "predator\npreset\n");
    assert.equal(complete("feed", "1", "1", "--am"), "--amount\n");
    assert.equal(complete("event", "shock"), "shockwave\n");
    assert.equal(complete("export", "--format", "=", "n"), "newick\n");
  });

  await t.test("the token comes from a file, a variable or the data folder", async () => {
    const elsewhere = temporaryFolder();
    writeFileSync(join(elsewhere, "operator.token"), "0".repeat(server.token.length));
    const shoal = (env, ...args) => run("shoal", ["--url", server.url, ...args], { env });
    assertRefused(await shoal({}, "pause"), 1, /operator.*--token-file/);
    assertRefused(await shoal({ SHOAL_TOKEN: "wrong" }, "feed", 1, 1), 1, /token/);
    assertRefused(await shoal({}, "--token-file", join(elsewhere, "none"), "pause"), 1, /cannot read the token file/);
    assert.equal((await shoal({ SHOAL_TOKEN: server.token }, "pause")).status, 0);
    const fromNotepad = (encoding) => {
      writeFileSync(join(elsewhere, "token.txt"), `\ufeff${server.token}\r\n`, encoding);
      return shoal({}, "--token-file", join(elsewhere, "token.txt"), "pause");
    };
    assert.equal((await fromNotepad("utf8")).status, 0);
    assert.match((await fromNotepad("utf16le")).stderr, /does not hold a token, alone and in UTF-8/);
    assert.equal((await shoal({ SHOAL_TOKEN: "wrong" }, "--token-file", join(server.data, "operator.token"), "pause")).status, 0);
    assert.equal((await shoal({ SHOAL_DATA: elsewhere }, "feed", 100, 100)).status, 0, "another server's token leaves a visitor");
  });

  await t.test("a backup restores the same world", async () => {
    const file = join(temporaryFolder(), "sea.db");
    assert.match(await text("backup", file), /^Wrote .*sea\.db \(\d/);
    assert.equal(statSync(file).mode & 0o777, 0o666 & ~process.umask());
    const data = temporaryFolder();
    assert.equal((await run("shoald", ["restore", file, "--data", data])).status, 0);
    const copy = await startServer(t, { data });
    const [ours, theirs] = [await server.get("/api/status"), await copy.get("/api/status")];
    assert.deepEqual([theirs.tick, theirs.population, theirs.food], [ours.tick, ours.population, ours.food]);
    assertRefused(await server.shoal("backup", join(server.data, "shoal.db")), 1, /in use/);
    assertRefused(await server.shoal("backup", data), 1, /not a plain file/);
  });

  await t.test("a server that is away is named", async () => {
    await server.stop();
    assertRefused(await server.shoal("status"), 1, new RegExp(`no server answers at ${server.url}: start shoald`));
  });
});

test("a backup that is cut short leaves the last one alone", async (t) => {
  const url = await startImpostor(t, (request, response) => {
    response.writeHead(200, { "Content-Length": 9000 }).write("SQLite format 3\0...", () => request.socket.destroy());
  });
  const folder = temporaryFolder();
  writeFileSync(join(folder, "sea.db"), "yesterday");
  assertRefused(await run("shoal", ["--url", url, "backup", join(folder, "sea.db")]), 1, /closed the connection/);
  assert.deepEqual(readdirSync(folder), ["sea.db"]);
  assert.equal(readFileSync(join(folder, "sea.db"), "utf8"), "yesterday");
});

test("another kind of server is told from Shoal, and its redirects are not followed", async (t) => {
  const paths = [];
  const url = await startImpostor(t, (request, response) => {
    paths.push(request.url);
    const status = Number(request.url.split("/")[1]);
    response.writeHead(status, { Location: "/200/moved" }).end("<html>");
  });
  assertRefused(await run("shoal", ["--url", `${url}/200`, "status"]), 1, /did not answer in JSON/);
  assertRefused(await run("shoal", ["--url", `${url}/502`, "status"]), 1, /HTTP 502: is shoald running/);
  assertRefused(await run("shoal", ["--url", `${url}/302`, "status"]), 1, /HTTP 302: redirects are not followed/);
  assert.deepEqual(paths, ["/200/api/status", "/502/api/status", "/302/api/status"]);
});

test("a download in chunks, as a proxy may send it, arrives whole", async (t) => {
  const body = `SQLite format 3\0${"fish".repeat(100_000)}`;
  const url = await startImpostor(t, (request, response) => {
    for (let at = 0; at < body.length; at += 7001) response.write(body.slice(at, at + 7001));
    response.end();
  });
  const file = join(temporaryFolder(), "sea.db");
  assert.equal((await run("shoal", ["--url", url, "backup", file])).stderr, "");
  assert.ok(readFileSync(file, "utf8") === body);
});
