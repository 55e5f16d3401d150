// `shoal watch` while what it shows changes under it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startServer, temporaryFolder, until } from "./harness.mjs";
import { openTerminal, openWatch } from "./tmux.mjs";

/** C for LD_PRELOAD: while one file exists, looking a host up makes the other, and never ends. */
const stalledLookup = (outage, asked) => `
  #include <dlfcn.h>
  #include <fcntl.h>
  #include <unistd.h>
  int getaddrinfo(const char *name, const char *service, const void *hints, void *found) {
    __typeof__(getaddrinfo) *real = dlsym(RTLD_NEXT, "getaddrinfo");
    if (access("${outage}", F_OK) != 0) return real(name, service, hints, found);
    creat("${asked}", 0600);
    for (;;) pause();
  }`;

test("watch", async (t) => {
  const server = await startServer(t, { settings: { "director.enabled": "off" } });

  await t.test("follows a species, and says when it stops", async (t) => {
    const terminal = await openWatch(t, server, { args: "OCTOPUS", columns: 100 });
    await terminal.shows(/Following Octopus/);
    await terminal.enter(":watch --follow tuna");
    await terminal.shows(/Following Tuna/);
    await server.command("name", { species: "tuna", text: "Thon" });
    await terminal.shows(/Following Thon/);
    await terminal.press("Left");
    await terminal.shows(/No longer following Thon/);
    await terminal.enter(":watch octopsu");
    await terminal.shows(/no living species.*did you mean 'Octopus'/);
    await terminal.press("q");
    await terminal.shows(/ended with 0/);
    await terminal.enter('shoal watch nobody; echo "status $?"');
    await terminal.shows(/shoal: no living species is called 'nobody'\nstatus 1/);
  });

  await t.test("hears of a new role", async (t) => {
    const terminal = await openWatch(t, server, { env: { SHOAL_DATA: temporaryFolder() } });
    await terminal.shows(/Shoal.* visitor$/m);
    await server.command("set", { key: "visitors.role", value: "viewer" });
    await terminal.shows(/Shoal.* viewer$[^]*Your role is now viewer/m);
  });

  await t.test("says that a frozen server does not answer", async (t) => {
    const terminal = await openWatch(t, server);
    process.kill(server.pid, "SIGSTOP");
    try {
      await terminal.shows(/no answer|reconnecting/);
      assert.match(await terminal.screen(), /○ no answer/);
    } finally {
      process.kill(server.pid, "SIGCONT");
    }
    await terminal.shows(/● operator/);
  });

  await t.test("takes keys and quits while the name server does not answer", async (t) => {
    const folder = temporaryFolder();
    const [library, outage, asked] = ["stalled_lookup.so", "outage", "asked"].map((name) => join(folder, name));
    execFileSync("cc", ["-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library, "-x", "c", "-", "-ldl"], { input: stalledLookup(outage, asked) });
    const terminal = await openTerminal(t, server);
    await terminal.enter(`ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD=${library} shoal watch; echo "ended with $?"`);
    await terminal.shows(/ in view/);
    writeFileSync(outage, "");
    await server.stop();
    await until("a lookup", () => existsSync(asked));
    await terminal.press("?");
    await terminal.shows(/─ Keys ─/);
    await terminal.press("q", "q");
    await terminal.shows(/ended with 0/);
  });
});
