// The fragment of the page's address, which names a place, a species or a clip.
import { AddressFields } from "./address-fields.ts";

export function readLink(fragment: string, sea: { readonly width: number; readonly height: number }) {
  const fields = new AddressFields(fragment, ["x", "y", "zoom", "species", "clip"]);
  return {
    x: fields.number("x", "9000", 0, 1e7, [[/^%$/, sea.width / 100]]),
    y: fields.number("y", "4000", 0, 1e7, [[/^%$/, sea.height / 100]]),
    zoom: fields.number("zoom", "2", 0.001, 100, [[/^[x×]$/, 1]]),
    /** An id or a name. */
    species: fields.read("species", "17", (typed) => typed.trim() || undefined),
    clip: fields.read("clip", "17", (typed) => Number(/^\s*#?([1-9]\d{0,14})\s*$/.exec(typed)?.[1]) || undefined),
    complaints: fields.complaints,
  };
}

export const placeFragment = ({ x, y, zoom }: { x: number; y: number; zoom: number }): string =>
  `#x=${Math.round(x)}&y=${Math.round(y)}&zoom=${Number(zoom.toPrecision(3))}`;
