// Makes docs/images/terminal.png from a real `shoal watch`: node tests/pictures/terminal.mjs [DATA-FOLDER]
// With no folder it ages a new world first, which takes a minute or two. A folder is copied, not changed.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { root, simulate, startServer, temporaryFolder, until } from "../system/harness.mjs";
import { openWatch } from "../system/tmux.mjs";

const FISH = 10000;
const endings = [];
const scope = { after: (ending) => endings.unshift(ending) };

/** The reef with the most seaweed on it, above the gloom. */
function findGarden(objects, world) {
  const seaweedOn = (reef) => objects.filter(({ kind, x, y }) => kind === "seaweed" && Math.hypot(x - reef.x, y - reef.y) < 200).length;
  const reefs = objects.filter(({ kind, y }) => kind === "reef" && y < 0.45 * world.height);
  return reefs.sort((a, b) => seaweedOn(b) - seaweedOn(a))[0];
}

try {
  const data = temporaryFolder();
  if (process.argv[2]) cpSync(process.argv[2], data, { recursive: true });
  else await simulate("--data", data, "--fish", FISH, "--for", "12m");
  const server = await startServer(scope, { data, fish: FISH, settings: { "director.enabled": "off" } });

  await server.command("speed", { factor: 10 });
  const isBright = (status) => status.daylight > 0.9 && status.time_of_day < 0.5 && status.events.length === 0 && status;
  const { world } = await until("a calm morning", async () => isBright(await server.get("/api/status")), 300_000);
  await server.command("speed", { factor: 1 });

  const garden = findGarden((await server.get("/api/objects")).objects, world);
  const [x, y] = [Math.round(garden.x), Math.round(garden.y - garden.radius - 70)];
  const terminal = await openWatch(scope, server, { columns: 160, rows: 45, args: `${x} ${y} --zoom 2.4` });
  await server.ticks(120);
  await server.command("predator", { x: x - 100, y: y - 50, species: "shark" });
  await server.ticks(20);
  const input = await terminal.screen({ colours: true });
  execFileSync("/usr/bin/python3", [join(root, "tests/pictures/terminal_to_png.py"), join(root, "docs/images/terminal.png")], { input });
} finally {
  for (const ending of endings) await ending();
}
