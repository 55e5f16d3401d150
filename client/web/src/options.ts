// How the query of the page's address sets a screen up.
import { AddressFields } from "./address-fields.ts";
import { readLanguage } from "./offered-languages.ts";
import { nearName, plain, readSwitch, type Units } from "./typed-values.ts";

// prettier-ignore
export const FEATURES = [
  "move", "feed", "predator", "scare", "lead", "card", "places", "species", "tree", "web", "lab", "language", "share",
  "help", "operate", "debug", "clips", "create",
] as const;
export type Feature = (typeof FEATURES)[number];

const NAMES = ["lang", "kiosk", "allow", "idle", "wall", "screen", "budget", "fps", "resolution"] as const;
type OptionFields = AddressFields<(typeof NAMES)[number]>;

const KIOSK_FEATURES: readonly Feature[] = ["move", "feed", "card"];
/** Other words that `allow` takes. Look is the name on the button of the tool that opens cards. */
const FEATURE_SETS = new Map<string, readonly Feature[]>([
  ...FEATURES.map((feature): [string, Feature[]] => [feature, [feature]]),
  ["look", ["card"]],
  ["all", FEATURES],
  ["none", []],
]);

const SECONDS: Units = [
  [/^(s|secs?|seconds?)$/, 1],
  [/^(m|mins?|minutes?)$/, 60],
  [/^(h|hrs?|hours?)$/, 3600],
];
const KILOBYTES: Units = [
  [/^kb?(\/s)?$/, 1],
  [/^mb?(\/s)?$/, 1000],
];
const RATE: Units = [[/^(fps|hz)$/, 1]];
const FACTOR: Units = [
  [/^[x×]$/, 1],
  [/^%$/, 0.01],
];

export interface Wall {
  readonly columns: number;
  readonly rows: number;
  readonly column: number;
  readonly row: number;
}

function readWall(query: OptionFields): Wall | undefined {
  const shape = query.read("wall", "3x2", (typed) => /^([1-9]\d?) *[x×*] *([1-9]\d?)$/.exec(plain(typed)) ?? undefined);
  if (!shape) return undefined;
  const [columns, rows] = [Number(shape[1]), Number(shape[2])];
  const screen = query.number("screen", "1", 1, columns * rows) ?? 1;
  if (!Number.isInteger(screen)) query.complaints.push(["addressUnreadable", "screen", query.all("screen")[0], "1"]);
  const index = Math.floor(screen) - 1;
  return { columns, rows, column: index % columns, row: Math.floor(index / columns) };
}

function readAllowed(query: OptionFields): readonly Feature[] {
  if (query.all("allow").length === 0) return KIOSK_FEATURES;
  const words = plain(query.all("allow").join()).match(/[^\s,;|+[\]]+/g) ?? [];
  return words.flatMap((word) => {
    const [features, meant] = [FEATURE_SETS.get(word), nearName(word, FEATURES)];
    if (!features) query.complaints.push(meant ? ["addressMisspelt", word, meant] : ["addressNoFeature", word]);
    return features ?? [];
  });
}

export function readOptions(search: string) {
  const query: OptionFields = new AddressFields(search, NAMES);
  const wall = readWall(query);
  // A kiosk whose switch cannot be read stays locked.
  const kiosk = (query.read("kiosk", "on", readSwitch) ?? query.all("kiosk").length > 0) && !wall;
  const needs = (name: "allow" | "idle" | "screen", other: string, given: boolean) => {
    if (!given && query.all(name).length > 0) query.complaints.push(["addressNeeds", name, other]);
  };
  needs("allow", "kiosk", kiosk || !!wall);
  needs("idle", "kiosk", kiosk || !!wall);
  needs("screen", "wall", query.all("wall").length > 0);
  const kilobytes = query.number("budget", "4000", 1, 1e6, KILOBYTES) ?? (wall ? 4000 : undefined);
  return {
    wall,
    kiosk,
    features: new Set<Feature>(wall ? [] : kiosk ? readAllowed(query) : FEATURES),
    language: query.read("lang", "fr", readLanguage),
    idleSeconds: query.number("idle", "45", 1, 86400, SECONDS) ?? 45,
    /** Bytes a second. */
    budget: kilobytes && kilobytes * 1000,
    framesPerSecond: query.number("fps", "30", 0.1, 1000, RATE),
    /** Canvas pixels to a CSS pixel; without it, as many as the machine keeps up with. */
    resolution: query.number("resolution", "1", 0.1, 4, FACTOR),
    complaints: query.complaints,
  };
}

export type Options = ReturnType<typeof readOptions>;
