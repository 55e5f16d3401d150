// `shoal watch` in tmux, against a real server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer, until } from "./harness.mjs";
import { openTerminal, openWatch } from "./tmux.mjs";

const BRAILLE = /[\u2801-\u28ff]/;
const MODES = "#{alternate_on} #{cursor_flag} #{mouse_any_flag} #{keypad_cursor_flag}";

const sea = (screen) => screen.split("\n").slice(1, -3).join("\n");
const at = (x, y, zoom) => new RegExp(` ${x}, ${y} · zoom ${zoom}$`, "m");

test("watch", async (t) => {
  const server = await startServer(t, { settings: { "director.enabled": "off" } });

  await t.test("fish swim, and the keys and the mouse move the view", async (t) => {
    const terminal = await openWatch(t, server);
    await terminal.shows(/[\d,]+ animals · \d+ species.*operator[^]* [1-9][\d,]* in view/);
    const first = sea(await terminal.screen());
    assert.match(first, BRAILLE);
    await terminal.shows((screen) => sea(screen) !== first);

    await terminal.enter(":watch 1000 800 --zoom 2");
    await terminal.shows(at(1000, 800, 2));
    await terminal.press("Right", "j", "+", "+");
    await terminal.shows(at(1024, 824, 4));
    // At zoom 4 a cell is 2 units by 4, and the middle of the sea's 80 by 21 is now at 1024, 824.
    await terminal.mouse(0, 50, 11);
    await terminal.shows(at(1045, 824, 4));
    await terminal.mouse(32, 40, 6);
    await terminal.shows(at(1065, 844, 4));
    await terminal.mouse(3, 40, 6);
    await terminal.mouse(65, 50, 11);
    await terminal.shows(at(1065, 844, 3.4));

    await terminal.press("0");
    await terminal.shows((screen) => Number(/([\d,]+) in view/.exec(screen)?.[1].replace(",", "")) > 1000);
  });

  await t.test("commands act at the cursor, with completion and history", async (t) => {
    const terminal = await openWatch(t, server, { args: "1200 300" });
    await terminal.press("Space");
    await terminal.shows(/paused/);
    await terminal.enter(":feed --amount 17");
    await terminal.shows(/ 17 pellets · 1200, 300/);
    await terminal.press(":", "Up", "Enter");
    await terminal.shows(/ 34 pellets · 1200, 300/);

    await terminal.press("e");
    await terminal.shows(/:event *$/m);
    await terminal.type("shock");
    await terminal.shows(/^ shockwave *\n :event shock/m);
    await terminal.press("Tab", "Enter");
    await terminal.shows(/Shoal .*shock/);
    const event = (await server.get("/api/status")).events.find(({ name }) => name === "shockwave");
    assert.deepEqual([event.x, event.y], [1200, 300]);

    const { hunters } = await server.get("/api/status");
    await terminal.press("p");
    await until("a predator", async () => (await server.get("/api/status")).hunters > hunters);
    await terminal.enter(":fede");
    await terminal.shows(/did you mean 'feed'/);
    await terminal.press("Space");
    await server.ticks(2);
  });

  await t.test("panes and sheets, before and after a resize", async (t) => {
    const terminal = await openWatch(t, server, { args: "1200 300" });
    await terminal.press("?");
    await terminal.shows(/─ Keys ─[^]*these keys; quit/);
    await terminal.press("t");
    await terminal.shows(/─ tree ─[^]*sardine/i);
    await terminal.enter(":get sim.detail");
    await terminal.shows(/sim\.detail +auto/);
    await terminal.press("q");

    await terminal.resize(150, 45);
    const large = (await terminal.shows(/^.*Shoal[^]*Species ─[^]*Population ─[^]*Hunters[^]*News ─[^]*Map ─[^]*zoom.*/))[0].split("\n");
    assert.deepEqual([large.length, large[0].length], [45, 149]);
    await terminal.resize(3, 2);
    await terminal.shows((screen) => screen.length < 12);
    await terminal.resize(80, 24);
    await terminal.shows((screen) => /^ ><> Shoal.*operator\n(.*\n){22}.*zoom 2\n$/.test(screen) && !screen.includes("Species"));

    await server.command("name", { species: "sardine", text: "魚 Zoë" });
    await terminal.press("s");
    const row = await terminal.shows(/● 魚 Zoë.*\d$/m);
    assert.equal(row[0].length, 33, "the wide character takes two of the pane's 34 columns");
  });

  await t.test("an animal is followed and described, and the map takes a click", async (t) => {
    await server.command("pause");
    const terminal = await openWatch(t, server, { args: "1500 200", columns: 150, rows: 45 });
    const name = (await server.get("/api/species/shark")).name;
    await server.command("predator", { x: 1500, y: 200, species: name });
    await terminal.shows(new RegExp(`^ ● ${name},`, "m"));
    await terminal.press("Tab", "Enter");
    await terminal.shows(new RegExp(`─ show \\d+ ─[^]*${name} #`));
    await terminal.press("q");
    const start = (await terminal.shows(/Following[^]* (\d+, \d+) · zoom/))[1];
    await server.command("resume");
    await terminal.shows((screen) => screen.includes(`Following ${name}`) && !screen.includes(start));

    // The map's lower left corner is land.
    await terminal.mouse(0, 115, 42);
    const { world } = await server.get("/api/status");
    await terminal.shows((screen) => {
      const [, x, y] = / (\d+), (\d+) · zoom/.exec(screen) ?? [];
      return x < 0.03 * world.width && y > 0.7 * world.height;
    });
  });

  await t.test("it opens on a shoal, and visits places whose land it draws", async (t) => {
    const terminal = await openWatch(t, server, { columns: 150, rows: 45 });
    await terminal.shows(/ [1-9][\d,]{2,} in view/);
    for (const place of ["Coral reef", "Kelp forest"]) {
      await until(`a visit to the ${place}`, async () => {
        await terminal.press("w");
        return (await terminal.shows(/ in view/)).input.split("\n").at(-3).includes(place);
      });
    }
    const plain = await openTerminal(t, server, { columns: 100, rows: 30 });
    await plain.enter("LC_ALL=C TERM=vt100 shoal watch 50% 50% --zoom 0.1");
    const land = (row) => row.replace(/[^#%]/g, "").length;
    await plain.shows((screen) => {
      const rows = sea(screen).split("\n");
      return land(rows.slice(0, 6).join("")) === 0 && land(rows.slice(-10).join("")) > 100;
    });
  });

  await t.test("a plain terminal gets ASCII and no colour", async (t) => {
    const terminal = await openTerminal(t, server, { columns: 130, rows: 40 });
    await terminal.enter("LC_ALL=C TERM=vt100 shoal watch");
    await terminal.shows(/(><>|<><)[^]*(><>|<><)[^]* in view/);
    assert.match(await terminal.screen(), /^[ -~\n]*$/);
    assert.doesNotMatch(await terminal.screen({ colours: true }), /\[[34][0-8][;m]/);
  });

  await t.test("however it ends, the terminal is as it was", async (t) => {
    const terminal = await openTerminal(t, server);
    const modes = await terminal.state(MODES);
    await terminal.enter("ulimit -c 0; before=$(stty -g); watch() { shoal watch; echo \"$1 $? $([ $(stty -g) = $before ] && echo same)\"; }");
    const signal = (name) => async () => process.kill(await terminal.foregroundPid(), name);
    const endings = [
      ["q", () => terminal.press("q"), 0],
      ["interrupt", () => terminal.press("C-c"), 0],
      ["terminate", signal("SIGTERM"), 0],
      ["crash", signal("SIGABRT"), 134],
    ];
    for (const [name, end, status] of endings) {
      await terminal.enter(`watch ${name}`);
      await terminal.shows(/ in view/);
      assert.notEqual(await terminal.state(MODES), modes);
      await end();
      await terminal.shows(new RegExp(`^${name} ${status} same$`, "m"));
      assert.equal(await terminal.state(MODES), modes);
    }

    await terminal.enter("shoal watch");
    await terminal.shows(/ in view/);
    await terminal.press("C-z");
    await terminal.shows(/Stopped/);
    assert.equal(await terminal.state(MODES), modes);
    await terminal.enter("fg");
    await terminal.shows(/Shoal[^]* in view/);
  });

  await t.test("it outlasts a restart of the server", async (t) => {
    const terminal = await openWatch(t, server, { args: "700 400" });
    await server.stop();
    await terminal.shows(/reconnecting[^]*no server answers/);
    await server.start();
    await terminal.shows(/operator/);
    await server.command("pause");
    await terminal.enter(":feed --amount 9");
    await terminal.shows(/ 9 pellets · 700, 400/);
    await terminal.press("q");
    await terminal.shows(/ended with 0/);
  });

  await t.test("a wrong token or no server is an error in the shell", async (t) => {
    const terminal = await openTerminal(t, server, { columns: 140 });
    await terminal.enter('SHOAL_TOKEN=wrong shoal watch; echo "first $?"');
    await terminal.shows(/shoal: .*token.*\nfirst 1/);
    await server.stop();
    await terminal.enter('shoal watch; echo "second $?"');
    await terminal.shows(/no server answers.*\nsecond 1/);
  });
});
