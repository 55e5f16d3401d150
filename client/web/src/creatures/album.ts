// The creatures that this browser's visitor has made, newest first.
import { Remembered } from "../storage.ts";
import { GENES } from "../stream/genes.ts";
import type { Creature } from "./answers.ts";
import { appearanceOfGenes, geneDistance } from "./genes.ts";

export interface OwnCreature extends Creature {
  /** The name that was typed for it, for as long as that awaits approval. The server shows it to nobody. */
  readonly typed?: string;
}

const MOST_CREATURES = 12;
/** A ticket whose genes differ by more is another world's, once served at this address. */
const SAME_CREATURE = 0.03;

function isCreature(entry: Partial<OwnCreature> | null): entry is OwnCreature {
  if (!entry?.genes || typeof entry.creature !== "number" || typeof entry.name !== "string") return false;
  const { genes, hue, saturation } = appearanceOfGenes(entry.genes);
  return [hue, saturation, ...GENES.map((_, at) => genes[at])].every(Number.isFinite);
}

export class Album {
  creatures: readonly OwnCreature[] = [];

  /** Unless it is `lasting`, nothing is stored. */
  constructor(private readonly lasting: boolean) {
    this.read();
  }

  find(ticket?: number): OwnCreature | undefined {
    return this.creatures.find(({ creature }) => creature === ticket);
  }

  add(made: OwnCreature): void {
    this.change((list) => [made, ...list.filter(({ creature }) => creature !== made.creature)].slice(0, MOST_CREATURES));
  }

  /** Takes in what the server says of a ticket, if that is one of these. */
  update(latest: Creature): void {
    const kept = this.find(latest.creature);
    if (!kept) return;
    if (geneDistance(kept.genes, latest.genes) > SAME_CREATURE) return this.forget(latest.creature);
    const updated = { ...latest, typed: latest.name_waits ? kept.typed : undefined };
    this.change((list) => list.map((one) => (one.creature === latest.creature ? updated : one)));
  }

  forget(ticket: number): void {
    this.change((list) => list.filter(({ creature }) => creature !== ticket));
  }

  clear(): void {
    this.change(() => []);
  }

  /** Seas under different prefixes of one site each have their own. */
  private get store(): Remembered | undefined {
    return this.lasting ? new Remembered("localStorage", `shoal.creatures ${new URL(".", location.href).pathname}`) : undefined;
  }

  private read(): void {
    try {
      const stored = this.store?.value;
      if (stored) this.creatures = (JSON.parse(stored) as Partial<OwnCreature>[]).filter(isCreature);
    } catch {
      // What cannot be read is written over.
    }
  }

  /** It reads first, since another tab may have added one. */
  private change(edit: (list: readonly OwnCreature[]) => OwnCreature[]): void {
    this.read();
    this.creatures = edit(this.creatures);
    const { store } = this;
    if (store) store.value = this.creatures.length > 0 ? JSON.stringify(this.creatures) : undefined;
  }
}
