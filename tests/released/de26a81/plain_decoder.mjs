// A frame decoder that follows docs/protocol.md line by line and shares nothing with Shoal's own. If it needs a fact
// that the page lacks, the page is wrong.
import assert from "node:assert/strict";

const animal = { name: "animals", fields: { slot: 6, length: 8, tint: 4, mood: 3 } };
const food = { name: "food", fields: { kind: 3, bites: 8 } };
const object = { name: "objects", fields: { kind: 5, level: 6, reachX: 15, reachY: 15, radius: 15 }, origin: -16384 };
const rostersByLayer = [
  [{ ...animal, step: 0.5, positionBits: 10 }, { ...food, step: 1, positionBits: 9 }],
  [{ ...animal, step: 2, positionBits: 8 }, { ...food, step: 4, positionBits: 7 }],
  [],
  [{ ...object, step: 1, positionBits: 17 }],
];
const FAR = 2;

const holds = (tile, { x, y }) => x >= tile.left && x < tile.left + tile.size && y >= tile.top && y < tile.top + tile.size;
const mod = (value, by) => ((value % by) + by) % by;

class Bits {
  constructor(bytes) {
    this.text = Array.from(bytes, (byte) => byte.toString(2).padStart(8, "0")).join("");
    this.at = 0;
  }

  u(n) {
    assert.ok(this.at + n <= this.text.length, "a piece ended early");
    return parseInt("0" + this.text.slice(this.at, (this.at += n)), 2);
  }

  zeros(most) {
    let n = 0;
    while (n < most && this.text[this.at] === "0") n += 1 + this.u(1);
    return n;
  }

  gamma() {
    return this.u(this.zeros(Infinity) + 1) - 1;
  }

  rice(k) {
    const n = this.zeros(8);
    if (n === 8) return (8 << k) + this.gamma();
    this.u(1);
    return (n << k) + this.u(k);
  }

  signed(k) {
    const code = this.rice(k);
    return code % 2 ? -(code + 1) / 2 : code / 2;
  }

  end() {
    assert.match(this.text.slice(this.at), /^0{0,7}$/, "a piece had more than padding left");
  }

  *places(count) {
    const chosen = this.gamma();
    for (let i = 0, place = -1; i < chosen; i++)
      yield (place += 1 + this.rice(Math.min(Math.floor(Math.log2(count / chosen)), 24)));
  }
}

function readMotion(bits, roster, elapsed) {
  const coasting = roster.name === "animals" && roster.members.length > 0 && elapsed !== 0;
  if (coasting) {
    for (const member of roster.members) {
      for (const d of ["dx", "dy"]) member[d] = Math.floor((2 * member[d] * elapsed + roster.span) / (2 * roster.span));
    }
    roster.span = elapsed;
  }
  const any = bits.u(1);
  const k = any && bits.u(4);
  for (const member of roster.members) {
    const [ex, ey] = any ? [bits.signed(k), bits.signed(k)] : [0, 0];
    member.x += coasting ? (member.dx += ex) : ex;
    member.y += coasting ? (member.dy += ey) : ey;
  }
}

function readArrivals(bits, roster) {
  const arrivals = bits.gamma();
  const [least, width] = arrivals > 0 ? [bits.u(32), bits.u(5) + 1] : [];
  for (let i = 0; i < arrivals; i++) {
    const member = { id: least + bits.u(width), x: bits.u(roster.positionBits), y: bits.u(roster.positionBits) };
    if (roster.name === "animals") [member.dx, member.dy] = [bits.signed(3), bits.signed(3)];
    for (const [field, size] of Object.entries(roster.fields)) member[field] = bits.u(size);
    roster.members.push(member);
  }
}

function readRoster(bits, roster, keyframe, elapsed) {
  if (keyframe) {
    roster.members = [];
    if (roster.name === "animals") roster.span = bits.u(16);
  } else {
    const departures = new Set(bits.places(roster.members.length));
    roster.members = roster.members.filter((_, place) => !departures.has(place));
    readMotion(bits, roster, elapsed);
    for (const place of bits.places(roster.members.length)) {
      for (const [field, size] of Object.entries(roster.fields)) if (bits.u(1)) roster.members[place][field] = bits.u(size);
    }
  }
  readArrivals(bits, roster);
}

function cellOf({ left, top, width, height }, columns, rows, index) {
  const size = { width: width / columns, height: height / rows };
  return { left: left + (index % columns) * size.width, top: top + Math.floor(index / columns) * size.height, ...size };
}

function readCell(bits, { left, top, width, height }) {
  return Array.from({ length: bits.gamma() }, () => {
    const [slot, count] = [bits.u(7), bits.rice(2) + 1];
    const [x, y] = [left + ((bits.u(5) + 0.5) * width) / 32, top + ((bits.u(5) + 0.5) * height) / 32];
    const [vx, vy] = [bits.u(5) / 4 - 4, bits.u(5) / 4 - 4];
    const [spreadX, spreadY] = [width, height].map((side) => (count > 1 ? ((bits.u(3) + 0.5) * side) / 16 : 0));
    return { slot, count, x, y, vx, vy, spreadX, spreadY };
  });
}

function readClusters(bits, tile) {
  const area = { ...tile, width: tile.size, height: tile.size };
  tile.clusters = Array.from({ length: 64 }, (_, index) => readCell(bits, cellOf(area, 8, 8, index))).flat();
}

function readLand(land) {
  const bits = new Bits(land.line);
  let [y, bed] = [0, 0];
  const points = Array.from({ length: bits.gamma() }, () => {
    y += bits.signed(4);
    if (bits.u(1)) bed = bits.u(5);
    return { y, bed };
  });
  bits.end();
  return { ...land, points };
}

function readBloom(bits) {
  const rows = [];
  const level = (row, column) => rows[row]?.[column] ?? 0;
  for (let row = 0; row < 6; row++) {
    rows.push([]);
    for (let column = 0; column < 96; column++)
      rows[row].push(level(row, column - 1) + level(row - 1, column) - level(row - 1, column - 1) + bits.signed(0));
  }
  return rows.flat();
}

function readBand(bits, band, { width, height }) {
  const [tick, clusters] = [bits.u(16), []];
  for (let index = band * 144; index < (band + 1) * 144; index++) {
    const cell = cellOf({ left: 0, top: 0, width, height }, 48, 27, index);
    clusters.push(...readCell(bits, cell));
    if (bits.u(1)) for (const quarter of [0, 1, 2, 3]) clusters.push(...readCell(bits, cellOf(cell, 2, 2, quarter)));
  }
  return { tick, clusters, plankton: readBloom(bits), krill: readBloom(bits) };
}

function newTile(key) {
  const [layer, level] = [key >> 20, (key >> 16) & 15];
  const size = 512 << level;
  const rosters = rostersByLayer[layer].map((format) => ({ ...format }));
  return { key, layer, level, size, left: (key & 255) * size, top: ((key >> 8) & 255) * size, rosters, clusters: [] };
}

export class PlainDecoder {
  tiles = new Map();
  species = new Map();
  bands = [];
  strips = [];
  /** The latest value of each of a frame's keys. */
  latest = { seq: 0 };

  apply(frame) {
    assert.equal(frame.seq, this.latest.seq + 1);
    Object.assign(this.latest, frame);
    for (const look of frame.species ?? []) this.species.set(look.slot, look);
    if (frame.land) this.land = readLand(frame.land);
    if (frame.coarse) this.#applyPart(new Bits(frame.coarse));
    for (let i = 0; i < (frame.tiles?.length ?? 0); i += 2) this.#applyPiece(frame.tiles[i], new Bits(frame.tiles[i + 1]));
    for (const key of frame.drop ?? []) assert.ok(this.tiles.delete(key), "a tile that was not held was dropped");
  }

  #applyPiece(key, bits) {
    const [keyframe, tick] = [bits.u(1), bits.u(16)];
    if (keyframe) this.tiles.set(key, newTile(key));
    const tile = this.tiles.get(key);
    for (const roster of tile.rosters) readRoster(bits, roster, keyframe, mod(tick - tile.tick, 65536));
    if (tile.layer === FAR) readClusters(bits, tile);
    tile.tick = tick;
    bits.end();
  }

  #applyPart(bits) {
    const part = bits.u(5);
    if (part < 9) this.bands[part] = readBand(bits, part, this.land);
    else if (part < 18) readRoster(bits, (this.strips[part - 9] = { ...rostersByLayer[3][0] }), true);
    else return;
    bits.end();
  }

  #age(tile) {
    return mod(this.latest.tick - tile.tick, 65536);
  }

  /** The "animals", "food" or "objects", in units. */
  things(name) {
    const worstFirst = [...this.tiles.values()].sort((a, b) => this.#age(b) - this.#age(a) || b.key - a.key);
    const byId = new Map();
    for (const tile of worstFirst) {
      const { members = [], origin, step, span } = tile.rosters.find((roster) => roster.name === name) ?? {};
      for (const member of members) {
        const [x, y] = [(origin ?? tile.left) + (member.x + 0.5) * step, (origin ?? tile.top) + (member.y + 0.5) * step];
        const [vx, vy] = [(member.dx * step) / span, (member.dy * step) / span];
        byId.set(member.id, { ...member, x, y, vx, vy, age: this.#age(tile) });
      }
    }
    return [...byId.values()];
  }

  clusters() {
    const tiles = [...this.tiles.values()];
    return tiles.flatMap((far) => {
      const better = tiles.filter((tile) => tile.layer < FAR || (tile.layer === FAR && tile.level < far.level));
      return far.clusters.filter((cluster) => !better.some((tile) => holds(tile, cluster)));
    });
  }
}
