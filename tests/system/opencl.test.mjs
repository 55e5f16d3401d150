// The OpenCL back end on a real driver: the same world when the device works, and when it does not.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { assertPinnedHashes, faultyDevice, POCL } from "../opencl/pocl.mjs";
import { run, simulate, startServer, temporaryFolder } from "./harness.mjs";

const WORLD = ["--fish", 1200, "--ticks", 90];
const MID_RUN = 60; // launches, of which the check at the start takes 24
const usual = await simulate(...WORLD);

/** Expects the usual world from the processor in the end, and gives the log's lines without their times. */
async function logOfFallingBack(env, name = "shoald") {
  const { status, stdout, stderr } = await run(name, ["simulate", "--json", "--threads", 2, "--kernel", "opencl", ...WORLD], { env });
  assert.equal(status, 0, stderr);
  const { hash, kernel } = JSON.parse(stdout);
  assert.deepEqual({ hash, kernel }, { hash: usual.hash, kernel: usual.kernel });
  return stderr.replace(/^\S+ /gm, "");
}

const refusal = (cause) => new RegExp(`^warning: OpenCL is not used, so the world goes on, unchanged, on the processor: .*${cause}.*\n$`);

test("the device gives the pinned hashes, at full detail and in tiers", () => assertPinnedHashes("visited"));

test("a server runs on the device, stops cleanly, and the processor replays it", async (t) => {
  const server = await startServer(t, { fish: 1200, args: ["--kernel", "opencl"], env: POCL });
  await server.ticks(20);
  assert.equal((await server.get("/api/status")).kernel, "opencl");
  await server.stop();
  const { status, stderr } = await run("shoald", ["verify", "--data", server.data, "--kernel", "scalar"]);
  assert.equal(status, 0, stderr);
});

test("auto does not take a driver that runs on the processor, nor so much as load it where there is no GPU", async (t) => {
  const server = await startServer(t, { fish: 50_000, env: POCL }); // the fewest for which it looks for one
  assert.equal((await server.get("/api/status")).kernel, usual.kernel);
  if (readdirSync("/dev").some((name) => /^(dri|nvidiactl|mali|dxg)/.test(name))) return;
  assert.doesNotMatch(readFileSync(`/proc/${server.pid}/maps`, "utf8"), /libOpenCL|libpocl/);
});

test("a missing device costs one line of the log", async () => {
  assert.match(await logOfFallingBack({ ...POCL, OCL_ICD_VENDORS: temporaryFolder() }), refusal("no OpenCL driver offers a device"));
});

test("so does a build without OpenCL", async () => {
  assert.match(await logOfFallingBack(POCL, "shoald_without_opencl"), refusal("built without OpenCL"));
});

test("a device that admits to other arithmetic is refused", async () => {
  assert.match(await logOfFallingBack(faultyDevice("flushing")), refusal("flushes denormal numbers"));
});

test("so is one that hides it", async () => {
  assert.match(await logOfFallingBack(faultyDevice("-cl-denorms-are-zero")), refusal("its bits differ"));
});

test("so is one that fails in the check", async () => {
  assert.match(await logOfFallingBack(faultyDevice("launch 3")), refusal("cannot start the kernel: the device is out of resources"));
});

for (const [fault, cause] of [["launch", "cannot start the kernel"], ["read", "cannot move the fish"]]) {
  test(`a ${fault} that fails in mid-run leaves the world as it would have been`, async () => {
    const lines = new RegExp(`^info: the fish move on the OpenCL device .*\nwarning: the OpenCL device .* has failed, so the world goes on, unchanged, on the processor: ${cause}.*\n$`);
    assert.match(await logOfFallingBack(faultyDevice(`${fault} ${MID_RUN}`)), lines);
  });
}
