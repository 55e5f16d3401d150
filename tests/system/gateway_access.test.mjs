// NATS's own credentials and TLS, and mistakes in the nats.* settings.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launch, run, startServer, temporaryFolder, until } from "./harness.mjs";
import { startGateway, startNats } from "./nats.mjs";
import { newAccount } from "./nats_accounts.mjs";

const SECRET = "correct-horse-battery";
const folder = temporaryFolder();

function fileOf(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

function certificate(name, alternativeName) {
  const [cert, key] = ["pem", "key"].map((ending) => join(folder, `${name}.${ending}`));
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2".split(" ");
  execFileSync("openssl", [...request, "-subj", `/CN=${name}`, "-addext", `subjectAltName=${alternativeName}`, "-out", cert, "-keyout", key], { stdio: "pipe" });
  return { cert, key };
}

const flagsOf = (settings) => Object.entries(settings).flatMap(([key, value]) => ["--set", `${key}=${value}`]);

/** What a gateway that cannot connect has logged, once it is stopped. */
async function complaintOf(settings) {
  const gateway = launch("shoald", ["gateway", "--listen", "127.0.0.1:0", ...flagsOf(settings)]);
  await until("a complaint", () => /connect(ed)? to NATS/.test(gateway.stderr) || gateway.child.exitCode !== null);
  gateway.child.kill();
  const { status, stderr } = await gateway.ended;
  assert.equal(status, 0, stderr);
  return stderr;
}

async function assertServes(t, settings, gatewaySettings = settings) {
  const server = await startServer(t, { fish: 200, settings });
  const gateway = await startGateway(t, server, gatewaySettings);
  assert.equal((await gateway.command("feed", { x: 10, y: 10 })).ok, true);
  const told = server.log + gateway.log + (await gateway.request("/api/settings")).text;
  assert.ok(!told.includes(SECRET) && !told.includes(server.token));
}

test("a password, and TLS with certificates on both sides", async (t) => {
  const [own, client] = [certificate("nats", "IP:127.0.0.1"), certificate("client", "DNS:client")];
  const nats = await startNats(t, `
    tls { cert_file: "${own.cert}", key_file: "${own.key}", ca_file: "${client.cert}", verify: true, timeout: 20 }
    authorization { timeout: 20, users: [
      { user: world, password: "${SECRET}", permissions: { publish: ["shoal.all", "shoal.gateway.*"], subscribe: ["shoal.join", "shoal.world.*"] } }
      { user: gateway, password: "${SECRET}", permissions: { publish: ["shoal.join", "shoal.world.*"], subscribe: ["shoal.all", "shoal.gateway.*"] } }
    ] }`);
  const settings = {
    "nats.url": `tls://127.0.0.1:${nats.port}`,
    "nats.user": "gateway",
    "nats.secret_file": fileOf("secret", `${SECRET}\n`),
    "nats.ca_file": own.cert,
    "nats.cert_file": client.cert,
    "nats.key_file": client.key,
  };
  await assertServes(t, { ...settings, "nats.user": "world" }, settings);
  const refused = await complaintOf({ ...settings, "nats.secret_file": fileOf("wrong", `not-${SECRET}`) });
  assert.match(refused, /Authorization Violation.*see nats.user/);
  assert.ok(!refused.includes(SECRET));
  assert.match(await complaintOf({ ...settings, "nats.ca_file": client.cert }), /cannot connect.*see nats.ca_file/);
});

test("a certificate for another host is refused, and so is a NATS without TLS when TLS is asked for", async (t) => {
  const other = certificate("other", "DNS:other.example");
  const [secure, plain] = await Promise.all([startNats(t, `tls { cert_file: "${other.cert}", key_file: "${other.key}" }`), startNats(t)]);
  assert.match(await complaintOf({ "nats.url": `tls://127.0.0.1:${secure.port}`, "nats.ca_file": other.cert }), /cannot connect.*see nats.ca_file/);
  assert.match(await complaintOf({ "nats.url": `tls://127.0.0.1:${plain.port}` }), /cannot connect.*[Ss]ecure/);
});

test("a token, and a list of servers of which one is down", async (t) => {
  const [nats, down] = await Promise.all([startNats(t, `authorization { timeout: 20, token: "${SECRET}" }`), startNats(t)]);
  await down.kill();
  await assertServes(t, { "nats.url": `${down.url},${nats.url}`, "nats.secret_file": fileOf("token", SECRET) });
});

test("a credentials file", async (t) => {
  const { config, credentials } = newAccount();
  const { url } = await startNats(t, config);
  await assertServes(t, { "nats.url": url, "nats.credentials_file": fileOf("user.creds", credentials) });
  assert.match(await complaintOf({ "nats.url": url, "nats.credentials_file": fileOf("other.creds", newAccount().credentials) }), /Authorization Violation/);
});

test("mistakes in the settings are named, and a secret in a URL is not repeated", async (t) => {
  const { url } = await startNats(t);
  const cases = [
    [[], 2, /gateway needs --nats URL/],
    [["--nats", "127.0.0.1:4222"], 2, /not a URL like nats:\/\/HOST:4222/],
    [["--nats", url.replace("//", `//me:${SECRET}@`)], 2, /may not hold credentials; use nats.user/],
    [["--nats", url, "--set", "nats.subject=a.*"], 2, /not a NATS subject/],
    [["--nats", url, "--set", "nats.user=me"], 1, /nats.user needs its password in nats.secret_file/],
    [["--nats", url, "--set", `nats.secret_file=${folder}/absent`], 1, /nats.secret_file: cannot read .*absent: No such file/],
    [["--nats", url, "--set", `nats.ca_file=${fileOf("junk", "junk")}`], 1, /nats.ca_file cannot be used/],
    [["--nats", url, "--set", `nats.cert_file=${folder}/junk`], 1, /go together/],
  ];
  for (const [args, expected, message] of cases) {
    const { status, stderr } = await run("shoald", ["gateway", "--listen", "127.0.0.1:0", ...args]);
    assert.match(stderr, message);
    assert.ok(status === expected && !stderr.includes(SECRET), stderr);
  }
  const world = await run("shoald", ["--data", temporaryFolder(), "--fish", 200, "--listen", "127.0.0.1:0", "--nats", url, "--set", "nats.user=me"]);
  assert.deepEqual([world.status, /nats.user needs/.test(world.stderr)], [1, true]);
});

test("a build without libnats says that it has no gateways", async (t) => {
  const { url } = await startNats(t);
  for (const args of [["gateway"], ["serve", "--data", temporaryFolder()]]) {
    const { status, stderr } = await run("shoald_without_nats", [...args, "--listen", "127.0.0.1:0", "--nats", url]);
    assert.deepEqual([status, /built without libnats.*install libnats-dev/.test(stderr)], [1, true]);
  }
});
