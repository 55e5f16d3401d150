// Debian's PoCL, an OpenCL driver that runs on the processor, as the only device that a test's programs see.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { program, root, run } from "../system/harness.mjs";

// Its compiler leaks, and only what is allocated in it is excused.
export const POCL = { OCL_ICD_VENDORS: "pocl.icd", LSAN_OPTIONS: `suppressions=${join(root, "tests/opencl/driver_leaks.txt")}:print_suppressions=0` };

/** The environment for a device with one of the faults of faulty_layer.c. */
export const faultyDevice = (fault) => ({ ...POCL, OPENCL_LAYERS: program("faulty_opencl.so"), FAULT: fault });

/** Runs the scenarios whose names start so on the device, and compares them with the newest rules' pinned hashes. */
export async function assertPinnedHashes(start) {
  const fixtures = join(root, "tests/fixtures");
  const rules = Math.max(...readdirSync(fixtures).map((name) => Number(/^rules-(\d+)$/.exec(name)?.[1] ?? 0)));
  const [pinnedState, ...pinned] = readFileSync(join(fixtures, `rules-${rules}/hashes.txt`), "utf8").trim().split("\n");
  const { status, stdout, stderr } = await run("bench_hash", ["opencl", 2, start], { env: POCL });
  assert.equal(status, 0, stderr);
  const [state, ...lines] = stdout.trim().split("\n");
  // The first hash of a line also changes with the layout of the state.
  const comparable = (line) => line.split(" ").filter((_, index) => index !== 1 || state === pinnedState);
  assert.ok(lines.length >= 2);
  assert.deepEqual(lines.map(comparable), pinned.filter((line) => line.startsWith(start)).map(comparable));
}
