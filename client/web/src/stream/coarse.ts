// The coarse sea: bands of clusters and blooms, and strips of large scenery. docs/protocol.md gives the layout.

import { BitReader, MalformedFrame, toSigned } from "./bits.ts";
import { cellOf, HEAP, readCell, type Cluster } from "./clusters.ts";
import { OVERVIEW_COLUMNS, OVERVIEW_ROWS } from "./notices.ts";
import { Roster, type RosterTable } from "./roster.ts";
import type { Blooms, Land } from "./scene.ts";
import { SCENERY_FORMAT, tickOf } from "./tiles.ts";

const BANDS = 9;
const STRIPS = 9;
const BAND_CELLS = (OVERVIEW_COLUMNS * OVERVIEW_ROWS) / BANDS;
const BLOOM_COLUMNS = 2 * OVERVIEW_COLUMNS;
const BLOOM_ROWS = 2 * OVERVIEW_ROWS;
const BAND_SAMPLES = (BLOOM_COLUMNS * BLOOM_ROWS) / BANDS;
const BLOOM_TOP = 63;
/** The cells of a far tile of level 15, which no sea needs. */
const FIRST_CELL_ID = 15 << 22;

export interface Band {
  readonly tick: number;
  readonly clusters: readonly Cluster[];
}

/** A strip's members hold no rows, so each has its id in place of one. */
const NO_TABLE: RosterTable = { hold: (id) => id, release: () => undefined, take: () => undefined };

function readBloom(bits: BitReader): Uint8Array {
  const levels = new Uint8Array(BAND_SAMPLES);
  for (let at = 0; at < BAND_SAMPLES; at++) {
    const above = (index: number) => (at < BLOOM_COLUMNS ? 0 : levels[index - BLOOM_COLUMNS]);
    const level = above(at) + (at % BLOOM_COLUMNS ? levels[at - 1] - above(at - 1) : 0) + toSigned(bits.rice(0));
    if (level < 0 || level > BLOOM_TOP) throw new MalformedFrame("'coarse'");
    levels[at] = level;
  }
  return levels.map((level) => (level * 255) / BLOOM_TOP);
}

function readClusters(bits: BitReader, band: number, { width, height }: Land): Cluster[] {
  const clusters: Cluster[] = [];
  for (let index = band * BAND_CELLS; index < (band + 1) * BAND_CELLS; index++) {
    const cell = cellOf({ x: 0, y: 0, width, height }, OVERVIEW_COLUMNS, OVERVIEW_ROWS, index);
    const id = FIRST_CELL_ID + index * 5;
    readCell(bits, cell, id, clusters);
    if (!bits.read(1)) continue;
    for (let quarter = 0; quarter < 4; quarter++)
      readCell(bits, cellOf(cell, 2, 2, quarter), id + 1 + quarter, clusters);
  }
  return clusters.filter(({ slot }) => slot !== HEAP);
}

/** Its bands, strips and blooms are replaced, never altered, and only by a part that was read to its end. */
export class CoarseSea {
  readonly bands = new Map<number, Band>();
  readonly strips = new Map<number, Roster>();
  blooms: Blooms | undefined;
  private readonly bits = new BitReader();

  clear(): void {
    this.bands.clear();
    this.strips.clear();
    this.blooms = undefined;
  }

  read(piece: Uint8Array, land: Land, frameTick: number): void {
    this.bits.open(piece);
    const part = this.bits.read(5);
    if (part < BANDS) this.readBand(part, land, frameTick);
    else if (part < BANDS + STRIPS) this.readStrip(part - BANDS);
  }

  private checkEnd(): void {
    if (this.bits.left < 0) throw new MalformedFrame("'coarse'");
  }

  private readBand(index: number, land: Land, frameTick: number): void {
    const { bits } = this;
    const band = { tick: tickOf(bits.read(16), frameTick), clusters: readClusters(bits, index, land) };
    const [plankton, krill] = [this.blooms?.plankton, this.blooms?.krill].map((before) => {
      const samples = before?.slice() ?? new Uint8Array(BLOOM_COLUMNS * BLOOM_ROWS);
      samples.set(readBloom(bits), index * BAND_SAMPLES);
      return samples;
    });
    this.checkEnd();
    this.bands.set(index, band);
    this.blooms = { columns: BLOOM_COLUMNS, rows: BLOOM_ROWS, plankton, krill };
  }

  private readStrip(index: number): void {
    const strip = new Roster(SCENERY_FORMAT, NO_TABLE, 0, 0);
    strip.readKeyframe(this.bits, 0);
    this.checkEnd();
    this.strips.set(index, strip);
  }
}
