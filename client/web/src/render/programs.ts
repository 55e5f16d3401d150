// Every shader, each compiled when it is first used.
import type { EffectLook } from "./effects.ts";
import { Program } from "./gpu.ts";
import { OUTLINE_POINTS } from "./landscape.ts";
import backdrop from "./shaders/backdrop.glsl";
import beams from "./shaders/beams.glsl";
import creature from "./shaders/creature.glsl";
import crowd from "./shaders/crowd.glsl";
import effect from "./shaders/effect.glsl";
import ground from "./shaders/ground.glsl";
import kelp from "./shaders/kelp.glsl";
import motes from "./shaders/motes.glsl";
import outline from "./shaders/outline.glsl";
import plant from "./shaders/plant.glsl";
import relief from "./shaders/relief.glsl";
import ridge from "./shaders/ridge.glsl";
import rock from "./shaders/rock.glsl";
import rooted from "./shaders/rooted.glsl";
import screen from "./shaders/screen.glsl";
import shoals from "./shaders/shoals.glsl";
import speck from "./shaders/speck.glsl";
import stone from "./shaders/stone.glsl";
import water from "./shaders/water.glsl";

const outlined = `#define OUTLINE_POINTS ${OUTLINE_POINTS}\n${outline}`;

const SOURCES = {
  water: screen + water,
  beams: screen + beams,
  backdrop: screen + backdrop,
  shoals: screen + shoals,
  stone: screen + rock + stone,
  ridge: outlined + ridge,
  ground: outlined + rock + ground,
  plant: rooted + plant,
  kelp: rooted + kelp,
  clusters: `#define CLUSTERS\n${crowd}`,
  crowd,
  relief,
  creature,
  speck,
  motes,
};

export type ProgramName = keyof typeof SOURCES | EffectLook;

export class Programs {
  private readonly compiled = new Map<ProgramName, Program>();
  private current?: Program;

  constructor(private readonly gl: WebGL2RenderingContext) {}

  use(name: ProgramName): Program {
    let program = this.compiled.get(name);
    if (!program) {
      const source =
        (SOURCES as Partial<Record<string, string>>)[name] ?? `#define LOOK_${name.toUpperCase()}\n${effect}`;
      program = new Program(this.gl, source);
      this.compiled.set(name, program);
    }
    if (program !== this.current) this.current = program.use();
    return program;
  }
}
