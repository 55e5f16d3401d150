// Uses of the WebSocket's messages.
import { eachCommand, eachCommand2, here } from "./commands.mjs";

const send = (socket, message, answer) => ({ send: message, socket, answer });
const command = (name, args) => ({ type: "command", id: 1, name, args });
export const messages = [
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

const result = (socket, name, args) => send(socket, command(name, args), "result");
const change = (socket, having) => ({ ...send(socket, null, "change"), having });
const set = (key, value) => result("operator", "set", { key, value });

/** On a frozen world, which has land, an exhibit and a programme. */
export const messages2 = [
  { view: { x: 0, y: 0, width: 1920, height: 1080, pixels: 1920, budget: 1000000 }, awaited: ["$.land.landmarks[]", "$.coarse", "$.sights[]", "$.species[]"] },
  send("visitor", { type: "hello" }, "welcome"),
  ...[{ state: "begin" }, { state: "end", idle: 86400 }, { state: "continue", idle: 0 }].map((args) => result("visitor", "visit", args)),
  send("operator", { type: "hello", token: "$TOKEN" }, "welcome"),
  result("operator", "programme-add", { when: "daily 12:00", command: "feed 50% 15% --amount 20" }),
  change("visitor", "programme"),
  ...eachCommand2.map(([name, args]) => result("operator", name, args)),
  { ...result("operator", "token-add", { name: "desk" }), keep: "STAFF", from: "token" },
  send("staff", { type: "hello", token: "$STAFF" }, "welcome"),
  result("staff", "approve", { creature: 2 }),
  result("staff", "reject", { creature: 3 }),
  result("staff", "name", { species: 1, text: "Pilchard" }),
  change("visitor", "renamed"),
  result("operator", "token-revoke", { name: "desk" }),
  change("staff", "role"),
  set("server.public_url", "http://127.0.0.1:9"),
  change("visitor", "public_url"),
  change("operator", "settings"),
  set("visitors.creature_names", "off"),
  change("visitor", "creatures"),
  set("visitors.refill", 2),
  change("visitor", "budget"),
  result("operator", "release", {}),
  result("visitor", "steer-to", here),
  result("visitor", "lead", here),
  set("visitors.role", "viewer"),
  change("visitor", "lead_ended"),
];
