// shoald under an init script or a launcher that gives it next to nothing.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { launch, program, temporaryFolder, until } from "./harness.mjs";

async function freePort() {
  const holder = createServer().listen(0, "127.0.0.1");
  await once(holder, "listening");
  const { port } = holder.address();
  await once(holder.close(), "close");
  return port;
}

for (const [how, script] of [
  ["no standard input", 'exec "$@" <&-'],
  ["no standard streams", 'exec "$@" <&- >&- 2>&-'],
  ["no variables, blocked signals and few descriptors", 'ulimit -n 64; exec env -i --block-signal=TERM --ignore-signal=CHLD "$@"'],
]) {
  test(`it serves, saves and stops with ${how}`, async (t) => {
    const [data, address] = [temporaryFolder(), `127.0.0.1:${await freePort()}`];
    const { child, ended } = launch("/bin/sh", ["-c", script, "sh", program("shoald"), "--data", data, "--fish", 200, "--threads", 1, "--listen", address]);
    t.after(() => child.kill("SIGKILL"));
    const answers = (path) => fetch(`http://${address}${path}`).then(({ ok }) => ok, () => false);
    await until("it to answer or die", async () => child.exitCode !== null || child.signalCode || (await answers("/healthz")));
    assert.ok(await answers("/api/species"));
    child.kill("SIGTERM");
    await until("it to stop", () => child.exitCode !== null || child.signalCode);
    const { status, signal } = await ended;
    assert.deepEqual({ status, signal }, { status: 0, signal: null });
    assert.match(readFileSync(join(data, "operator.token"), "utf8"), /^\w+\n$/);
  });
}
