// The sea's places and sights.
import type { TextTable } from "./languages.ts";

export const PLACE_TEXTS = {
  places: ["Places", "Lieux", "Lugares"],
  placeInView: ["{0}: see all the places", "{0} : voir tous les lieux", "{0}: ver todos los lugares"],
  nextSight: ["Go to the next great shoal", "Aller au grand banc suivant", "Ir al siguiente gran banco"],
  noSights: ["No great shoal just now", "Aucun grand banc en ce moment", "Ahora no hay ningún gran banco"],
  sightShoal: ["A shoal of {0}", "Un banc de {0}", "Un banco de {0}"],
  sightAttack: ["A shoal of {0} under attack", "Un banc de {0} attaqué", "Un banco de {0} bajo ataque"],

  "place open-water": ["Open water", "Haute mer", "Mar abierto"],
  "place twilight": ["Twilight zone", "Pénombre", "Penumbra"],
  "place deep": ["The deep", "Abysses", "Abismo"],
  "place reef": ["Coral reef", "Récif corallien", "Arrecife"],
  "place kelp": ["Kelp forest", "Forêt de kelp", "Bosque de algas"],
  "place slope": ["Drop-off", "Tombant", "Talud"],
  "place seamount": ["Seamount", "Mont sous-marin", "Monte submarino"],
  "place plain": ["Dark plain", "Plaine abyssale", "Llanura abisal"],
  "place vents": ["Hot vents", "Sources chaudes", "Fumarolas"],

  "about open-water": [
    "Shoals roam from bloom to bloom",
    "Les bancs y suivent le plancton",
    "Los bancos siguen al plancton",
  ],
  "about twilight": ["Where the daylight gives out", "Là où le jour s’éteint", "Donde se apaga el día"],
  "about deep": [
    "The only lights are alive",
    "Les seules lumières y sont vivantes",
    "Las únicas luces están vivas",
  ],
  "about reef": ["Sunlit, and full of hiding places", "Du soleil et mille cachettes", "Sol y mil escondites"],
  "about kelp": ["Shelter among tall fronds", "Un abri entre les hautes algues", "Refugio entre altas frondas"],
  "about slope": [
    "The coast falls away into the dark",
    "La côte plonge dans le noir",
    "La costa se hunde en la oscuridad",
  ],
  "about seamount": [
    "A mountain that never meets the air",
    "Une montagne qui ne voit jamais l’air",
    "Una montaña que nunca asoma",
  ],
  "about plain": ["All that sinks ends here", "Tout ce qui coule finit ici", "Todo lo que se hunde acaba aquí"],
  "about vents": ["Warmth and food without a sun", "Chaleur et nourriture sans soleil", "Calor y alimento sin sol"],
} satisfies TextTable;
