// What takes the OpenCL back end too long on PoCL for every change. tests/long.sh runs it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "../system/harness.mjs";
import { assertPinnedHashes, POCL } from "./pocl.mjs";

test("every scenario gives its pinned hashes on the device", () => assertPinnedHashes(""));

test("capacity reports the processor and the device", async () => {
  const { status, stdout, stderr } = await run("shoald", ["capacity", "--json", "--kernel", "opencl", "--threads", 1], { env: POCL });
  assert.equal(status, 0, stderr);
  const { fish, processor, opencl, trials } = JSON.parse(stdout);
  assert.deepEqual([...new Set(trials.map(({ kernel }) => kernel))], [processor.kernel, "opencl"]);
  assert.ok(processor.fish >= 200 && opencl.fish >= 200 && opencl.device);
  assert.equal(fish, opencl.fish);
});
