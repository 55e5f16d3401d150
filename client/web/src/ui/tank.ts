// One creature swimming in its kind of place, without WebGL.
import type { Appearance } from "../art/creature/anatomy.ts";
import { Swimmer } from "../art/creature/swimmer.ts";
import { habitat } from "../art/habitat.ts";
import { appearanceOfGenes, type GeneMap } from "../creatures/genes.ts";
import { fract, hash, mix, ramp, TAU } from "../maths.ts";
import { box, element, type Part } from "./dom.ts";

/** More would cost a large screen its smoothness. */
const MOST_PIXELS = 1.2e6;
const BUBBLES = 9;

export class Tank implements Part {
  private readonly water = element("canvas");
  private readonly canvas = element("canvas");
  readonly root = box("tank", this.water, this.canvas);
  /** Beats of the tail a second. */
  pace = 1.1;
  place = "open-water";

  private appearance?: Appearance;
  /** The share of the tank that it takes up. */
  private share = 1;
  private swimmer?: Swimmer;
  private painted = "";
  private seconds = 0;
  private beats = 0;
  private readonly stillness = matchMedia("(prefers-reduced-motion: reduce)");

  /** For screen readers. */
  set label(words: string) {
    Object.assign(this.canvas, { role: "img", ariaLabel: words });
  }

  show(genes: GeneMap): void {
    const appearance = appearanceOfGenes(genes);
    if (JSON.stringify(appearance) === JSON.stringify(this.appearance)) return;
    this.appearance = appearance;
    this.share = mix(0.8, 1, ramp(0.25, 0.65, genes.bulk));
    this.swimmer = undefined;
  }

  animate(seconds: number): void {
    const { canvas, water, appearance } = this;
    const { clientWidth, clientHeight } = this.root;
    if (clientWidth === 0 || clientHeight === 0) return;
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)));
    const [width, height] = [Math.ceil(clientWidth * density), Math.ceil(clientHeight * density)];
    if (canvas.width !== width || canvas.height !== height) {
      for (const layer of [canvas, water]) Object.assign(layer, { width, height });
      this.swimmer = undefined;
      this.painted = "";
    }
    if (this.painted !== this.place) water.getContext("2d")?.drawImage(habitat(this.place, width, height), 0, 0);
    this.painted = this.place;
    if (!appearance || (this.swimmer && this.stillness.matches)) return;
    this.swimmer ??= new Swimmer(appearance, width * 0.74 * this.share, height * 0.8 * this.share);
    this.seconds += Math.min(seconds, 0.2);
    this.beats += Math.min(seconds, 0.2) * this.pace;
    this.draw(this.swimmer);
  }

  private draw(swimmer: Swimmer): void {
    const { seconds, canvas } = this;
    const { width, height } = canvas;
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.strokeStyle = "#e4faff60";
    pen.lineWidth = height / 400;
    for (let bubble = 0; bubble < BUBBLES; bubble++) {
      const rise = fract(hash(bubble + 20) + seconds * mix(0.05, 0.12, hash(bubble + 40)));
      pen.beginPath();
      pen.arc(width * (hash(bubble + 1) - rise * 0.1), height * (1.05 - rise * 1.1), height * mix(0.005, 0.016, hash(bubble + 40)), 0, TAU);
      pen.stroke();
    }
    pen.translate(width * (0.5 + 0.035 * Math.sin(seconds * 0.5)), height * (0.48 + 0.025 * Math.sin(seconds * 0.8)));
    pen.rotate(0.05 * Math.cos(seconds * 0.8));
    swimmer.draw(pen, this.beats);
  }
}
