import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { record } from "../../rig/recording.mjs";

const recordings = {
  close: record("still", 200, 1, 10, 200, 0),
  wide: record("still", 1500, 2, 10, 3000, 8000),
  wander: record("wander", 200, 3, 30),
};
for (const [name, entries] of Object.entries(recordings)) {
  const parts = entries.flatMap(({ bytes }) => [Uint8Array.of(bytes.length >> 8, bytes.length), bytes]);
  writeFileSync(join(process.argv[2], name), Buffer.concat(parts));
}
