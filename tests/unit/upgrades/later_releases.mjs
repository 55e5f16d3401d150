// Plays a later release: edits a copy of the simulation as docs/architecture.md says to, builds it, and opens the
// frozen worlds with it. ctest runs this, and names the compiler and the libraries.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { FIXTURES, dataFolderFrom, releasesIn, worldsOf } from "../../fixtures/frozen_worlds.mjs";
import { program, root, temporaryFolder } from "../../system/harness.mjs";

const DESCRIBER = "tests/unit/upgrades/describe_checkpoint.c";
const describe = (executable, checkpoint, env) => JSON.parse(execFileSync(executable, [checkpoint], { stdio: "pipe", env }));
const newestCheckpoint = (folder) => join(folder, readdirSync(folder).filter((name) => name.endsWith(".zst")).sort().at(-1));

const worlds = [];
for (const { name, kind, path } of releasesIn(FIXTURES).flatMap(worldsOf)) {
  const checkpoint = newestCheckpoint(await dataFolderFrom(path));
  const wasStopped = !["killed", "backup"].includes(kind);
  worlds.push({ name, wasStopped, checkpoint, today: describe(program("describe_checkpoint"), checkpoint) });
}

/** `edits` are [pattern, replacement], each made wherever it matches. `step` is the body of the new version's upgrade. */
function buildLaterRelease({ edits, step, flags }) {
  const tree = temporaryFolder();
  for (const path of ["server/sim", DESCRIBER]) cpSync(join(root, path), join(tree, path), { recursive: true });
  const files = readdirSync(tree, { recursive: true }).filter((file) => /\.[ch]$/.test(file)).map((file) => join(tree, file));
  for (const [pattern, replacement] of [
    ...edits,
    [/#if defined\(__x86_64__\)/g, "#if 0"], // the vector kernels take longer to compile than all the rest
    [/SIM_STATE_VERSION = (\d+)/, (_, version) => `SIM_STATE_VERSION = ${Number(version) + 1}`],
    [/(static void \(\*const steps\[\]\)[^]*?)\};/, `static void later(column_set *columns) { ${step} }\n$1 later};`],
  ]) {
    const matching = files.filter((file) => readFileSync(file, "utf8").search(pattern) >= 0);
    assert.ok(matching.length > 0, `the simulation no longer has ${pattern}: adapt this edit`);
    for (const file of matching) writeFileSync(file, readFileSync(file, "utf8").replace(pattern, replacement));
  }
  const sources = files.filter((file) => file.endsWith(".c") && !file.endsWith("/vector.c"));
  const libraries = [...process.env.LIBRARIES.split(":"), "-lzstd", "-lxxhash", "-ljansson", "-lutf8proc", "-lm", "-pthread"];
  const built = join(tree, "describe");
  execFileSync(process.env.CC, ["-std=gnu17", "-w", "-pipe", "-ffp-contract=off", "-D_GNU_SOURCE", `-I${tree}`, `-I${root}`, ...flags, ...sources, ...libraries, "-Wl,--defsym=kernel_baseline=kernel_scalar", "-o", built]);
  return built;
}

const exactly = (world) => Object.fromEntries(Object.entries(world.animals).map(([id, animal]) => [id, animal.exact]));

test("today's build finds in a stopped world the animals that the release did", () => {
  for (const { name, today } of worlds.filter((world) => world.wasStopped)) {
    const rows = readFileSync(join(FIXTURES, `${name}.animals.csv`), "utf8").trim().split("\n").slice(1);
    const released = rows.map((row) => row.split(",")).map(([id, species]) => [id, Number(species)]);
    assert.deepEqual(Object.fromEntries(Object.entries(today.animals).map(([id, { exact }]) => [id, exact[0]])), Object.fromEntries(released));
  }
});

const RANGES = { size: [2, 400], sight: [10, 120] };
const traitsSource = readFileSync(join(root, "server/sim/genetics/traits.h"), "utf8");

// A trait that today's range cuts short grows to what its genes give, once the range is wider.
function withinTodaysRange(trait, value) {
  const [least, most] = new RegExp(`\\[SIM_TRAIT_${trait.toUpperCase()}\\] = \\{([^,]+), ([^,]+)`).exec(traitsSource).slice(1).map(parseFloat);
  return Math.min(Math.max(value, least), most);
}

// One release makes all five kinds of change, and can forget its renaming, since each build takes several seconds.
const describer = buildLaterRelease({
  edits: [
    [/#define HEREDITY_FIELDS\(X\)/, "$& X(float, boldness, )"],
    [/\bsatiety\b/g, "fullness"],
    ...Object.entries(RANGES).map(([trait, range]) => [new RegExp(`(\\[SIM_TRAIT_${trait.toUpperCase()}\\] = \\{)[^,]+, [^,]+`), `$1${range}`]),
    [/ANIMAL_CELL_SIZE = 64/, "ANIMAL_CELL_SIZE = 80"],
    [/float cell_size = 100/, "float cell_size = 60"],
    [/index_cell_size = 128/, "index_cell_size = 200"],
    [/max_f\(64 \/ size.x/, "max_f(40 / size.x"],
    [/NOVELTY_MEMORY = 99/, "NOVELTY_MEMORY = 150"],
    [/uint32_t animals = fish \+ fish \/ 2/, "uint32_t animals = fish / 2"],
    [/"life.meal", NUMBER, 25, 1, 100/, '"life.meal", NUMBER, 25, 1, 60'],
  ],
  step: `if (!getenv("FORGET_RENAMING")) columns_rename(columns, "life.satiety", "life.fullness");
         const sim_column *lives = columns_find(columns, "life.id");
         uint32_t rows = lives->rows;
         float *boldness = columns_add(columns, "heredity.boldness", SIM_COLUMN_F32, lives);
         for (uint32_t row = 0; row < rows; row++) boldness[row] = 0.5f;`,
  flags: ["-include", "stdlib.h", "-DNEW_COLUMN(inherited)=(inherited)->boldness"],
});

for (const { name, wasStopped, checkpoint, today } of worlds) {
  const later = describe(describer, checkpoint);

  test(`${name}: every species and animal is intact, with the values of a renamed column`, () => {
    assert.deepEqual(later.species, today.species);
    assert.deepEqual(exactly(later), exactly(today));
  });

  test(`${name}: a new column has its default`, () => {
    assert.deepEqual(new Set(Object.values(later.animals).map((animal) => animal.added)), new Set([0.5]));
  });

  test(`${name}: a changed trait range leaves every trait as it was, to the rounding of a byte`, () => {
    for (const [id, { traits }] of Object.entries(later.animals)) {
      for (const [trait, value] of Object.entries(traits)) {
        const [least, most] = RANGES[trait] ?? [0, 0];
        const kept = trait in RANGES ? withinTodaysRange(trait, value) : value;
        assert.ok(Math.abs(kept - today.animals[id].traits[trait]) <= (most - least) / 255, `${trait} of ${id} became ${value}`);
      }
    }
  });

  test(`${name}: tables and grids of other sizes hold it all, and it lives on and saves again`, () => {
    assert.deepEqual([later.food, later.objects], [today.food, today.objects]);
    assert.ok(later.later > 0.9 * Object.keys(today.animals).length && later.resumes);
  });

  test(`${name}: a narrowed setting has the nearest value in its range`, () => {
    assert.equal(today.meal, wasStopped ? 100 : 25); // the others have the change only in their journals
    assert.equal(later.meal, Math.min(today.meal, 60));
  });
}

test("a renamed column with no step is refused, not lost", () => {
  assert.throws(() => describe(describer, worlds[0].checkpoint, { FORGET_RENAMING: "1" }), /'life.satiety' has no place in this release/);
});
