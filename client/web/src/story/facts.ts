// Gathers a creature's story from the server, over HTTP alone.
import type { Creature, Design, Whereabouts } from "../creatures/answers.ts";
import type { Census, Clip, Species, SpeciesDetail } from "../net/answers.ts";
import { post, request } from "../net/api.ts";
import { Failure } from "../net/failure.ts";

export interface Life {
  readonly species: SpeciesDetail;
  readonly census: Census;
  /** Only while it lives. */
  readonly whereabouts?: Whereabouts;
  /** Those that it eats and that eat it, for their portraits. */
  readonly neighbours: readonly Species[];
  readonly descendants: readonly Species[];
  readonly clips: readonly Clip[];
}

export interface Facts {
  readonly creature: Creature;
  /** Where most of them live, or else where it would. */
  readonly place: string;
  /** Absent while it waits in the queue, and for the moment before the history has heard of it. */
  readonly life?: Life;
}

const MOST_DESCENDANTS = 12;
const MOST_CLIPS = 8;
const CENSUS_SAMPLES = 60;

/** Gives undefined for something that the server does not have. */
async function ifFound<Answer>(answer: Promise<Answer>): Promise<Answer | undefined> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof Failure && (error.code === "not_found" || error.refusal.reason?.startsWith("no_such_"))) return undefined;
    throw error;
  }
}

/** One question at a time, since the server limits how many an address may have under way. */
async function lifeOf(id: number, signal: AbortSignal): Promise<Life | undefined> {
  const species = await ifFound(request(`species/${id}`, {}, signal));
  if (!species) return undefined;
  const whereabouts = species.extinct_tick === null ? await ifFound(post<Whereabouts>("locate", { species: id }, signal)) : undefined;
  const ids = [...species.eats, ...species.eaten_by].flatMap((meals) => ("id" in meals ? meals.id : []));
  const neighbours = ids.length > 0 ? (await request("species", { ids: [...new Set(ids)].join(), portraits: 1 }, signal)).species : [];
  const branch = species.descendant_count > 0 ? (await request("tree", { root: id, limit: MOST_DESCENDANTS + 1, portraits: 1 }, signal)).species : [];
  const census = await request("census", { species: id, from: species.born_tick, to: species.extinct_tick ?? undefined, limit: CENSUS_SAMPLES }, signal);
  const { clips } = await request("clips", { species: id, order: "best", limit: MOST_CLIPS }, signal);
  return {
    species,
    census,
    whereabouts,
    neighbours,
    descendants: branch.filter((one) => one.id > id),
    clips: clips.sort((a, b) => a.tick - b.tick),
  };
}

/** Undefined if there is no such ticket. */
export async function factsOf(ticket: number, signal: AbortSignal): Promise<Facts | undefined> {
  const creature = await ifFound(post<Creature>("creature", { id: ticket }, signal));
  if (!creature) return undefined;
  const life = creature.id === null ? undefined : await lifeOf(creature.id, signal);
  const { place } = life?.whereabouts?.places[0] ?? (await post<Design>("design", { genes: creature.genes }, signal));
  return { creature, place, life };
}
