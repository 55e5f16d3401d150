// The usual founders' names, by the server's own and in the order of their ids.
import type { TextTable } from "./languages.ts";

export const FOUNDER_NAMES: TextTable = {
  Sardine: ["Sardine", "Sardine", "Sardina"],
  Anchovy: ["Anchovy", "Anchois", "Anchoa"],
  Tang: ["Tang", "Chirurgien", "Pez cirujano"],
  Shrimp: ["Shrimp", "Crevette", "Gamba"],
  Mackerel: ["Mackerel", "Maquereau", "Caballa"],
  Lanternfish: ["Lanternfish", "Poisson-lanterne", "Pez linterna"],
  Pufferfish: ["Pufferfish", "Poisson-globe", "Pez globo"],
  Jellyfish: ["Jellyfish", "Méduse", "Medusa"],
  Crab: ["Crab", "Crabe", "Cangrejo"],
  Turtle: ["Turtle", "Tortue", "Tortuga"],
  Octopus: ["Octopus", "Pieuvre", "Pulpo"],
  Anglerfish: ["Anglerfish", "Baudroie", "Rape abisal"],
  Barracuda: ["Barracuda", "Barracuda", "Barracuda"],
  Tuna: ["Tuna", "Thon", "Atún"],
  Shark: ["Shark", "Requin", "Tiburón"],
  Whale: ["Whale", "Baleine", "Ballena"],
};
