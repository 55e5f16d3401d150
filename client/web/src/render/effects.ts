// Sprites for effect.glsl, a batch for each look.
import { fromHex } from "../art/colour.ts";
import { clamp, ramp, type Point } from "../maths.ts";
import type { Scene, SeaEvent } from "../stream/scene.ts";
import { Batch } from "./batch.ts";
import type { Viewport } from "./viewport.ts";

/** In the order they are drawn. */
export const LOOKS_BEHIND_GROUND = ["cave"] as const;
export const LOOKS_BEHIND_ANIMALS = ["dread", "smoke", "heat", "swirl", "halo"] as const;
// prettier-ignore
export const LOOKS_BEFORE_ANIMALS = [
  'net', 'tint', 'darkness', 'cloud', 'quake', 'glow', 'snow', 'bubbles', 'sparks', 'wave', 'bolts', 'ring', 'mark',
] as const;
const LOOKS = [...LOOKS_BEHIND_GROUND, ...LOOKS_BEHIND_ANIMALS, ...LOOKS_BEFORE_ANIMALS];

export type EffectLook = (typeof LOOKS)[number];

export interface Effect extends Point {
  readonly radius: number;
  /** 0xRRGGBB */
  readonly colour: number;
  readonly strength?: number;
  readonly progress?: number;
  /** A net's other end. */
  readonly end?: Point;
}

/** How strongly an event shows: it swells and dies away over a few seconds. */
function presence({ startTick, endTick, strength }: SeaEvent, tick: number): number {
  const fade = Math.min(150, (endTick - startTick) / 5);
  return (
    ramp(startTick, startTick + fade, tick) * ramp(endTick, endTick - fade, tick) * clamp(0.6 + strength * 0.4, 0, 1.25)
  );
}

/** How far an earthquake has thrown the picture, in units. */
export function tremor({ events, tick }: Scene, { pixel, reducedMotion }: Viewport): number {
  const quake = events.find(({ look }) => look === "quake");
  return quake && !reducedMotion ? presence(quake, tick) * pixel * 4 * Math.sin(tick * 0.9) * Math.sin(tick * 0.07) : 0;
}

export class Effects {
  readonly batches = Object.fromEntries(LOOKS.map((look) => [look, new Batch()])) as Record<EffectLook, Batch>;

  add(look: EffectLook, effect: Effect): void {
    const { x, y, radius, colour, strength = 1, progress = 0, end = effect } = effect;
    this.batches[look].add([x, y, end.x, end.y, radius, progress, 0, x, ...fromHex(colour), strength]);
  }

  addEvent(event: SeaEvent, tick: number, { sea }: Viewport): void {
    const look = LOOKS.find((known) => known === event.look) ?? "tint";
    const progress = clamp((tick - event.startTick) / (event.endTick - event.startTick));
    const everywhere = look === "wave" || (event.global && look !== "ring" && look !== "swirl");
    const place = everywhere ? { x: sea.width / 2, y: sea.height / 2, radius: sea.width * 1.5 } : event;
    const strength = look === "ring" ? 1 : presence(event, tick);
    this.add(look, { x: place.x, y: place.y, radius: place.radius, colour: event.colour, strength, progress });
  }
}
