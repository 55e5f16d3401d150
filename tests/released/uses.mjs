// The uses that capture.mjs records, by part of the surface. A part's uses run in order, on a stage of their own.
// Once a release is captured its folder holds its own copy of them, so editing this file changes only the next capture.

const words = (line) => line.split(" ");
const reading = (line) => (line.includes("--json") ? { read: "json" } : {});
const shoald = (line, more) => ({ shoald: words(line), ...reading(line), ...more });
const shoal = (line, more) => ({ shoal: words(line), ...reading(line), ...more });
const get = (path, more) => ({ get: path, read: "json", ...more });
const operator = { token: "$TOKEN" };
const post = (name, args, more) => ({ post: { name, args }, ...more });

const settingsFile = { write: { path: "$SCRATCH/small.ini", text: "[sim]\nfish = 600\n" } };
const commonFlags = (folder) => `--data $SCRATCH/${folder} --config $SCRATCH/small.ini --set sim.detail=full --fish 500 --seed 3 --threads 1 --kernel scalar`;

const serverProgram = [
  ...["--help", "-h", "--version"].map((flag) => shoald(flag)),
  ...["serve", "gateway", "simulate", "verify", "restore", "config", "capacity"].map((name) => shoald(`${name} --help`)),
  shoald(`config ${commonFlags("a")} --listen 127.0.0.1:9 --nats nats://127.0.0.1:9`, { read: "ini", ...settingsFile }),
  shoald("--fish=700 config --set=sim.seed=4", { read: "ini" }),
  shoald("config --config $SCRATCH/small.ini", { read: "ini" }),
  shoald("config", { read: "ini", env: { SHOAL_CONFIG: "$SCRATCH/small.ini" } }),
  shoald("config", { read: "ini", env: { SHOAL_DATA: "$SCRATCH" }, write: { path: "$SCRATCH/shoal.ini", text: "[sim]\nseed = 9\n" } }),
  shoald("config", {
    read: "ini",
    env: { SHOAL_LISTEN: "127.0.0.1:9", SHOAL_NATS: "nats://127.0.0.1:9", SHOAL_FISH: "800", SHOAL_SEED: "5", SHOAL_THREADS: "2", SHOAL_KERNEL: "scalar" },
  }),
  shoald(`simulate --ticks 60 --json ${commonFlags("a")}`),
  shoald("simulate --for 1s --fish 500 --dump $SCRATCH/animals.csv", { read: "csv", file: "$SCRATCH/animals.csv" }),
  shoald(`verify --json ${commonFlags("a")}`),
  shoald("verify --data $DATA"),
  shoald(`restore $BACKUP ${commonFlags("b")}`),
  { serve: words(`serve --listen 127.0.0.1:0 --nats $NATS --set nats.subject=other ${commonFlags("a")}`), signal: "SIGTERM" },
  { serve: words("--listen 127.0.0.1:0 --fish 500"), env: { SHOAL_DATA: "$SCRATCH/c" }, signal: "SIGINT" },
  { serve: words(`gateway --listen 127.0.0.1:0 --nats $NATS ${commonFlags("a")}`), signal: "SIGHUP" },
  shoald("restore $BACKUP --data $SCRATCH/b"),
  shoald("no-such-command"),
  shoald("config --set sim.no_such_setting=1"),
];

const historyLines = [
  "species",
  "species --alive --search a --limit 5",
  "species --extinct --limit 0",
  "species --at 90000",
  "show Sardine",
  "show 17",
  "tree",
  "tree 3 --living --from 0 --to now --limit 5",
  "ancestor 30 32",
  "digest --since 0",
  "events",
  "events --since 2020-01-01T10:30+01:00 --kind plague --source director --limit 1",
];

const clientProgram = [
  ...["--help", "--version", "feed --help", "status", "digest", "digest --since 24h"].map((line) => shoal(line)),
  ...historyLines.flatMap((line) => [shoal(line), shoal(`${line} --json`), shoal(`--db $BACKUP --json ${line}`)]),
  ...["csv", "alife"].map((format) => shoal(`export --format ${format}`, { read: "csv" })),
  shoal("export --format newick --root 3 --from 0 --to now --living --parents first --labels names --db $BACKUP"),
  shoal("export --format enewick --parents both --labels ids"),
  ...["get", "get sim", "get sim.detail", "objects", "objects rock", "event --list"].map((line) => shoal(`${line} --json`)),
  shoal("cross shark octopus --mutation 0.5 --drift 0.1 --count 2 --seed 7 --json"),
  shoal("feed 50% 20% --kind krill --amount 20 --json"),
  shoal("predator 300 300 --species shark --count 1 --json"),
  shoal("event shockwave 50% 50% --strength 0.5 --json"),
  shoal("schedule plankton-bloom 90m 50% 50% --strength 2 --json"),
  shoal("schedule plankton-bloom 0 --json"),
  shoal("place net 50% 40% --size 50 --json", { keep: "NET" }),
  shoal("remove $NET --json"),
  ...["preset tight", "set sim.detail full", "speed 0.5", "name 2 Boquerón", "resume", "pause", "status"].map((line) => shoal(`${line} --json`)),
  shoal("pause --url $URL --token-file $DATA/operator.token --ca-file /etc/ssl/certs/ca-certificates.crt", { env: {} }),
  shoal("pause", { env: { SHOAL_URL: "$URL", SHOAL_TOKEN: "$TOKEN" } }),
  shoal("pause --url $URL", { env: {} }),
  shoal("backup $SCRATCH/copy.shoal"),
  shoal("species --db $SCRATCH/copy.shoal"),
  shoal("show no-such-species"),
  shoal("no-such-command"),
  { watch: words("50% 50% --zoom 2 --budget 50000 --ascii") },
];

const routes = [
  { get: "/" },
  { get: "/healthz", read: "text" },
  ...["/api/status", "/api/catalog", "/api/settings", "/api/settings?key=sim", "/api/settings?key=sim.detail"].map((path) => get(path)),
  get("/api/catalog", { read: "catalog" }),
  get("/api/objects"),
  get("/api/objects?kind=rock&x=0&y=0&width=9000&height=9000"),
  ...[
    "species",
    "species?status=alive&search=a&portraits=1&order=newest&limit=2",
    "species?status=extinct&after=17&limit=1000",
    "species?at=90000&ids=1,2,17",
    "species?name=Tang",
    "species?parent=3",
    "species/1",
    "species/17",
    "species/Emberling",
    "tree",
    "tree?root=3&from=0&to=now&living=1&parents=first&portraits=1&limit=2000",
    "tree?focus=30&include=3,17&limit=8",
    "tree?after=0&limit=5",
    "census",
    "census?species=1&from=0&to=90000&after=0&limit=5",
    "events",
    "events?since=0&kind=plague&source=director&order=newest&limit=1",
    "events?after=1&limit=1000",
    "ancestor?a=30&b=32",
    "ancestor?a=1&b=2",
    "digest?since=0",
    "species/no-such-species",
    "species?no_such_parameter=1",
  ].map((path) => get(`/api/${path}`, operator)),
  ...["species", "species/1", "tree", "census", "events", "ancestor?a=1&b=2", "digest?since=0"].map((path) => get(`/api/${path}`, { at: "gateway" })),
  ...["csv", "alife"].map((format) => ({ get: `/api/export?format=${format}`, read: "csv" })),
  { get: "/api/export?format=newick&root=3&from=0&to=now&living=1&parents=first&labels=names" },
  { get: "/api/export?format=enewick" },
  { get: "/api/backup", ...operator },
  get("/api/backup"),
  get("/api/backup", { token: "wrong" }),
  get("/api/no-such-route"),
  { get: "/metrics", read: "metrics" },
  { get: "/metrics", read: "metrics", at: "gateway" },
];

const here = { x: "50%", y: 400 };
const eachCommand = [
  ["status", {}],
  ["get", { key: "sim" }],
  ["cross", { a: 1, b: "Tang" }],
  ["feed", here],
  ["predator", here],
  ["scare", here],
  ["lead", here],
  ["steer", { x: 0, y: 0 }],
  ["release", {}],
  ["event", { name: "shockwave" }],
  ["schedule", { name: "shockwave", every: 600 }],
  ["place", { kind: "heater", ...here }],
  ["remove", { id: "$HEATER" }],
  ["preset", { name: "tight" }],
  ["set", { key: "sim.detail", value: "full" }],
  ["resume", {}],
  ["pause", {}],
  ["speed", { factor: 1 }],
  ["name", { species: 1, text: "Pilchard" }],
];
const endsOfRanges = [
  ["cross", { a: 1, b: 2, mutation: 0, drift: 0, count: 1, seed: 0 }],
  ["cross", { a: 1, b: 2, mutation: 1, drift: 1, count: 12, seed: Number.MAX_SAFE_INTEGER }],
  ["feed", { x: 0, y: "0%", kind: "krill", amount: 1 }],
  ["feed", { x: "100%", y: "100%", amount: 1000 }],
  ["lead", here],
  ["steer", { x: -1, y: -1 }],
  ["steer", { x: 1, y: 1 }],
  ["event", { name: "shockwave", ...here, strength: 0.1 }],
  ["event", { name: "plankton-bloom", ...here, strength: 3 }],
  ["schedule", { name: "shockwave", every: 31536000, ...here, strength: 3 }],
  ["schedule", { name: "shockwave", every: 0, strength: 0.1 }],
  ["predator", { ...here, species: "shark", count: 1 }],
  ["predator", { ...here, species: 14, count: 1000 }],
  ["place", { kind: "net", ...here, size: 20 }],
  ["place", { kind: "heater", ...here, size: 200 }],
  ["speed", { factor: 0.05 }],
  ["speed", { factor: 100 }],
  ["set", { key: "forces.cohesion", value: 0.25 }],
  ["set", { key: "director.enabled", value: false }],
  ["set", { key: "forces.cohesion", value: "default" }],
  ["name", { species: "Tang", text: "T".repeat(95) }],
];

const commands = [
  ...eachCommand.map(([name, args]) => post(name, args, { ...operator, ...(name === "place" && { keep: "HEATER" }) })),
  ...eachCommand.map(([name, args]) => post(name, args)),
  post("set", { key: "visitors.role", value: "viewer" }, operator),
  ...eachCommand.map(([name, args]) => post(name, args)),
  ...endsOfRanges.map(([name, args]) => post(name, args, operator)),
  { post: { name: "feed", args: here, key: "k".repeat(128) }, ...operator },
  { post: { name: "status" }, padding: 8000 },
  post("no-such-command", {}),
  post("feed", { x: "left" }, operator),
  post("status", {}, { token: "wrong" }),
];

const budgets = [
  post("set", { key: "visitors.budget", value: 10 }, operator),
  post("set", { key: "visitors.refill", value: 0.001 }, operator),
  post("predator", here),
  post("predator", here),
];

const send = (socket, message, answer) => ({ send: message, socket, answer });
const command = (name, args) => ({ type: "command", id: 1, name, args });
const messages = [
  send("visitor", { type: "hello" }, "welcome"),
  send("visitor", null, "clock"),
  send("visitor", command("feed", here), "result"),
  send("visitor", command("pause", {}), "result"),
  send("visitor", { type: "view" }, "error"),
  send("operator", { type: "hello", token: "$TOKEN" }, "welcome"),
  ...eachCommand.filter(([name]) => name !== "remove").map(([name, args]) => send("operator", command(name, args), "result")),
  send("operator", { ...command("event", { name: "oil-spill", ...here }), id: "text", key: "once" }, "result"),
  send("stranger", { type: "hello", token: "wrong" }, "error"),
  send("stranger", null, "welcome"),
  send("operator", command("resume", {}), "result"),
  {
    view: { x: 0, y: 0, width: 1920, height: 1080, pixels: 1920, budget: 1000000, debug: true },
    awaited: ["$.tiles[]", "$.clock", "$.species[]", "$.populations[]", "$.events[]", "$.overview", "$.debug"],
  },
];

const stableTables = ["species", "census", "events", "genes", "traits", "food_preferences", "deaths", "species_details", "world", "vocabulary"];

/** Gives every setting its least and its greatest value and each of its choices: by flag, by variable and in a file. */
function settingUses(rules) {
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

export const allSettings = get("/api/settings", { read: "settings" });

/** `rules` are the settings' rules, as `allSettings` gives them. */
export const usesByPart = (rules) => ({
  shoald: serverProgram,
  capacity: [shoald(`capacity --json ${commonFlags("a")}`, settingsFile)],
  shoal: clientProgram,
  settings: [allSettings, ...settingUses(rules)],
  routes,
  commands,
  budgets,
  messages,
  sql: stableTables.map((table) => ({ sql: `SELECT * FROM ${table}` })),
});
