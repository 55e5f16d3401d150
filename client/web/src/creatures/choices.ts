// What the studio's controls offer. A choice is a few genes; what they gain and cost is for the server to say.
import type { TextKey } from "../texts.ts";
import { namedGenes, type GeneMap } from "./genes.ts";

export interface Choice {
  readonly label: TextKey;
  readonly genes: GeneMap;
}

/** In the order that they apply: a later one overrides an earlier one's genes. */
export const CONTROLS = ["body", "fins", "colour", "pattern", "food", "home"] as const;
export type Control = (typeof CONTROLS)[number];

/** From hundredths, in the stream's order up to `bell`. The length is left to the food. */
function body(label: TextKey, hundredths: number[]): Choice {
  const genes = Object.entries(namedGenes(hundredths.map((gene) => gene / 100))).slice(0, hundredths.length);
  return { label, genes: Object.fromEntries(genes.filter(([name]) => name !== "bulk")) };
}

function fins(label: TextKey, hundredths: number[]): Choice {
  const names = ["dorsal_height", "dorsal_length", "tail_fork", "tail_span", "pectoral", "anal", "ventral", "fin_rays"];
  return { label, genes: Object.fromEntries(names.map((name, at) => [name, hundredths[at] / 100])) };
}

const colour = (label: TextKey, hue: number, accent_hue: number, saturation = 0.9, luminance = 0.52): Choice => ({
  label,
  genes: { hue, saturation, accent_hue, luminance },
});

const pattern = (label: TextKey, pattern: number, pattern_scale: number, contrast: number, more?: GeneMap): Choice => ({
  label,
  genes: { pattern, pattern_scale, contrast, ...more },
});

export const DIETS = ["plankton", "krill", "algae", "detritus", "carrion", "prey"] as const;
export type Diet = (typeof DIETS)[number];

/** In units: the length that gathers each food best. */
const LENGTHS: Record<Diet, number> = { plankton: 11.5, krill: 13, algae: 15.5, detritus: 10.5, carrion: 17, prey: 36 };

const food = (diet: Diet): Choice => ({
  label: `diet ${diet}`,
  genes: {
    ...Object.fromEntries(DIETS.map((other) => [`taste_${other}`, Number(other === diet)])),
    bulk: Math.cbrt((LENGTHS[diet] - 7) / 110),
    prey_size: 0.5,
  },
});

// prettier-ignore
export const CHOICES: Record<Control, readonly Choice[]> = {
  body: [
    body("bodyFish",    [45, 48, 45, 12, 45, 45, 65, 62, 45, 30, 25, 60, 0, 40, 0,  75, 0, 0, 0, 0, 0, 0, 0]),
    body("bodyRound",   [18, 85, 40, 5, 50, 90, 35, 60, 45, 65, 30, 52, 0, 40, 0,   65, 0, 0, 0, 0, 0, 0, 0]),
    body("bodyLong",    [98, 14, 60, 25, 42, 85, 25, 50, 40, 45, 15, 50, 0, 45, 0,  75, 0, 0, 0, 0, 0, 0, 0]),
    body("bodyShark",   [66, 38, 85, 80, 92, 20, 85, 85, 70, 14, 25, 25, 0, 45, 0,  0, 0, 0, 0, 0, 0, 0, 0]),
    body("bodySpiky",   [5, 92, 5, 15, 35, 30, 10, 50, 42, 20, 0, 72, 0, 60, 0,     60, 0, 0, 0, 0, 85, 0, 0]),
    body("bodyAngler",  [14, 80, 3, 95, 35, 35, 10, 52, 40, 25, 10, 45, 0, 95, 0,   75, 0, 0, 0, 0, 0, 90, 0]),
    body("bodyJelly",   [8, 80, 0, 0, 0, 0, 0, 0, 0, 10, 10, 0, 0, 90, 0,           90, 60, 0, 0, 0, 0, 0, 85]),
    body("bodyOctopus", [15, 70, 5, 10, 0, 0, 0, 0, 0, 25, 25, 78, 0, 92, 0,        3, 90, 0, 0, 0, 0, 0, 0]),
    body("bodyTurtle",  [28, 58, 25, 14, 0, 0, 0, 6, 95, 10, 62, 42, 0, 15, 0,      3, 0, 85, 0, 0, 0, 0, 0]),
    body("bodyCrab",    [3, 70, 3, 8, 0, 0, 0, 0, 0, 20, 30, 45, 0, 10, 0,          5, 0, 75, 95, 18, 10, 0, 0]),
    body("bodyShrimp",  [62, 25, 80, 3, 0, 0, 10, 35, 0, 30, 45, 50, 0, 80, 0,      55, 0, 45, 40, 95, 0, 0, 0]),
    body("bodyWhale",   [52, 52, 12, 35, 14, 14, 62, 72, 78, 0, 0, 22, 0, 80, 70,   0, 0, 0, 0, 0, 0, 0, 0]),
  ],
  fins: [
    fins("finsSmall",  [18, 20, 25, 25, 15, 12, 8, 50]),
    fins("finsRacing", [48, 30, 100, 90, 55, 25, 15, 40]),
    fins("finsFan",    [45, 45, 0, 100, 45, 40, 30, 95]),
    fins("finsSail",   [100, 90, 60, 62, 42, 25, 20, 85]),
    fins("finsWings",  [35, 35, 60, 60, 100, 20, 70, 85]),
    fins("finsFrilly", [80, 100, 25, 95, 75, 95, 80, 100]),
  ],
  colour: [
    colour("colourRed", 0.99, 0.12),
    colour("colourOrange", 0.07, 0.14),
    colour("colourYellow", 0.14, 0.58),
    colour("colourGreen", 0.33, 0.15),
    colour("colourTurquoise", 0.47, 0.9),
    colour("colourSky", 0.55, 0.08),
    colour("colourBlue", 0.63, 0.14),
    colour("colourViolet", 0.76, 0.48),
    colour("colourPink", 0.9, 0.52, 0.85, 0.6),
    colour("colourBrown", 0.07, 0.1, 0.5, 0.25),
    colour("colourSilver", 0.56, 0.58, 0.15, 0.74),
    colour("colourBlack", 0.66, 0.04, 0.12, 0.02),
  ],
  pattern: [
    pattern("patternPlain", 0.1, 0.3, 0.15),
    pattern("patternLine", 0.3, 0.8, 0.8),
    pattern("patternStripes", 0.5, 0.7, 0.85),
    pattern("patternSpots", 0.7, 0.65, 0.85),
    pattern("patternPatches", 0.9, 0.75, 0.75),
    pattern("patternGlow", 0.7, 0.3, 0.85, { luminance: 0.95 }),
  ],
  food: DIETS.map(food),
  home: [
    { label: "homeHigher", genes: { depth: 0.1 } },
    { label: "homeUsual", genes: { depth: 0.5 } },
    { label: "homeDeeper", genes: { depth: 1 } },
  ],
};

/** The food that a surprise with each body gets, so that it has a fair start. The others get plankton. */
export const USUAL_DIETS: Partial<Record<TextKey, Diet>> = {
  bodyRound: "algae",
  bodySpiky: "algae",
  bodyTurtle: "algae",
  bodyOctopus: "algae",
  bodyShark: "krill",
  bodyAngler: "detritus",
  bodyCrab: "detritus",
  bodyShrimp: "detritus",
};
