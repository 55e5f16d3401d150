// A wall clock that a test can set, for a program that is started with its `env`. The steady clock is left alone.
import assert from "node:assert/strict";
import { existsSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "./harness.mjs";

export function fakedClock() {
  const library = readdirSync("/usr/lib")
    .map((folder) => join("/usr/lib", folder, "faketime/libfaketimeMT.so.1"))
    .find(existsSync);
  assert.ok(library, "libfaketime is missing: run deploy/install-packages.sh test");
  const file = join(temporaryFolder(), "offset");
  const shift = (seconds) => {
    writeFileSync(`${file}.new`, `${seconds < 0 ? "" : "+"}${seconds}`);
    renameSync(`${file}.new`, file);
  };
  shift(0);
  return {
    env: { LD_PRELOAD: library, FAKETIME_TIMESTAMP_FILE: file, FAKETIME_NO_CACHE: 1, FAKETIME_DONT_FAKE_MONOTONIC: 1, ASAN_OPTIONS: "verify_asan_link_order=0" },
    shift,
    /** It runs on from an ISO time. */
    set: (time) => shift(Math.ceil((Date.parse(time) - Date.now()) / 1000)),
  };
}
