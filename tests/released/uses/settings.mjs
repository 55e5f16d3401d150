// Uses of the settings, made from the rules that the release itself gives for them.
import { get, shoald } from "./forms.mjs";

/** Gives every setting its least and its greatest value and each of its choices: by flag, by variable and in a file. */
function rangeUses(rules) {
  const valuesOf = ({ type, least, most, choices }) => choices ?? { switch: ["off", "on"], text: [] }[type] ?? [least, most];
  const rounds = Math.max(...Object.values(rules).map((rule) => valuesOf(rule).length));
  const uses = Array.from({ length: rounds }, (_, round) => {
    const pairs = Object.entries(rules).map(([key, rule]) => [key, valuesOf(rule)[round]]).filter(([, value]) => value !== undefined);
    const text = pairs.map(([key, value]) => `[${key.replace(".", "]\n")} = ${value}\n`).join("");
    return [
      { shoald: ["config", ...pairs.map(([key, value]) => `--set=${key}=${value}`)], read: "ini" },
      shoald("config", { read: "ini", env: Object.fromEntries(pairs.map(([key, value]) => [`SHOAL_${key.replace(".", "_").toUpperCase()}`, String(value)])) }),
      shoald("config --config $SCRATCH/all.ini", { read: "ini", write: { path: "$SCRATCH/all.ini", text } }),
    ];
  });
  return uses.flat();
}

// A text has no ends to try, so these are forms that the docs give.
const texts = [
  ["server.trusted_proxies=10.0.0.0/8, 192.168.1.7, ::1", "director.events=all except oil-spill, trawler, plague"],
  ["director.events=shockwave, plankton-bloom", "hours.open=tue-fri 09:00-18:00; sat-sun 10:00-20:00"],
  ["director.events=none", "hours.open=tue-sat 09:00-18:00, sun and holidays 10:00-16:00"],
  ["hours.holidays=24-26 dec, 31 Dec - 1 Jan, 1.5., 2027-03-26, 2027-07-01 to 2027-07-14", "hours.open=Mo-Su 10:00-18:00; Th 10:00-21:00; Mo off"],
];

export const allSettings = get("/api/settings", { read: "settings" });

/** `rules` are the settings' rules, as `allSettings` gives them. */
export const settingUses = (rules) => [
  allSettings,
  ...rangeUses(rules),
  ...texts.map((assignments) => ({ shoald: ["config", ...assignments.map((each) => `--set=${each}`)], read: "ini" })),
];
