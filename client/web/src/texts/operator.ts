// The operator's panel.
import type { TextTable } from "./languages.ts";

export const OPERATOR_TEXTS = {
  token: ["Operator token", "Jeton d’opérateur", "Token de operador"],
  tokenHelp: [
    "The token is in the file operator.token, in the server’s data folder.",
    "Le jeton se trouve dans le fichier operator.token, dans le dossier de données du serveur.",
    "El token está en el archivo operator.token, en la carpeta de datos del servidor.",
  ],
  signIn: ["Sign in", "Se connecter", "Entrar"],
  signOut: ["Sign out", "Se déconnecter", "Salir"],
  actions: ["Actions", "Actions", "Acciones"],
  alwaysOpen: ["always", "toujours", "siempre"],
  clock: ["Clock", "Horloge", "Reloj"],
  pause: ["Pause", "Pause", "Pausar"],
  resume: ["Resume", "Reprendre", "Reanudar"],
  events: ["Events", "Événements", "Eventos"],
  objects: ["Objects", "Objets", "Objetos"],
  presets: ["Presets", "Préréglages", "Preajustes"],
  settings: ["Settings", "Réglages", "Ajustes"],
  removeOne: ["remove one", "en retirer un", "quitar uno"],
  aimedHelp: [
    "A button with a target acts where you next tap the sea.",
    "Un bouton à cible agit là où vous touchez ensuite la mer.",
    "Un botón con diana actúa donde toques después el mar.",
  ],
  fired: ["Started: {0}", "Déclenché : {0}", "Iniciado: {0}"],
  firedIdle: ["Nothing came of it: {0}", "Resté sans effet : {0}", "No ha tenido efecto: {0}"],
  removed: ["Removed: {0}", "Retiré : {0}", "Quitado: {0}"],
  presetApplied: ["Preset applied: {0}", "Préréglage appliqué : {0}", "Preajuste aplicado: {0}"],
  resetTo: ["Reset to {0}", "Rétablir : {0}", "Restablecer: {0}"],
  notANumber: [
    "Write a number, such as {0}.",
    "Écrivez un nombre, par exemple {0}.",
    "Escribe un número, por ejemplo {0}.",
  ],
  forExample: ["For example: {0}", "Par exemple : {0}", "Por ejemplo: {0}"],
  restartFile: [
    "At the next start, the settings file makes it {0} again.",
    "Au prochain démarrage, le fichier de réglages rétablira {0}.",
    "En el próximo arranque, el archivo de ajustes volverá a poner {0}.",
  ],
  restartEnvironment: [
    "At the next start, an environment variable makes it {0} again.",
    "Au prochain démarrage, une variable d’environnement rétablira {0}.",
    "En el próximo arranque, una variable de entorno volverá a poner {0}.",
  ],
  restartFlag: [
    "At the next start, the command line makes it {0} again.",
    "Au prochain démarrage, la ligne de commande rétablira {0}.",
    "En el próximo arranque, la línea de comandos volverá a poner {0}.",
  ],
  valueOn: ["on", "activé", "activado"],
  valueOff: ["off", "désactivé", "desactivado"],
  valueEmpty: ["empty", "vide", "vacío"],
  eventsUnderWay: ["Under way: tap one to end it", "En cours : touchez pour y mettre fin", "En curso: toca uno para terminarlo"],
  cancelEvent: ["End: {0}", "Mettre fin à : {0}", "Terminar: {0}"],
} satisfies TextTable;
