// Help.
import type { TextTable } from "./languages.ts";

export const HELP_TEXTS = {
  about: [
    "Every animal here eats, breeds and evolves, and everyone who visits shares the same sea.",
    "Ici, chaque animal mange, se reproduit et évolue, et tous les visiteurs partagent la même mer.",
    "Aquí cada animal come, se reproduce y evoluciona, y todos los visitantes comparten el mismo mar.",
  ],
  gettingAbout: ["Getting about", "Se déplacer", "Moverse"],
  helpDrag: ["Drag to move through the sea", "Glissez pour parcourir la mer", "Arrastra para recorrer el mar"],
  helpPinch: [
    "Pinch with two fingers to zoom",
    "Pincez à deux doigts pour zoomer",
    "Pellizca con dos dedos para acercar",
  ],
  helpWheel: [
    "Scroll or pinch to zoom",
    "Faites défiler ou pincez pour zoomer",
    "Usa la rueda o pellizca para acercar",
  ],
  helpMap: ["Tap the map to go far", "Touchez la carte pour aller loin", "Toca el mapa para ir lejos"],
  keys: ["Keys", "Clavier", "Teclado"],
  move: ["Move, or steer your fish", "Se déplacer, ou diriger son poisson", "Moverse, o dirigir a tu pez"],
  useTool: ["Use the tool in the middle", "Utiliser l’outil au centre", "Usar la herramienta en el centro"],
  debug: ["Debug overlay", "Calque de débogage", "Capa de depuración"],
  nextField: ["Next field in the overlay", "Champ suivant du calque", "Siguiente campo de la capa"],
} satisfies TextTable;
