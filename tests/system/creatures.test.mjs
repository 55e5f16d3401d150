// Visitors' creatures: releasing them, their queue, their names, and what is kept of all three.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { run, startServer, temporaryFolder, until } from "./harness.mjs";
import { startFleet } from "./nats.mjs";
import { openWatch } from "./tmux.mjs";

const RICH = { "visitors.budget": 1e5, "visitors.total_budget": 1e6 };
const MIDDLE = { x: "50%", y: "20%" };
const sql = (data, query) => execFileSync("sqlite3", ["-readonly", join(data, "shoal.db"), query], { encoding: "utf8" }).trim();

const asVisitor = (server, name, args, address = "192.0.2.1") =>
  server.command(name, args, { token: null, headers: { "X-Forwarded-For": address } });

async function create(server, args = {}, address = undefined) {
  const result = await asVisitor(server, "create", { ...MIDDLE, ...args }, address);
  assert.ok(result.ok, JSON.stringify(result));
  return result.data;
}

const askAfter = async (server, id) => (await asVisitor(server, "creature", { id })).data;

async function assertVerifies(data) {
  const { status, stdout, stderr } = await run("shoald", ["verify", "--json", "--data", data]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

test("a creature is released from the terminal, HTTP and the WebSocket, and survives a kill", async (t) => {
  const server = await startServer(t, { fish: 1000, settings: RICH });
  const typed = await server.shoal("create", "50%", "20%", "--like", "tang", "--gene", "Tail Span=80%", "--gene", "hue=.25", "--name", "Class 4B", "--json");
  assert.equal(typed.status, 0, typed.stderr);
  const first = JSON.parse(typed.stdout).data;
  assert.equal(first.name, "Class 4B");
  assert.deepEqual([first.genes.tail_span, first.genes.hue.toFixed(2), first.like], [0.8, "0.25", 3]);

  const { data: design } = await asVisitor(server, "design", { like: "Sardine", genes: { spines: 1 } });
  assert.deepEqual([design.food, design.defence, design.names.length, design.queue.wait_seconds], ["plankton", "spines", 6, 0]);
  const second = await create(server, { x: design.x, y: design.y, like: design.like, genes: design.genes, name: design.names[2] });
  assert.deepEqual([second.name, second.name_waits, second.position], [design.names[2], false, 0]);
  const { data: found } = await asVisitor(server, "locate", { species: second.id });
  assert.equal(found.places.reduce((sum, { count }) => sum + count, 0), found.population);
  assert.ok(found.population > 0 && Math.hypot(found.x - design.x, found.y - design.y) < 600);

  const client = await server.connect();
  assert.deepEqual(client.welcome.creatures, { open: true, typed_names: true });
  const third = await client.command("create", MIDDLE);
  assert.equal(Math.round(client.welcome.budget.left - third.budget.left), 20);
  await server.stop("SIGKILL");

  await assertVerifies(server.data);
  assert.equal(sql(server.data, "SELECT id, parent_a FROM species WHERE origin = 'visitor'"), `${first.id}|3\n${second.id}|1\n${third.data.id}|${third.data.like}`);
  await server.start();
  assert.equal((await server.get("/api/status")).recovery, "exact");
  assert.deepEqual((await askAfter(server, second.creature)).genes, second.genes);
  assert.match((await server.shoal("locate", "class 4b")).stdout, /^Class 4B: \d+, thickest at/);
  assert.match((await server.shoal("design", "--like", "crab")).stdout, /would eat carrion[^]*safety +#+\.* +\d+%[^]*claws +\d/);
});

test("a bad design is refused with its cause, and costs nothing", async (t) => {
  const server = await startServer(t, { fish: 200, settings: { "visitors.refill": 0.001 } });
  const many = Object.fromEntries(Array.from({ length: 65 }, (_, index) => [`g${index}`, 0]));
  for (const [args, cause] of [
    [{ genes: { bulk: 1.01 } }, /gene bulk must be a number from 0 to 1/],
    [{ genes: { bulk: -0.1 } }, /gene bulk must be a number from 0 to 1/],
    [{ genes: { bulk: "NaN" } }, /'NaN' is not a number/],
    [{ genes: { bulk: null } }, /gene bulk must be a number/],
    [{ genes: { bulc: 0.5 } }, /no gene 'bulc' \(did you mean 'bulk'/],
    [{ genes: { tail_fork: 0, "Tail Fork": 1 } }, /tail_fork was given twice/],
    [{ genes: [0.5] }, /genes must be a map/],
    [{ genes: many }, /up to 64 names/],
    [{ like: "Sardin" }, /did you mean/],
    [{ x: -5 }, /outside the world/],
    [{ name: "\u001b[2Jfish" }, /name/],
    [{ name: "=1+1" }, /name/],
    [{ name: "#2" }, /would read as an id/],
    [{ name: "é".repeat(41) }, /1 to 80 bytes/],
  ]) {
    const { ok, error, budget } = await asVisitor(server, "create", { ...MIDDLE, ...args });
    assert.ok(!ok && budget.left === 30, JSON.stringify(args));
    assert.match(error.message, cause);
  }
  const socket = await server.connect();
  socket.send({ type: "command", id: 1, name: "create", args: { ...MIDDLE, genes: { bulk: NaN } } });
  assert.match(JSON.stringify(await Promise.any([socket.next("error"), socket.next("result")])), /finite|NaN|must be a number/);
  const twice = await server.shoal("create", 1, 1, "--gene", "hue=0", "--gene", "hue=1");
  assert.deepEqual([twice.status, /gives hue twice/.test(twice.stderr)], [2, true]);
  assert.equal((await asVisitor(server, "creature", { id: 1 })).error.reason, "no_such_creature");
  await create(server);
  assert.equal((await asVisitor(server, "create", MIDDLE)).error.reason, "budget_spent");
});

test("a typed name is seen by nobody until an operator approves it", async (t) => {
  const server = await startServer(t, { fish: 1000, settings: { ...RICH, "server.log_level": "debug" } });
  await server.command("set", { key: "visitors.creature_slots", value: 3 });
  const markup = "<img src=x>'Zoë\"";
  const watcher = await server.connect();
  const made = [];
  for (const name of [markup, "Rude word", "Sardine", "Zoë waits"]) made.push(await create(server, { name }));
  assert.deepEqual(made.map(({ name_waits, position }) => [name_waits, position]), [[true, 0], [true, 0], [true, 0], [true, 1]]);

  const paths = ["/api/species?portraits=1", `/api/species/${made[0].id}`, "/api/events", "/api/catalog", "/api/status"];
  const seen = await Promise.all(paths.map((path) => server.get(path)));
  assert.doesNotMatch(JSON.stringify([seen, made, await askAfter(server, 1), await askAfter(server, 4)]) + server.log, /Zoë|Rude/);
  for (const name of ["names", "approve", "reject"]) assert.equal((await asVisitor(server, name, name === "names" ? {} : { creature: 1 })).status, 403);
  assert.match((await server.shoal("names")).stdout, /1 +<img src=x>'Zoë" +\w+.*\n +2 +Rude word/);

  await server.shoal("approve", 1);
  assert.deepEqual((await watcher.next("change", ({ renamed }) => renamed)).renamed, { id: made[0].id, name: markup });
  assert.match((await server.shoal("reject", 2)).stdout, new RegExp(`keeps the name ${made[1].name}`));
  assert.equal((await server.command("approve", { creature: 3 })).data.name, `Sardine (${made[2].id})`);
  assert.equal((await server.command("approve", { creature: 2 })).error.reason, "no_name_waits");
  await server.command("approve", { creature: 4 });
  await server.command("set", { key: "visitors.creature_slots", value: 4 });
  const last = await until("the fourth", async () => (await askAfter(server, 4)).id);
  assert.deepEqual((await server.command("names")).data.names, []);
  await server.stop();
  await assertVerifies(server.data);
  assert.equal(sql(server.data, "SELECT name FROM species WHERE origin = 'visitor'"), [markup, made[1].name, `Sardine (${made[2].id})`, "Zoë waits"].join("\n"));
  assert.equal(sql(server.data, "SELECT typed_name IS NULL, species_id FROM creatures WHERE id IN (2, 4)"), `1|${made[1].id}\n0|${last}`);
});

test("addresses take turns in a queue that outlives a restart, and a fork forgets what came later", async (t) => {
  const server = await startServer(t, { fish: 1000, settings: RICH });
  await server.command("set", { key: "visitors.creature_slots", value: 1 });
  const order = async () => {
    const tickets = await Promise.all([2, 3, 4, 5, 6].map((id) => askAfter(server, id)));
    return tickets.filter(({ position }) => position).sort((a, b) => a.position - b.position);
  };
  for (const address of ["192.0.2.1", "192.0.2.1", "192.0.2.1", "192.0.2.1", "192.0.2.2", "192.0.2.3"]) await create(server, {}, address);
  const waiting = await order();
  assert.deepEqual(waiting.map(({ creature }) => creature), [2, 5, 6, 3, 4]);
  assert.ok(waiting.every(({ id, wait_seconds }, index) => id === null && wait_seconds > (waiting[index - 1]?.wait_seconds ?? 0)));
  const { tick } = await server.ticks(2);

  await server.command("pause");
  await server.stop("SIGKILL");
  await server.start();
  await server.command("resume");
  await server.command("set", { key: "visitors.creature_slots", value: 3 });
  await until("two releases", async () => (await order()).length === 3);
  assert.deepEqual((await order()).map(({ creature }) => creature), [6, 3, 4]);
  assert.ok((await asVisitor(server, "locate", { species: (await askAfter(server, 1)).id })).data.population > 0);

  for (let more = 0; more < 30; more++) await create(server, {}, "192.0.2.4");
  const { error } = await asVisitor(server, "create", MIDDLE, "192.0.2.4");
  assert.ok(error.reason === "queue_full" && error.retry_after > 0, JSON.stringify(error));
  for (let more = 0; more < 27; more++) await create(server, {}, "192.0.2.5");
  assert.match((await asVisitor(server, "create", MIDDLE, "192.0.2.6")).error.message, /^60 creatures are already waiting/);
  await server.stop();
  await assertVerifies(server.data);
  assert.doesNotMatch(execFileSync("sqlite3", ["-readonly", join(server.data, "shoal.db"), ".dump"], { encoding: "utf8" }), /192\.0\.2/);

  const into = join(temporaryFolder(), "fork");
  const forked = await run("shoald", ["fork", "--data", server.data, "--into", into, "--at", tick - 1]);
  assert.equal(forked.status, 0, forked.stderr);
  assert.equal(sql(into, "SELECT count(*), count(species_id) FROM creatures"), "6|1");
  await assertVerifies(into);
});

test("an operator can switch off typed names, and creatures", async (t) => {
  const server = await startServer(t, { fish: 1000, settings: RICH });
  const watcher = await server.connect();
  await server.command("set", { key: "visitors.creature_slots", value: 1 });
  await server.command("set", { key: "visitors.creature_names", value: "off" });
  assert.deepEqual((await watcher.next("change", ({ creatures }) => creatures)).creatures, { open: true, typed_names: false });
  assert.equal((await asVisitor(server, "create", { ...MIDDLE, name: "Mine" })).error.reason, "typed_names_off");
  const [offered] = (await asVisitor(server, "design")).data.names;
  assert.equal((await create(server, { name: offered.toUpperCase() })).name, offered);
  const held = await create(server);

  await server.command("set", { key: "visitors.creatures", value: "off" });
  await server.command("set", { key: "visitors.creature_slots", value: 3 });
  assert.equal((await asVisitor(server, "create", MIDDLE)).error.reason, "creatures_off");
  assert.ok((await server.command("create", MIDDLE)).data.id);
  await server.ticks(70);
  assert.equal((await askAfter(server, held.creature)).position, 1);
});

test("`shoal watch` releases one at its cursor, and tells of it", async (t) => {
  const server = await startServer(t, { fish: 1000 });
  const terminal = await openWatch(t, server, { columns: 160, rows: 50 });
  await terminal.enter(":create --like tang --gene hue=0.1 --gene spines=1 --name Prickle");
  await terminal.shows(/Creature 1, Prickle, is released/);
  await terminal.shows(/Prickle[^]*made by a visitor/);
});

test("a gateway passes all of it on", async (t) => {
  const [gateway] = (await startFleet(t, { fish: 1000, gateways: 1, settings: RICH })).gateways;
  const visitor = await gateway.connect();
  assert.equal(visitor.welcome.creatures.open, true);
  const { data } = await visitor.command("create", { ...MIDDLE, genes: { hue: 0.2 }, name: "Far away" });
  assert.equal((await askAfter(gateway, data.creature)).genes.hue, 0.2);
  await gateway.command("approve", { creature: data.creature });
  assert.equal((await visitor.next("change", ({ renamed }) => renamed)).renamed.name, "Far away");
});
