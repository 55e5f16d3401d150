// Mouse, pen and touch on an element, reduced to what they mean.
import { clamp, mix, type Point } from "../maths.ts";

export interface Gestures {
  tap(at: Point): void;
  drag(dx: number, dy: number, at: Point): void;
  /** Two fingers; their movement together comes as a drag too. */
  pinch(factor: number, about: Point): void;
  wheel(factor: number, about: Point): void;
  /** The speed at which a drag was let go, in pixels a second. */
  fling?(x: number, y: number): void;
  hover?(at: Point): void;
}

/** A press that strays fewer pixels than this is a tap. */
const TAP_SLACK = 7;

/** While the browser magnifies the whole page, pinches are left to it, or there would be no way back. */
export const pageMagnified = (): boolean => (window.visualViewport?.scale ?? 1) > 1.01;

export function listenForGestures(element: HTMLElement, gestures: Gestures): void {
  const pointers = new Map<number, Point>();
  let origin: Point = { x: 0, y: 0 };
  let dragging = false;
  let speed = { x: 0, y: 0, at: 0 };
  const placeOf = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });
  const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    origin = placeOf(event);
    pointers.set(event.pointerId, origin);
    dragging = pointers.size > 1;
    speed = { x: 0, y: 0, at: event.timeStamp };
  });

  element.addEventListener("pointermove", (event) => {
    const at = placeOf(event);
    const before = pointers.get(event.pointerId);
    if (!before) return gestures.hover?.(at);
    dragging ||= distance(at, origin) > TAP_SLACK;
    if (!dragging) return;
    pointers.set(event.pointerId, at);
    const [dx, dy] = [(at.x - before.x) / pointers.size, (at.y - before.y) / pointers.size];
    gestures.drag(dx, dy, at);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const about = { x: (at.x + other.x) / 2, y: (at.y + other.y) / 2 };
      return gestures.pinch(Math.max(1, distance(at, other)) / Math.max(1, distance(before, other)), about);
    }
    const perSecond = 1000 / Math.max(8, event.timeStamp - speed.at);
    speed = { x: mix(speed.x, dx * perSecond, 0.5), y: mix(speed.y, dy * perSecond, 0.5), at: event.timeStamp };
  });

  element.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size > 0) return;
    if (!dragging) gestures.tap(placeOf(event));
    else if (event.timeStamp - speed.at < 80) gestures.fling?.(speed.x, speed.y);
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));

  const onWheel = (event: WheelEvent) => {
    if (event.ctrlKey && pageMagnified()) return;
    event.preventDefault();
    // A touchpad's pinch arrives as small wheel steps with the control key.
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30) * (event.ctrlKey ? 5 : 1);
    gestures.wheel(Math.exp(-clamp(pixels, -400, 400) * 0.002), placeOf(event));
  };
  element.addEventListener("wheel", onWheel, { passive: false });
}
