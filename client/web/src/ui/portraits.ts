// Portraits for the interface. They are painted a few at a time, so that a long list never stalls the sea.
import { css, fromHex, lighter } from "../art/colour.ts";
import type { Appearance } from "../art/creature/anatomy.ts";
import { portrait } from "../art/creature/figure.ts";
import { RARITY_COLOURS, type Rarity } from "../species.ts";
import { GENES } from "../stream/genes.ts";
import { word } from "../texts.ts";
import { element } from "./dom.ts";

const BUDGET_MS = 8;
const PROMINENT_WIDTH = 120;

interface Sitting {
  appearance?: Appearance;
  waiting: boolean;
  wanted(canvas: HTMLCanvasElement): boolean;
}

const sittings = new WeakMap<HTMLCanvasElement, Sitting>();
const queue: (() => void)[] = [];

function paintSome(): void {
  const start = performance.now();
  while (queue.length > 0 && performance.now() - start < BUDGET_MS) queue.shift()?.();
  if (queue.length > 0) setTimeout(paintSome);
}

function alike(a: Appearance, b: Appearance): boolean {
  return a.hue === b.hue && a.saturation === b.saturation && GENES.every((_, at) => a.genes[at] === b.genes[at]);
}

/** A canvas that will soon hold the portrait, unless it is no longer `wanted` by then. Sizes are in CSS pixels. */
export function portraitOf(
  appearance: Appearance,
  width: number,
  height: number,
  wanted = (canvas: HTMLCanvasElement) => canvas.isConnected,
): HTMLCanvasElement {
  const canvas = element("canvas", { className: "portrait", width: width * 2, height: height * 2 });
  canvas.style.width = `${width}px`;
  sittings.set(canvas, { waiting: false, wanted });
  repaint(canvas, appearance);
  return canvas;
}

/** Brings a canvas from `portraitOf` up to date, if it is not. The old picture stays until the new one is ready. */
export function repaint(canvas: HTMLCanvasElement, appearance: Appearance): void {
  const sitting = sittings.get(canvas);
  if (!sitting || (sitting.appearance && alike(sitting.appearance, appearance))) return;
  sitting.appearance = appearance;
  if (sitting.waiting) return;
  sitting.waiting = true;
  const paint = () => {
    sitting.waiting = false;
    if (!sitting.wanted(canvas)) sitting.appearance = undefined;
    if (!sitting.appearance) return;
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    pen?.clearRect(0, 0, canvas.width, canvas.height);
    pen?.drawImage(portrait(sitting.appearance, canvas.width, canvas.height), 0, 0);
    canvas.classList.add("painted");
  };
  // A card's picture does not wait behind a list's thumbnails.
  if (queue[canvas.width >= PROMINENT_WIDTH * 2 ? "unshift" : "push"](paint) === 1) setTimeout(paintSome);
}

export function rarityBadge(rarity: Rarity): HTMLElement {
  const badge = element("span", { className: "badge" }, word(rarity));
  const colour = fromHex(RARITY_COLOURS[rarity]);
  badge.style.background = css(colour, 0.24);
  badge.style.color = css(lighter(colour, 0.55));
  return badge;
}
