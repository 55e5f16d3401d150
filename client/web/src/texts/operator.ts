// The operator's panel.
import type { TextTable } from "./languages.ts";

export const OPERATOR_TEXTS = {
  token: ["Operator token", "Jeton d’opérateur", "Token de operador"],
  tokenHelp: [
    "The token is in the file operator.token, in the server’s data folder.",
    "Le jeton se trouve dans le fichier operator.token, dans le dossier de données du serveur.",
    "El token está en el archivo operator.token, en la carpeta de datos del servidor.",
  ],
  tokenRefused: [
    "That is not this sea’s token.",
    "Ce n’est pas le jeton de cette mer.",
    "Ese no es el token de este mar.",
  ],
  signIn: ["Sign in", "Se connecter", "Entrar"],
  signOut: ["Sign out", "Se déconnecter", "Salir"],
  clock: ["Clock", "Horloge", "Reloj"],
  pause: ["Pause", "Pause", "Pausar"],
  resume: ["Resume", "Reprendre", "Reanudar"],
  events: ["Events", "Événements", "Eventos"],
  objects: ["Objects", "Objets", "Objetos"],
  remove: ["remove one", "en retirer un", "quitar uno"],
  presets: ["Presets", "Préréglages", "Preajustes"],
  settings: ["Settings", "Réglages", "Ajustes"],
} satisfies TextTable;
