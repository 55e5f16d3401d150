// What lies over the sea: the title, the menu, the tools, news, sharing and help.
import type { TextTable } from "./languages.ts";

export const PAGE_TEXTS = {
  seaLabel: ["A living aquarium", "Un aquarium vivant", "Un acuario vivo"],
  noWebgl: [
    "This aquarium needs WebGL2, which this browser lacks or has switched off. Try a recent browser with hardware acceleration on, or run “shoal watch” in a terminal.",
    "Cet aquarium a besoin de WebGL2, absent ou désactivé dans ce navigateur. Essayez un navigateur récent avec l’accélération matérielle, ou lancez « shoal watch » dans un terminal.",
    "Este acuario necesita WebGL2, que falta o está desactivado en este navegador. Prueba un navegador reciente con aceleración por hardware, o ejecuta «shoal watch» en un terminal.",
  ],
  census: ["{0} animals · {1} species", "{0} animaux · {1} espèces", "{0} animales · {1} especies"],
  reconnecting: ["Reconnecting to the sea…", "Reconnexion à la mer…", "Reconectando con el mar…"],
  paused: ["The sea is paused", "La mer est en pause", "El mar está en pausa"],
  resting: [
    "The sea is asleep until opening time",
    "La mer dort jusqu’à l’ouverture",
    "El mar duerme hasta la apertura",
  ],
  spring: ["spring", "printemps", "primavera"],
  summer: ["summer", "été", "verano"],
  autumn: ["autumn", "automne", "otoño"],
  winter: ["winter", "hiver", "invierno"],
  night: ["night", "nuit", "noche"],
  morning: ["morning", "matin", "mañana"],
  afternoon: ["afternoon", "après-midi", "tarde"],
  evening: ["evening", "soir", "atardecer"],


  species: ["Species", "Espèces", "Especies"],
  tree: ["Tree of life", "Arbre du vivant", "Árbol de la vida"],
  lab: ["Lab", "Labo", "Laboratorio"],
  operate: ["Operate", "Régie", "Operar"],
  share: ["Share", "Partager", "Compartir"],
  help: ["Help", "Aide", "Ayuda"],
  language: ["Language", "Langue", "Idioma"],
  close: ["Close", "Fermer", "Cerrar"],
  zoomIn: ["Zoom in", "Zoomer", "Acercar"],
  zoomOut: ["Zoom out", "Dézoomer", "Alejar"],
  wholeSea: ["The whole sea", "Toute la mer", "Todo el mar"],
  map: ["Map of the sea", "Carte de la mer", "Mapa del mar"],
  linkPlace: ["A link to this place", "Un lien vers cet endroit", "Un enlace a este lugar"],
  linkSpecies: ["A link to this species", "Un lien vers cette espèce", "Un enlace a esta especie"],
  copy: ["Copy", "Copier", "Copiar"],
  copied: ["Link copied", "Lien copié", "Enlace copiado"],

  newsBorn: ["A new species", "Nouvelle espèce", "Nueva especie"],
  newsExtinct: ["Extinct", "Éteinte", "Extinta"],
  newsEvent: ["Happening now", "En ce moment", "Ahora mismo"],
  noSuchSpecies: ["No species is called “{0}”", "Aucune espèce ne s’appelle « {0} »", "Ninguna especie se llama «{0}»"],
  news: ["News of the sea", "Nouvelles de la mer", "Noticias del mar"],
  menu: ["Menu", "Menu", "Menú"],
  copyByHand: [
    "The link is selected, ready to copy",
    "Le lien est sélectionné, prêt à être copié",
    "El enlace está seleccionado, listo para copiar",
  ],
  localAddress: [
    "This address works only on this computer.",
    "Cette adresse ne fonctionne que sur cet ordinateur.",
    "Esta dirección solo funciona en este ordenador.",
  ],
  connecting: ["Connecting to the sea…", "Connexion à la mer…", "Conectando con el mar…"],
  stalled: ["The sea is not answering…", "La mer ne répond pas…", "El mar no responde…"],
  graphicsLost: [
    "The browser has paused its graphics. The sea will be back in a moment…",
    "Le navigateur a suspendu son affichage. La mer revient dans un instant…",
    "El navegador ha pausado sus gráficos. El mar volverá en un momento…",
  ],
  cannotRun: [
    "The aquarium cannot run in this browser. Reload the page, or try a more recent browser.",
    "L’aquarium ne fonctionne pas dans ce navigateur. Rechargez la page, ou essayez un navigateur plus récent.",
    "El acuario no funciona en este navegador. Recarga la página o prueba un navegador más reciente.",
  ],
} satisfies TextTable;
