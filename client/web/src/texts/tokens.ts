// The desk's named tokens.
import type { TextTable } from "./languages.ts";

export const TOKEN_TEXTS = {
  tokens: ["Tokens", "Jetons", "Tokens"],
  tokensHelp: [
    "Give each person or device its own token. Staff may start and end events and decide on names. An operator may do everything.",
    "Donnez un jeton à chaque personne ou appareil. L’équipe peut lancer et arrêter des événements et décider des noms. Un opérateur peut tout faire.",
    "Da un token propio a cada persona o aparato. El personal puede iniciar y terminar eventos y decidir los nombres. Un operador puede hacerlo todo.",
  ],
  "role staff": ["staff", "équipe", "personal"],
  "role operator": ["operator", "opérateur", "operador"],
  tokenName: ["Who it is for", "Pour qui", "Para quién"],
  tokenRole: ["Role", "Rôle", "Función"],
  tokenAdd: ["Make a token", "Créer un jeton", "Crear un token"],
  tokenMade: [
    "The token of {0}. Copy it now: it is never shown again.",
    "Le jeton de {0}. Copiez-le maintenant : il ne sera plus jamais affiché.",
    "El token de {0}. Cópialo ahora: no se mostrará nunca más.",
  ],
  tokenNew: ["The new token", "Le nouveau jeton", "El nuevo token"],
  tokenCopied: ["Token copied", "Jeton copié", "Token copiado"],
  tokenSelected: ["The token is selected, ready to copy", "Le jeton est sélectionné, prêt à être copié", "El token está seleccionado, listo para copiar"],
  tokenRevoke: ["Revoke", "Révoquer", "Revocar"],
  failedRevoked: ["This token has been revoked.", "Ce jeton a été révoqué.", "Este token ha sido revocado."],
  failedNameTaken: ["That name is taken.", "Ce nom est déjà pris.", "Ese nombre ya está en uso."],
  failedNoToken: ["That token is gone already.", "Ce jeton a déjà été révoqué.", "Ese token ya no existe."],
} satisfies TextTable;
