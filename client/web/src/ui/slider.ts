// A slider over a list of values. A finger moves it only by a sideways drag, so that scrolling past it changes nothing.
import { element } from "./dom.ts";

export interface SliderActions {
  describe(value: number): string;
  /** The thumb is on its way. */
  preview(value: number): void;
  commit(value: number): void;
}

const DRAG_PIXELS = 8;

export class Slider {
  readonly root: HTMLInputElement;
  private stops: readonly number[] = [];
  private index = 0;
  private touch?: { x: number; y: number; dragged: boolean };

  constructor(
    label: string,
    private readonly actions: SliderActions,
  ) {
    const input = (this.root = element("input", { type: "range", ariaLabel: label }));
    input.onpointerdown = ({ pointerType, clientX: x, clientY: y }) =>
      (this.touch = pointerType === "mouse" ? undefined : { x, y, dragged: false });
    input.onpointermove = ({ clientX, clientY }) => {
      const { touch } = this;
      if (touch) touch.dragged ||= Math.abs(clientX - touch.x) > Math.max(DRAG_PIXELS, Math.abs(clientY - touch.y));
    };
    // A screen reader's steps come with no pointer at all.
    input.onkeydown = input.onblur = () => (this.touch = undefined);
    input.oninput = () => actions.preview(this.moved());
    input.onchange = () => {
      const before = this.stops[this.index];
      const value = this.moved();
      this.index = input.valueAsNumber;
      if (value !== before) actions.commit(value);
    };
  }

  /** Whether the thumb has left its value and not yet been let go. */
  get moving(): boolean {
    return this.stops.length > 0 && this.root.valueAsNumber !== this.index;
  }

  /** `stops` rise, and include the value. */
  show(stops: readonly number[], value: number): void {
    this.stops = stops;
    this.root.max = `${stops.length - 1}`;
    this.root.valueAsNumber = this.index = stops.indexOf(value);
    this.paint();
  }

  private moved(): number {
    if (this.touch && !this.touch.dragged) this.root.valueAsNumber = this.index;
    this.paint();
    return this.stops[this.root.valueAsNumber];
  }

  private paint(): void {
    const { root, stops } = this;
    root.style.setProperty("--filled", `${root.valueAsNumber / (stops.length - 1)}`);
    root.setAttribute("aria-valuetext", this.actions.describe(stops[root.valueAsNumber]));
  }
}
