// An operator, an account and a user in NATS's decentralised scheme, as its `nsc` tool would make them.
import { generateKeyPairSync, sign } from "node:crypto";

const PREFIXES = { operator: 14 << 3, account: 0, user: 20 << 3, seed: 18 << 3 };

// Base 32 of the bytes and their CRC-16/XMODEM.
function nkey(bytes) {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  const bits = [...bytes, crc & 255, crc >> 8].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  return bits.replace(/.{1,5}/g, (digit) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[parseInt(digit.padEnd(5, "0"), 2)]);
}

function identity(type, issuer, limits) {
  const { privateKey } = generateKeyPairSync("ed25519");
  const { d, x } = privateKey.export({ format: "jwk" });
  const prefix = PREFIXES[type];
  const self = {
    privateKey,
    id: nkey([prefix, ...Buffer.from(x, "base64url")]),
    seed: nkey([PREFIXES.seed | (prefix >> 5), (prefix & 31) << 3, ...Buffer.from(d, "base64url")]),
  };
  const claims = { iss: (issuer ?? self).id, sub: self.id, iat: 1, nats: { type, version: 2, ...limits } };
  const signed = [{ typ: "JWT", alg: "ed25519-nkey" }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return { ...self, jwt: `${signed}.${sign(null, Buffer.from(signed), (issuer ?? self).privateKey).toString("base64url")}` };
}

/** Gives the `config` of a nats-server, and the text of a .creds file that it accepts. */
export function newAccount() {
  const unlimited = { subs: -1, data: -1, payload: -1 };
  const operator = identity("operator");
  const account = identity("account", operator, { limits: { ...unlimited, conn: -1 } });
  const user = identity("user", account, unlimited);
  const block = (name, text) => `-----BEGIN ${name}-----\n${text}\n------END ${name}------\n`;
  return {
    config: `operator: "${operator.jwt}"\nresolver: MEMORY\nresolver_preload: { ${account.id}: "${account.jwt}" }\nauthorization { timeout: 20 }`,
    credentials: `${block("NATS USER JWT", user.jwt)}\n${block("USER NKEY SEED", user.seed)}`,
  };
}
