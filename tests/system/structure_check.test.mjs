// The structure check, on small made-up checkouts: a sound one passes, and each kind of fault is named.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root, temporaryFolder } from "./harness.mjs";

const includes = (...paths) => paths.map((path) => `#include "${path}"\n`).join("");

const soundTree = {
  "docs/development.md": `# Development

| Folder | Job | May use |
| --- | --- | --- |
| \`common/\` | leaves | |
| \`common/history/\` | queries | \`common/\` |
| \`protocol/\` | messages | \`common/\` |
| \`server/sim/\` | the world | \`common/\`, \`protocol/genes.h\` |
| \`server/app/\` | the program | \`server/sim/\`, \`protocol/\` |
| \`client/web/\` | the viewer | |
`,
  "server/sim/floors.txt": "# Lowest first.\n0 api/\n1 grid tree.h # siblings\n\n2 events/\n2 hunting\n10 sim.h sim.c\n",
  "common/maths.h": "#include <math.h>\n",
  "common/history/query.h": includes("common/maths.h"),
  "protocol/genes.h": "",
  "protocol/message.h": includes("protocol/genes.h"),
  "server/sim/api/base.h": includes("common/maths.h", "protocol/genes.h"),
  "server/sim/grid.h": includes("server/sim/api/base.h"),
  "server/sim/grid.c": includes("server/sim/grid.h"),
  "server/sim/tree.h": "",
  "server/sim/events/storm.h": includes("server/sim/grid.h"),
  "server/sim/events/calm.c": includes("storm.h"),
  "server/sim/hunting/chase.h": includes("server/sim/events/storm.h"),
  "server/sim/hunting/prey.h": "",
  "server/sim/sim.h": includes("server/sim/api/base.h"),
  "server/sim/sim.c": includes("server/sim/sim.h", "server/sim/hunting/chase.h"),
  "server/app/main.c": includes("server/sim/sim.h", "server/sim/api/base.h", "server/app/link.h"),
  "server/app/link.h": "",
  "server/app/relay.h": includes("server/app/link.h"),
  "client/web/main.ts": 'import { draw } from "./draw.ts";\nimport "twgl.js";\n',
  "client/web/draw.ts": '// import "./main.ts";\n',
  "tests/grid_test.c": includes("server/sim/grid.h"),
  "tests/a.mjs": 'import "./b.mjs";\n',
  "tests/b.mjs": "",
  "tests/report.py": "import json\nfrom judges import each\n",
  "tests/judges.py": '"""\nimport report\n"""\n',
};

function check(changes) {
  const folder = temporaryFolder();
  for (const [path, text] of Object.entries({ ...soundTree, ...changes }).filter(([, text]) => text !== null)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  execFileSync("git", ["init", "--quiet"], { cwd: folder, stdio: "ignore" });
  const { status, stderr } = spawnSync(process.execPath, [join(root, "tests/structure/check.mjs"), folder], { encoding: "utf8" });
  return { status, faults: stderr.split("\n").filter(Boolean) };
}

/** Each row is a change to the sound tree and the one fault that it causes. They are made together, to start Node once. */
function assertFaults(...rows) {
  const { status, faults } = check(Object.assign({}, ...rows.map(([change]) => change)));
  for (const [, pattern] of rows) assert.ok(faults.some((fault) => pattern.test(fault)), `${pattern} is not in\n${faults.join("\n")}`);
  assert.equal(faults.length, rows.length, faults.join("\n"));
  assert.equal(status, 1);
}

test("a sound tree passes", () => assert.deepEqual(check({}), { status: 0, faults: [] }));

test("circles are found in every language, through a .c, a type or a late import", () =>
  assertFaults(
    [{ "server/app/link.c": includes("link.h", "relay.h") }, /circle: .*link\.c uses server\/app\/relay\.h; .*relay\.h uses/],
    [
      { "tests/x.h": "#ifdef __aarch64__\n#  include <tests/y.h>\n#endif\n", "tests/y.h": includes("z.h"), "tests/z.h": includes("../tests/x.h") },
      /circle: tests\/x\.h uses tests\/y\.h; tests\/y\.h uses tests\/z\.h; tests\/z\.h uses tests\/x\.h/,
    ],
    [{ "client/web/draw.ts": 'import type { Viewer } from "./main";\n' }, /circle: client\/web\/draw\.ts uses client\/web\/main\.ts/],
    [{ "tests/b.mjs": 'export const later = () => import("./a.mjs");\n' }, /circle: tests\/a\.mjs uses tests\/b\.mjs/],
    [{ "tests/judges.py": "def each():\n    import report\n" }, /circle: tests\/judges\.py uses tests\/report\.py/],
  ));

test("a library uses only what its row allows", () =>
  assertFaults(
    [{ "common/log.h": includes("protocol/message.h") }, /common\/log\.h uses protocol\/message\.h, which the row of common\//],
    [{ "protocol/frame.h": includes("common/history/query.h") }, /frame\.h uses common\/history\/query\.h, which the row/],
    [{ "server/sim/tree.h": includes("protocol/message.h") }, /tree\.h uses protocol\/message\.h, which the row/],
    [{ "server/app/peek.c": includes("server/sim/grid.h") }, /peek\.c uses server\/sim\/grid\.h, but the simulation offers only/],
    [{ "client/web/cheat.ts": 'import "../../tests/a.mjs";\n' }, /cheat\.ts uses tests\/a\.mjs, which the row/],
    [{ "server/extra/new.c": "" }, /new\.c is in no folder of the table/],
    [{ "docs/development.md": `${soundTree["docs/development.md"]}| \`server/gone/\` | | |\n` }, /names server\/gone\/, which holds no source/],
  ));

test("a file of the simulation includes nothing above it, beside it or after it", () =>
  assertFaults(
    [{ "server/sim/api/view.h": includes("server/sim/tree.h") }, /view\.h uses .*tree\.h, which is on floor 1, above its own floor 0/],
    [{ "server/sim/grid.c": includes("server/sim/tree.h") }, /grid\.c uses .*tree\.h, which is its sibling on line 3/],
    [{ "server/sim/events/calm.c": includes("server/sim/hunting/prey.h") }, /calm\.c uses .*prey\.h, which is on a later line of floor 2/],
    [{ "server/sim/gridiron.c": "" }, /gridiron\.c is under no path/],
  ));

test("the list of floors must be there, well formed and current", () => {
  assertFaults([{ "server/sim/floors.txt": null }, /floors\.txt is missing/]);
  const floors = { "server/sim/floors.txt": `${soundTree["server/sim/floors.txt"]}top grid\n11 gone/\n12 api\n` };
  assertFaults([floors, /line 8: expected FLOOR PATH/], [floors, /line 9: .*gone holds no source/], [floors, /line 10: .*api is listed twice/]);
});
