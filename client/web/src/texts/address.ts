// What is wrong with the page's address.
import type { TextTable } from "./languages.ts";

export const ADDRESS_TEXTS = {
  addressMisspelt: [
    "The address has “{0}”. Did you mean “{1}”?",
    "L’adresse contient « {0} ». Vouliez-vous dire « {1} » ?",
    "La dirección contiene «{0}». ¿Querías decir «{1}»?",
  ],
  addressUnreadable: [
    "The address has “{0}={1}”, which cannot be read. An example is {0}={2}.",
    "L’adresse contient « {0}={1} », qui est illisible. Exemple : {0}={2}.",
    "La dirección contiene «{0}={1}», que no se entiende. Ejemplo: {0}={2}.",
  ],
  addressOutOfRange: [
    "In the address, “{0}” must be from {1} to {2}.",
    "Dans l’adresse, « {0} » doit aller de {1} à {2}.",
    "En la dirección, «{0}» debe estar entre {1} y {2}.",
  ],
  addressRepeated: [
    "The address has “{0}” more than once; {0}={1} is used.",
    "L’adresse contient « {0} » plusieurs fois ; {0}={1} est retenu.",
    "La dirección contiene «{0}» varias veces; se usa {0}={1}.",
  ],
  addressNoFeature: [
    "The address allows “{0}”, which a kiosk does not have.",
    "L’adresse autorise « {0} », qui n’existe pas sur une borne.",
    "La dirección permite «{0}», que no existe en un quiosco.",
  ],
  addressNeeds: [
    "In the address, “{0}” does nothing without “{1}”.",
    "Dans l’adresse, « {0} » est sans effet sans « {1} ».",
    "En la dirección, «{0}» no hace nada sin «{1}».",
  ],
} satisfies TextTable;
