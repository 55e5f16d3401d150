// Makes docs/images/terminal.png from a real `shoal watch`: node tests/pictures/terminal.mjs [DATA-FOLDER]
// With no folder it ages a new default sea first, which takes some minutes. A folder is copied, not changed.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { openSea, setTimeOfDay } from "../bench/viewer/recording.mjs";
import { root } from "../system/harness.mjs";
import { openWatch } from "../system/tmux.mjs";

const endings = [];
const scope = { after: (ending) => endings.unshift(ending) };

const server = await openSea({ data: process.argv[2] });
try {
  await setTimeOfDay(server, 0.5);
  // The shape of the sea, so that the whole of it fills the window.
  const terminal = await openWatch(scope, server, { columns: 184, rows: 45 });
  await terminal.press("0");
  await server.ticks(120);
  const input = await terminal.screen({ colours: true });
  execFileSync("/usr/bin/python3", [join(root, "tests/pictures/terminal_to_png.py"), join(root, "docs/images/terminal.png")], { input });
} finally {
  for (const ending of endings) await ending();
  await server.stop();
}
