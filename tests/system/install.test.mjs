// deploy/install-packages.sh on systems with various Nodes. Stand-ins for apt and dpkg record what it would install.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, temporaryFolder } from "./harness.mjs";

function install({ installed, offered }) {
  const bin = temporaryFolder();
  const script = (name, text) => writeFileSync(join(bin, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  for (const tool of ["bash", "env", "sed", "dirname"]) symlinkSync(`/usr/bin/${tool}`, join(bin, tool));
  script("sudo", 'exec "$@"');
  script("dpkg-query", "exit 1");
  script("apt-get", 'echo "apt-get $*"');
  script("apt-cache", `printf 'nodejs:\\n  Installed: (none)\\n  Candidate: ${offered}\\n'`);
  if (installed) script("node", `echo ${installed}`);
  return spawnSync(join(root, "deploy/install-packages.sh"), ["build"], { env: { PATH: bin }, encoding: "utf8" });
}

test("a Node too old for the viewer is refused before anything is installed", () => {
  for (const system of [{ installed: "v12.22.9" }, { offered: "12.22.9~dfsg-1ubuntu3.6" }]) {
    const { status, stderr } = install(system);
    assert.equal(status, 1);
    assert.match(stderr, /needs Node 18 or later .* is 12\.22\.9\.\nPut a newer one on PATH/);
    assert.doesNotMatch(stderr, /apt-get install/);
  }
});

test("a Node that is new enough is used, or installed", () => {
  for (const system of [{ installed: "v22.1.0", offered: "12.22.9~dfsg-1" }, { offered: "18.19.1+dfsg-6ubuntu5" }]) {
    const { status, stderr } = install(system);
    assert.equal(status, 0, stderr);
    assert.equal(/apt-get install .* nodejs /.test(stderr), !system.installed);
  }
});
