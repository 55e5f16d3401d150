// What a release left behind is never written again. A folder under tests/ is frozen once it holds a SHA256SUMS.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import { test } from "node:test";
import { root } from "./harness.mjs";

// It was written twice before its release, so the commit that added it is not the one to compare with.
const FIRST_BACKUP = { path: "tests/fixtures/format-1.shoal", commit: "faf4287", sum: "27c8da64cb7d5cca8523039627d0ba9a90f9737a54dcb79c33f456587d6ae7c2" };

const linesOf = (command, ...args) => execFileSync(command, args, { cwd: root, encoding: "utf8" }).split("\n").filter(Boolean);
const sumOf = (path) => createHash("sha256").update(readFileSync(join(root, path))).digest("hex");
const folders = linesOf("find", "tests", "-name", "node_modules", "-prune", "-o", "-name", "SHA256SUMS", "-print").map(dirname);

test("each frozen folder holds exactly the files that its sums describe", () => {
  assert.ok(folders.includes("tests/released/faf4287"));
  for (const folder of folders) {
    const rows = readFileSync(join(root, folder, "SHA256SUMS"), "utf8").trim().split("\n");
    const listed = rows.map((row) => [normalize(row.slice(66)), row.slice(0, 64)]);
    const files = linesOf("find", folder, "!", "-type", "d", "-printf", "%P\\n").filter((name) => name !== "SHA256SUMS");
    assert.deepEqual(Object.fromEntries(files.map((name) => [name, sumOf(join(folder, name))])), Object.fromEntries(listed), `in ${folder}`);
  }
  assert.equal(sumOf(FIRST_BACKUP.path), FIRST_BACKUP.sum);
});

const hasHistory = spawnSync("git", ["cat-file", "-e", FIRST_BACKUP.commit], { cwd: root }).status === 0;

test("no frozen file differs from the commit that added it", { skip: !hasHistory && "this copy has no git history" }, () => {
  // The log finds the folders, so that deleting a SHA256SUMS thaws nothing. The sums themselves may gain lines.
  const additions = (...paths) => linesOf("git", "log", "--reverse", "--no-renames", "--no-abbrev", "--diff-filter=A", "--raw", "--format=", "--", ...paths);
  const everFrozen = additions(":(glob)tests/**/SHA256SUMS").map((line) => dirname(line.split("\t")[1]));
  const blobs = new Map([[FIRST_BACKUP.path, linesOf("git", "rev-parse", `${FIRST_BACKUP.commit}:${FIRST_BACKUP.path}`)[0]]]);
  for (const line of additions(...everFrozen, ...folders)) {
    const [details, path] = line.split("\t");
    if (!blobs.has(path)) blobs.set(path, details.split(" ")[3]);
  }
  for (const [path, blob] of blobs) {
    const [now] = linesOf("git", "hash-object", "--no-filters", path); // fails if it is gone
    if (!path.endsWith("/SHA256SUMS")) assert.equal(now, blob, `${path} has changed`);
  }
});
