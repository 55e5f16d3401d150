// Links: the fragment of the viewer's address, which names a place, a species or a clip, and the address of a story.
import { AddressFields } from "./address-fields.ts";

const readId = (typed: string) => Number(/^\s*#?([1-9]\d{0,14})\s*$/.exec(typed)?.[1]) || undefined;

export function readLink(fragment: string, sea: { readonly width: number; readonly height: number }) {
  const fields = new AddressFields(fragment, ["x", "y", "zoom", "species", "clip"]);
  return {
    x: fields.number("x", "9000", 0, 1e7, [[/^%$/, sea.width / 100]]),
    y: fields.number("y", "4000", 0, 1e7, [[/^%$/, sea.height / 100]]),
    zoom: fields.number("zoom", "2", 0.001, 100, [[/^[x×]$/, 1]]),
    /** An id or a name. */
    species: fields.read("species", "17", (typed) => typed.trim() || undefined),
    clip: fields.read("clip", "17", readId),
    complaints: fields.complaints,
  };
}

export const placeFragment = ({ x, y, zoom }: { x: number; y: number; zoom: number }): string =>
  `#x=${Math.round(x)}&y=${Math.round(y)}&zoom=${Number(zoom.toPrecision(3))}`;

/** The creature that a story's query names. A link in a message often gains the stop or the bracket after it. */
export const readTicket = (search: string): number | undefined =>
  new AddressFields(search, ["creature"]).read("creature", "17", (typed) => readId(typed.replace(/[.,;!)/]+$/, "")));

/** `page` is the address of the viewer or of any story. A public address may lack the slash after its prefix. */
export function storyAddress(page: string, ticket: number, language?: string): string {
  const folder = page.replace(/[?#].*/, "").replace(/\/(story)?$/, "");
  return `${folder}/story?creature=${ticket}${language ? `&lang=${language}` : ""}`;
}
