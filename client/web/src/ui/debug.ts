// The overlay behind H. It is for developers, so it speaks the protocol's English.
import { css, hsl } from "../art/colour.ts";
import { contains, TAU } from "../maths.ts";
import type { Setting } from "../net/answers.ts";
import { request } from "../net/api.ts";
import { Query } from "../net/query.ts";
import type { SeaCanvas } from "../render/sea-canvas.ts";
import { MOODS, type Debug } from "../stream/scene.ts";
import { nearestAnimal } from "../view/picking.ts";
import type { Viewer } from "../viewer.ts";
import { box, element, freshContext, write, type Part } from "./dom.ts";

type Pen = CanvasRenderingContext2D;

/** As ANIMAL_CELL_SIZE in the simulation. */
const GRID_CELL = 64;
const TILE_TIER_COLOURS = { near: "#7dffb0", middle: "#ffd86b", far: "#ff8a7a", scenery: "#ffffff30" };
const MOST_ARROWS = 3000;

export class DebugOverlay implements Part {
  private readonly canvas = element("canvas");
  private readonly figures = element("pre", { className: "glass" });
  readonly root = box("debug", this.canvas, this.figures);
  /** The reach of each steering rule, in units. */
  private readonly radii = new Map<string, number>();
  private readonly settings: Query<{ settings: Setting[] }>;
  private counted: { at: number; bytes: number; pictures: number };
  private rates = { bytes: 0, pictures: 0 };
  private fieldSummary = "";

  constructor(
    private readonly viewer: Viewer,
    private readonly sea: SeaCanvas,
  ) {
    this.counted = { at: performance.now(), bytes: viewer.connection.bytesReceived, pictures: 0 };
    this.settings = new Query(viewer.connection, {
      load: (signal) => request("settings", { key: "steering" }, signal),
      show: ({ settings }) => {
        for (const { key, value } of settings) {
          const rule = /^steering\.(\w+)_radius$/.exec(key)?.[1];
          if (rule) this.radii.set(rule, Number(value));
        }
      },
      topics: ["settings"],
    });
  }

  dispose(): void {
    this.settings.dispose();
  }

  refresh(): void {
    const { scene, camera, connection } = this.viewer;
    this.settings.refresh();
    const seconds = (performance.now() - this.counted.at) / 1000;
    if (seconds > 1) {
      const bytes = connection.bytesReceived;
      this.rates = { bytes: (bytes - this.counted.bytes) / seconds, pictures: this.counted.pictures / seconds };
      this.counted = { at: performance.now(), bytes, pictures: 0 };
    }
    const rows = {
      tick: Math.floor(scene.tick),
      camera: `${Math.round(camera.x)}, ${Math.round(camera.y)} × ${camera.zoom.toFixed(2)}`,
      pictures: `${this.rates.pictures.toFixed(0)}/s at ${this.sea.canvas.width} × ${this.sea.canvas.height}`,
      stream: `${(this.rates.bytes / 1000).toFixed(1)} kB/s`,
      held: `${scene.animals.held} animals, ${scene.clusters.held} clusters`,
      tiles: "near green, middle yellow, far red",
      radii: [...this.radii].map(([rule, radius]) => `${rule} ${radius}`).join(", "),
      "field (F)": this.fieldSummary,
      ...Object.fromEntries(
        Object.entries(scene.debug?.phases ?? {}).map(([phase, ms]) => [phase, `${ms.toFixed(3)} ms`]),
      ),
    };
    write(
      this.figures,
      Object.entries(rows)
        .map(([name, value]) => `${name.padEnd(12)} ${value}`)
        .join("\n"),
    );
  }

  animate(): void {
    const { camera, scene, decoder } = this.viewer;
    const pen = freshContext(this.canvas);
    if (!pen) return;
    this.counted.pictures++;
    pen.scale(camera.zoom, camera.zoom);
    pen.translate(-camera.view.x, -camera.view.y);
    pen.lineWidth = 1 / camera.zoom;
    pen.font = `${10 / camera.zoom}px monospace`;
    if (scene.debug) this.drawWater(pen, scene.debug);
    if (camera.zoom > 0.3) this.drawGrid(pen);
    for (const { layer, x, y, size } of decoder.tiles())
      trace(pen, TILE_TIER_COLOURS[layer], () =>
        pen.rect(x + pen.lineWidth, y + pen.lineWidth, size - pen.lineWidth * 2, size - pen.lineWidth * 2),
      );
    this.drawAnimals(pen);
    this.drawNeighbourhood(pen);
  }

  private drawWater(pen: Pen, { x, y, width, height, columns, rows, water, paths }: Debug): void {
    const fields = Object.keys(water).filter((name) => !name.startsWith("flow"));
    const field = fields[this.viewer.debugField % fields.length];
    const [least, most] = [Math.min(...water[field]), Math.max(...water[field])];
    this.fieldSummary = `${field}, ${least.toFixed(2)} (blue) to ${most.toFixed(2)} (red)`;
    const [across, down] = [width / columns, height / rows];
    water[field].forEach((value, cell) => {
      const [left, top] = [x + (cell % columns) * across, y + Math.floor(cell / columns) * down];
      pen.fillStyle = css(hsl(0.66 * (1 - (value - least) / (most - least || 1)), 0.9, 0.5), 0.16);
      pen.fillRect(left, top, across, down);
      trace(pen, "#9fe8ff90", () =>
        arrow(pen, left + across / 2, top + down / 2, water.flow_x[cell] * across * 2, water.flow_y[cell] * across * 2),
      );
    });
    for (const { points } of paths) {
      trace(pen, "#ff7ad9", () => {
        for (let index = 0; index < points.length; index += 2) pen.lineTo(points[index], points[index + 1]);
      });
    }
  }

  private drawGrid(pen: Pen): void {
    const { x, y, width, height } = this.viewer.camera.view;
    const cell = GRID_CELL;
    trace(pen, "#ffffff16", () => {
      for (let left = Math.ceil(x / cell) * cell; left < x + width; left += cell) arrow(pen, left, y, 0, height);
      for (let top = Math.ceil(y / cell) * cell; top < y + height; top += cell) arrow(pen, x, top, width, 0);
    });
  }

  private drawAnimals(pen: Pen): void {
    const { rows, id, x, y, vx, vy, alpha } = this.viewer.scene.animals;
    const { view, zoom } = this.viewer.camera;
    pen.fillStyle = "#ffffffb0";
    trace(pen, "#ffffff90", () => {
      for (let row = 0, drawn = 0; row < rows && drawn < MOST_ARROWS; row++) {
        if (alpha[row] === 0 || !contains(view, x[row], y[row])) continue;
        drawn++;
        arrow(pen, x[row], y[row], vx[row] * 15, vy[row] * 15);
        if (zoom > 3) pen.fillText(String(id[row]), x[row] + 3, y[row] - 4);
      }
    });
  }

  /** The radii and neighbours of the animal chosen, or else of the one nearest the middle. */
  private drawNeighbourhood(pen: Pen): void {
    const { scene, camera, follower, selection } = this.viewer;
    const { rows, id, x, y, alpha, mood } = scene.animals;
    const chosen = follower.following ?? selection?.animal;
    const subject = chosen === undefined ? nearestAnimal(scene, camera, () => true) : scene.animals.find(chosen);
    if (subject < 0) return;
    const reach = Math.max(0, ...this.radii.values());
    let neighbours = 0;
    trace(pen, "#ffe27a80", () => {
      for (let row = 0; row < rows; row++) {
        const [dx, dy] = [x[row] - x[subject], y[row] - y[subject]];
        if (row === subject || alpha[row] === 0 || Math.hypot(dx, dy) > reach) continue;
        neighbours++;
        arrow(pen, x[subject], y[subject], dx, dy);
      }
    });
    pen.fillStyle = "#ffe27a";
    for (const [rule, radius] of this.radii) {
      trace(pen, "#ffe27a", () => pen.arc(x[subject], y[subject], radius, 0, TAU));
      if (camera.zoom > 1) pen.fillText(rule, x[subject], y[subject] - radius - pen.lineWidth * 3);
    }
    pen.fillText(
      `#${id[subject]} ${MOODS[mood[subject]]}, ${neighbours} neighbours`,
      x[subject] + reach * 1.05,
      y[subject],
    );
  }
}

function trace(pen: Pen, colour: string, draw: () => void): void {
  pen.beginPath();
  draw();
  pen.strokeStyle = colour;
  pen.stroke();
}

function arrow(pen: Pen, x: number, y: number, dx: number, dy: number): void {
  pen.moveTo(x, y);
  pen.lineTo(x + dx, y + dy);
}
