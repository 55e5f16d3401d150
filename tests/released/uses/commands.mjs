// Uses of the commands, over HTTP: by each role, at the ends of their ranges, and where they are refused.
import { operator, post } from "./forms.mjs";

export const here = { x: "50%", y: 400 };
export const eachCommand = [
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

export const commands = [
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

export const budgets = [
  post("set", { key: "visitors.budget", value: 10 }, operator),
  post("set", { key: "visitors.refill", value: 0.001 }, operator),
  post("predator", here),
  post("predator", here),
];

/** In an order in which an operator's all succeed, on a world that has had no creature and no programme. */
export const eachCommand2 = [
  ["locate", { species: "Tang" }],
  ["design", {}],
  ["create", here],
  ["creature", { id: 1 }],
  ["names", {}],
  ["lead", here],
  ["steer-to", here],
  ["event", { name: "oil-spill", ...here }],
  ["cancel", { event: "oil-spill" }],
  ["schedule", { name: "shockwave", every: "30m", ...here }],
  ["schedules", {}],
  ["programme-add", { when: "daily 15:00", command: "feed 50% 15% --amount 600" }],
  ["programme", {}],
  ["programme-remove", { id: 1 }],
  ["token-add", { name: "button" }],
  ["tokens", {}],
  ["token-revoke", { name: "button" }],
];

const staff = { token: "$STAFF" };
const set = (key, value) => post("set", { key, value }, operator);
const typedName = (name) => post("create", { ...here, like: "Tang", name }, { keep: "CREATURE", from: "creature" });
const reviews = ["approve", "reject"].map((name) => [name, { creature: "$CREATURE" }]);

const endsOfRanges2 = [
  ["design", { like: 1, genes: { hue: 0, spines: 1 }, seed: 0 }],
  ["design", { like: "Tang", seed: Number.MAX_SAFE_INTEGER, founder: "F".repeat(80) }],
  ["create", { x: "0%", y: 0, like: 1, genes: { hue: 0, spines: 1 }, name: "N".repeat(80) }],
  ...["tue-sun 11:00, 15:00", "mon, wed 3pm", "daily except monday 11:00 and 15:00", "31 dec noon", "tomorrow 11:00", "1 May 2099 10am"].map((when) => [
    "programme-add",
    { when, command: "name 1 Pilchard" },
  ]),
  ["token-add", { name: "keeper", role: "operator" }],
  ["feed", { X: "50 %", y: " 100 ", kind: "", amount: null }],
  ["event", { name: "Whale Fall", strength: "2x" }],
  ["speed", { factor: "200%" }],
  ["locate", { species: "#1" }],
  ["locate", { species: "s1" }],
];

const refusals2 = [
  ["cancel", { event: 4294967295 }],
  ["creature", { id: 999 }],
  ["approve", { creature: 1 }],
  ["locate", { species: "no-such-species" }],
  ["name", { species: 1, text: "Tang" }],
  ["predator", { ...here, species: "Tang" }],
  ["feed", { x: 1e6, y: 0 }],
  ["feed", { ...here, amount: 1e9 }],
  ["remove", { id: 999999 }],
  ["set", { key: "sim.threads", value: 1 }],
  ["programme-add", { when: "never", command: "pause" }],
  ["programme-remove", { id: 4294967295 }],
  ["token-add", { name: "keeper" }],
  ["token-revoke", { name: "nobody" }],
];

export const commands2 = [
  ...eachCommand2.map(([name, args]) => post(name, args, operator)),
  post("token-add", { name: "desk", role: "staff" }, { ...operator, keep: "STAFF", from: "token" }),
  ...reviews.flatMap(([name, args]) => [typedName(`To ${name}`), post("names", {}, staff), post(name, args), post(name, args, staff)]),
  ...[...eachCommand.filter(([name]) => name !== "remove"), ...eachCommand2].map(([name, args]) => post(name, args, staff)),
  post("remove", { id: 1 }, staff),
  ...eachCommand2.map(([name, args]) => post(name, args)),
  ...[...endsOfRanges2, ...refusals2].map(([name, args]) => post(name, args, operator)),
  { post: { name: "feed", ...here }, ...operator },
  { post: { name: "feed", args: JSON.stringify(here) }, ...operator },
  set("visitors.creature_slots", 1),
  post("create", here),
  set("visitors.creature_names", "off"),
  post("create", { ...here, name: "Typed" }),
  set("visitors.creatures", "off"),
  post("create", here),
  set("visitors.role", "viewer"),
  ...eachCommand2.map(([name, args]) => post(name, args)),
  post("token-revoke", { name: "desk" }, operator),
  post("status", {}, staff),
];
