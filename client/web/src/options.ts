// What the page's address asks for. The query sets a screen up; the fragment names a place or a species.
import { clamp } from "./maths.ts";

// prettier-ignore
export const FEATURES = [
  'move', 'feed', 'predator', 'scare', 'lead', 'card', 'species', 'tree', 'lab', 'language', 'share', 'help', 'operate',
  'debug',
] as const;
export type Feature = (typeof FEATURES)[number];

const KIOSK_FEATURES = "move,feed,card";

function numberIn(parameters: URLSearchParams, name: string, least: number, most: number): number | undefined {
  const value = Number(parameters.get(name) || NaN);
  return Number.isFinite(value) ? clamp(value, least, most) : undefined;
}

export interface Wall {
  readonly columns: number;
  readonly rows: number;
  readonly column: number;
  readonly row: number;
}

function readWall(query: URLSearchParams): Wall | undefined {
  const shape = /^([1-9]\d?)x([1-9]\d?)$/.exec(query.get("wall") ?? "");
  if (!shape) return undefined;
  const [columns, rows] = [Number(shape[1]), Number(shape[2])];
  const index = Math.floor(numberIn(query, "screen", 1, columns * rows) ?? 1) - 1;
  return { columns, rows, column: index % columns, row: Math.floor(index / columns) };
}

export function readOptions(search: string) {
  const query = new URLSearchParams(search);
  const wall = readWall(query);
  const kiosk = query.has("kiosk") && !wall;
  const allowed = wall ? [] : kiosk ? (query.get("allow") ?? KIOSK_FEATURES).split(",") : FEATURES;
  const kilobytes = numberIn(query, "budget", 1, 1e6) ?? (wall ? 4000 : undefined);
  return {
    wall,
    kiosk,
    features: new Set(FEATURES.filter((feature) => allowed.includes(feature))),
    language: query.get("lang") ?? undefined,
    idleSeconds: numberIn(query, "idle", 1, 86400) ?? 45,
    /** Bytes a second. */
    budget: kilobytes && kilobytes * 1000,
    framesPerSecond: numberIn(query, "fps", 0.1, 1000),
    /** Canvas pixels to a CSS pixel; without it, as many as the machine keeps up with. */
    resolution: numberIn(query, "resolution", 0.1, 4),
  };
}

export type Options = ReturnType<typeof readOptions>;

export interface Link {
  readonly x?: number;
  readonly y?: number;
  readonly zoom?: number;
  /** An id or a name. */
  readonly species?: string;
}

export function readLink(fragment: string): Link {
  const fields = new URLSearchParams(fragment.slice(1));
  return {
    x: numberIn(fields, "x", 0, 1e7),
    y: numberIn(fields, "y", 0, 1e7),
    zoom: numberIn(fields, "zoom", 0.001, 100),
    species: fields.get("species") || undefined,
  };
}

export const placeFragment = ({ x, y, zoom }: { x: number; y: number; zoom: number }): string =>
  `#x=${Math.round(x)}&y=${Math.round(y)}&zoom=${Number(zoom.toPrecision(3))}`;
