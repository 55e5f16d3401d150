// The script time that the viewer's decoder needs for a view of over 20,000 fish, all in the near tier.
import { decode } from "@msgpack/msgpack";
import { createDecoder, record } from "../../rig/recording.mjs";

const WARMING_FRAMES = 40;
const entries = record("still", 22000, 1, WARMING_FRAMES + 200, 10000, 4e6);
const decoder = createDecoder();
const times = { "unpack and apply a frame": [], "advance a picture": [], "both, as in every third picture": [] };

// Processor time, which counts the garbage collector's threads too.
function milliseconds(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

entries.forEach(({ bytes }, index) => {
  const applying = milliseconds(() => decoder.apply(decode(bytes), index * 50));
  const [advancing] = [0, 1, 2].map((picture) => milliseconds(() => decoder.advance((index + picture / 3) * 50)));
  if (index >= WARMING_FRAMES) Object.values(times).forEach((list, i) => list.push([applying, advancing, applying + advancing][i]));
});

const { animals, food, objects } = decoder.scene;
console.log(`${animals.held} animals, ${food.held} pieces of food, ${objects.held} objects`);
for (const [name, list] of Object.entries(times)) {
  const at = (share) => list.sort((a, b) => a - b)[Math.floor(share * list.length)].toFixed(2);
  console.log(`${name.padEnd(32)} ${at(0.5)} ms at the median, ${at(0.95)} at the 95th percentile`);
}
