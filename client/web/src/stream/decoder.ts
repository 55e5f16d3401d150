// Frames in, a scene out. It touches no socket and no page, and is given the time.

import type { Rect } from "../maths.ts";
import { MalformedFrame } from "./bits.ts";
import { Clock } from "./clock.ts";
import { CoarseSea } from "./coarse.ts";
import { Fields, readDebug, readEvent, readLand, readOverview, readSight, readSpecies } from "./notices.ts";
import {
  SPECIES_SLOTS,
  type Blooms,
  type Debug,
  type Decoder,
  type Land,
  type Overview,
  type Scene,
  type SeaEvent,
  type Sight,
  type SpeciesLook,
  type TileOutline,
} from "./scene.ts";
import { StandIns } from "./stand-ins.ts";
import { Tables } from "./tables.ts";
import { HeldTiles } from "./tiles.ts";

/** A hidden page draws no pictures, but its rows must still be freed. */
const LONGEST_IDLE = 1000;
/** Milliseconds for which the old picture waits for a new connection's keyframes. */
const RECONNECT_PATIENCE = 1000;
const SIDES = ["x", "y", "width", "height"] as const;

class LiveScene extends Tables implements Scene {
  seq = 0;
  frameTick = 0;
  joinedTick = Infinity;
  tick = 0;
  speed = 0;
  daylight = 1;
  timeOfDay = 0.5;
  timeOfYear = 0;
  readonly species = new Array<SpeciesLook | undefined>(SPECIES_SLOTS).fill(undefined);
  speciesComplete = false;
  populations = new Array<number>(SPECIES_SLOTS).fill(0);
  events: SeaEvent[] = [];
  overview: Overview | undefined;
  land: Land | undefined;
  blooms: Blooms | undefined;
  sights: Sight[] | undefined;
  debug: Debug | undefined;
}

class FrameDecoder implements Decoder {
  readonly scene = new LiveScene();
  private readonly held = new HeldTiles(this.scene);
  private readonly coarse = new CoarseSea();
  private readonly standIns = new StandIns(this.coarse, this.held, this.scene);
  /** The view for which the stand-ins were chosen, while nothing else that they depend on has changed. */
  private chosenFor: Rect | undefined;
  private readonly clock = new Clock();
  /** What this connection has brought so far. The scene also holds what earlier ones did. */
  private readonly heard = { populations: false, slots: new Set<number>() };

  apply(message: unknown, now: number): void {
    const { scene } = this;
    const frame = new Fields(message, "frame");
    if (frame.number("seq") !== scene.seq + 1) throw new MalformedFrame("'seq'");
    scene.seq++;
    scene.frameTick = frame.number("tick");
    if (scene.seq === 1) scene.joinedTick = scene.frameTick;
    this.applyNotices(frame);
    this.applyLand(frame);
    if (this.held.apply(frame.list("tiles"), frame.list("drop"), scene.frameTick)) this.chosenFor = undefined;
    this.clock.hear(scene.frameTick, scene.speed, now);
    if (this.clock.idleFor(now) > LONGEST_IDLE) this.advance(now);
  }

  advance(now: number): void {
    const moment = this.clock.advance(now);
    this.scene.tick = moment.tick;
    for (const table of this.scene.all) table.advance(moment);
  }

  lookAt(view: Rect): void {
    const { land, frameTick } = this.scene;
    if (!land || SIDES.every((side) => view[side] === this.chosenFor?.[side])) return;
    this.standIns.choose(view, land, frameTick);
    this.chosenFor = { ...view };
  }

  reset(): void {
    this.held.forget();
    this.standIns.forget();
    this.chosenFor = undefined;
    for (const table of this.scene.all) table.releaseAll(RECONNECT_PATIENCE);
    this.heard.populations = this.scene.speciesComplete = false;
    this.heard.slots.clear();
    this.scene.seq = 0;
    this.scene.joinedTick = Infinity;
    this.scene.debug = undefined;
  }

  tiles(): TileOutline[] {
    return this.held.outlines();
  }

  private applyNotices(frame: Fields): void {
    const { scene } = this;
    if (frame.has("clock")) {
      const clock = frame.map("clock");
      scene.speed = clock.number("speed");
      scene.daylight = clock.number("daylight");
      scene.timeOfDay = clock.number("time_of_day");
      scene.timeOfYear = clock.number("time_of_year");
    }
    this.applySpecies(frame);
    if (frame.has("events")) scene.events = frame.maps("events").map(readEvent);
    if (frame.has("overview")) scene.overview = readOverview(frame.map("overview"));
    if (frame.has("sights")) scene.sights = frame.maps("sights").map(readSight);
    if (frame.has("debug")) scene.debug = readDebug(frame.map("debug"));
  }

  private applyLand(frame: Fields): void {
    const { scene, coarse } = this;
    if (!frame.has("land") && !frame.has("coarse")) return;
    if (frame.has("land")) {
      const land = readLand(frame.map("land"));
      // A new connection to the same sea keeps the coarse sea, which bridges the wait for tiles.
      if (JSON.stringify(land) !== JSON.stringify(scene.land)) {
        coarse.clear();
        scene.land = land;
      }
    }
    if (!scene.land) throw new MalformedFrame("'coarse'");
    if (frame.has("coarse")) coarse.read(frame.bytes("coarse"), scene.land, scene.frameTick);
    scene.blooms = coarse.blooms;
    this.chosenFor = undefined;
  }

  private applySpecies(frame: Fields): void {
    const { scene, heard } = this;
    for (const look of frame.maps("species").map(readSpecies)) {
      scene.species[look.slot] = look;
      heard.slots.add(look.slot);
    }
    if (frame.has("populations")) {
      scene.populations = frame.numbers("populations");
      heard.populations = true;
    }
    scene.speciesComplete ||=
      heard.populations && scene.populations.every((population, slot) => population === 0 || heard.slots.has(slot));
  }
}

export function createDecoder(): Decoder {
  return new FrameDecoder();
}
