// A real nats-server on loopback, and a world with gateways behind it.
import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { atEnd, launch, startServer, temporaryFolder, until } from "./harness.mjs";

const natsServer = [...process.env.PATH.split(delimiter), "/usr/sbin"].map((folder) => join(folder, "nats-server")).find(existsSync);

class Nats {
  #process;
  #config = join(temporaryFolder(), "nats.conf");

  constructor(config) {
    writeFileSync(this.#config, config);
  }

  get pid() {
    return this.#process.child.pid;
  }

  /** Starts it, or starts it again on the same port. */
  async start() {
    if (!natsServer) throw new Error("nats-server is not installed");
    const running = (this.#process = launch(natsServer, ["-c", this.#config, "-a", "127.0.0.1", "-p", this.port ?? -1]));
    this.port = await until("nats-server to listen", () => {
      if (running.child.exitCode !== null) throw new Error(`nats-server did not start: ${running.stderr}`);
      return /client connections on 127\.0\.0\.1:(\d+)/.exec(running.stderr)?.[1];
    });
    this.url = `nats://127.0.0.1:${this.port}`;
    return this;
  }

  kill() {
    this.#process.child.kill("SIGKILL");
    return this.#process.ended;
  }
}

/** `config` is the text of its configuration file. It is killed when the test ends. */
export async function startNats(t, config = "") {
  const nats = await new Nats(config).start();
  atEnd(t, () => nats.kill());
  return nats;
}

export const isJoined = async (gateway) => (await gateway.request("/healthz")).status === 200;

export async function startGateway(t, server, settings) {
  const gateway = await startServer(t, { gatewayFor: server, settings });
  await until("the gateway to join", () => isJoined(gateway));
  return gateway;
}

/** Gives { nats, server, gateways }. The options are startServer's, and the number of `gateways` (2). */
export async function startFleet(t, { gateways = 2, settings, ...options } = {}) {
  const nats = await startNats(t);
  const server = await startServer(t, { ...options, settings: { "nats.url": nats.url, ...settings } });
  const starting = Array.from({ length: gateways }, () => startGateway(t, server, { "nats.url": nats.url }));
  return { nats, server, gateways: await Promise.all(starting) };
}

export const metricIn = (text, name) => Number(new RegExp(`^${name} (\\S+)$`, "m").exec(text)[1]);
export const metric = async (instance, name) => metricIn((await instance.request("/metrics")).text, name);
