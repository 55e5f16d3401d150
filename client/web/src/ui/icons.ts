// Line drawings on a grid of 24.
import { encode } from "uqr";
import { shape } from "./svg.ts";

const PATHS = {
  look: "M2.5 12S6 5.5 12 5.5 21.5 12 21.5 12 18 18.5 12 18.5 2.5 12 2.5 12zM12 9a3 3 0 100 6 3 3 0 000-6z",
  feed: "M3 5c2-2 4 2 6 0s4 2 6 0 4 2 6 0M8 10a1.5 1.5 0 100 3 1.5 1.5 0 000-3zM16 11.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3zM11 17a1.5 1.5 0 100 3 1.5 1.5 0 000-3z",
  predator: "M5 16C6.5 9 11 4.5 17.5 4c-1.5 4-1.3 8 1 12M2 19.5c2.2-2 4.4 2 6.7 0s4.4 2 6.6 0 4.5 2 6.7 0",
  scare: "M13.5 2.5 5 13.5h6l-1 8 9-11.5h-6.2z",
  lead: "M21 3 3.5 10.5l7.2 2.8 2.8 7.2z",
  species: "M22 12c-3-6-11-7-15.5-1.5L2.5 7.5 4 12l-1.5 4.5 4-3C11 19 19 18 22 12zM17 11.2v.1",
  tree: "M3 12h18M6 12c4 0 2-7 7-7h8M9 12c4 0 2 7 7 7h2",
  web: "M12 3a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM5 16a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM19 16a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM10.8 7.8 6.2 16.2M13.2 7.8l4.6 8.4M7.6 18.5h8.8",
  lab: "M9 3h6M10 3v6l-5.5 9.5A1.6 1.6 0 006 21h12a1.6 1.6 0 001.5-2.5L14 9V3M7 15h10",
  operate: "M3 7h9m4 0h5M3 17h4m4 0h10M14 5a2 2 0 100 4 2 2 0 000-4zM9 15a2 2 0 100 4 2 2 0 000-4z",
  share: "M10 14a4 4 0 005.7 0l3.5-3.5a4 4 0 00-5.7-5.7l-1.2 1.2M14 10a4 4 0 00-5.7 0l-3.5 3.5a4 4 0 005.7 5.7l1.2-1.2",
  help: "M12 3a9 9 0 100 18 9 9 0 000-18zM9.5 9.7a2.5 2.5 0 114 2c-1 .7-1.5 1.1-1.5 2.1M12 17v.1",
  clips: "M4.2 13a8 8 0 102-6.4L4 9M4 4.5V9h4.5M12 7.8V12l3 2",
  play: "M8 5.5v13l10.5-6.5z",
  next: "M6 6v12l9-6zM18 6v12",
  close: "M6 6l12 12M18 6 6 18",
  zoomIn: "M12 6v12M6 12h12",
  zoomOut: "M6 12h12",
  wholeSea: "M4 9V5h4M20 9V5h-4M4 15v4h4M20 15v4h-4",
  reset: "M4.5 12a7.5 7.5 0 102.4-5.5L4.5 9M4.5 4.5V9H9",
  target: "M12 6a6 6 0 100 12 6 6 0 000-12zM12 2v6M12 16v6M2 12h6M16 12h6",
  drag: "M12 3v18M3 12h18M9.5 5.5 12 3l2.5 2.5M9.5 18.5 12 21l2.5-2.5M5.5 9.5 3 12l2.5 2.5M18.5 9.5 21 12l-2.5 2.5",
  pinch: "M14 10l6-6M15 4h5v5M10 14l-6 6M4 15v5h5",
  places: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  event: "M12 3c.8 5.5 3.5 8.2 9 9-5.5.8-8.2 3.5-9 9-.8-5.5-3.5-8.2-9-9 5.5-.8 8.2-3.5 9-9z",
};

export type Icon = keyof typeof PATHS;

const drawing = (className: string, size: number, outline: string): SVGElement =>
  shape("svg", { viewBox: `0 0 ${size} ${size}`, class: className, "aria-hidden": "true" }, shape("path", { d: outline }));

export const icon = (name: Icon): SVGElement => drawing("icon", 24, PATHS[name]);

export function qrCode(url: string): SVGElement {
  const { data, size } = encode(url, { border: 3, ecc: "M" });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return drawing("qr", size, squares.join(""));
}
