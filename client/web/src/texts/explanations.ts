// A kiosk's sentence about what is on the screen, for a child to read. Those about an animal stand under its name.
import type { TextTable } from "./languages.ts";

export const EXPLANATION_TEXTS = {
  seeChase: ["This hungry hunter is trying to catch its dinner.", "Ce chasseur a faim et essaie d’attraper son repas.", "Este cazador tiene hambre e intenta atrapar su comida."],
  seeFright: ["These animals have had a fright and are swimming away.", "Ces animaux ont eu peur et s’enfuient.", "Estos animales se han asustado y huyen."],
  seeMade: ["A visitor like you made up this animal.", "Un visiteur comme toi a inventé cet animal.", "Un visitante como tú inventó este animal."],
  seeNew: ["This kind of animal is brand new in the sea.", "Cette espèce est toute nouvelle dans la mer.", "Esta especie es nueva en el mar."],
  seeShoal: ["These animals swim together, because a crowd is safer.", "Ces animaux nagent ensemble pour mieux se protéger.", "Estos animales nadan juntos para estar más seguros."],
  seeHunter: ["This animal is a hunter, so it eats other animals.", "Cet animal est un chasseur : il mange d’autres animaux.", "Este animal es un cazador: se come a otros animales."],
  seeGlow: ["This animal makes its own light.", "Cet animal fabrique sa propre lumière.", "Este animal fabrica su propia luz."],
  seeCourting: ["These animals are looking for a partner to have babies.", "Ces animaux cherchent un partenaire pour avoir des petits.", "Estos animales buscan pareja para tener crías."],
  seeFeeding: ["These animals are hungry and are looking for food.", "Ces animaux ont faim et cherchent à manger.", "Estos animales tienen hambre y buscan comida."],
  seeForager: ["This animal eats tiny bits of food that it finds in the sea.", "Cet animal mange de toutes petites choses qu’il trouve dans la mer.", "Este animal come trocitos de comida que encuentra en el mar."],
  seeFood: ["Someone has dropped food into the water.", "Quelqu’un a mis à manger dans l’eau.", "Alguien ha echado comida al agua."],
  seeFar: ["From far away, the animals look like tiny dots.", "De loin, les animaux ressemblent à de petits points.", "Desde lejos, los animales parecen puntitos."],
  seeTravel: ["We are off to another part of the sea.", "En route vers un autre coin de la mer !", "Vamos a otra parte del mar."],
  seeNight: ["It is night in the sea, so the water is dark.", "C’est la nuit dans la mer, alors l’eau est sombre.", "Es de noche en el mar y el agua está oscura."],

  "see open-water": ["This is open water, with nowhere to hide.", "En pleine eau, il n’y a nulle part où se cacher.", "En mar abierto no hay dónde esconderse."],
  "see twilight": ["Only a little sunlight gets down this deep.", "Très peu de soleil descend jusqu’ici.", "Hasta aquí abajo llega muy poca luz del sol."],
  "see deep": ["It is so deep here that the sun never shines.", "Ici, c’est si profond que le soleil ne brille jamais.", "Esto es tan hondo que nunca llega el sol."],
  "see reef": ["A reef is full of places for small animals to hide.", "Un récif est plein de cachettes pour les petits animaux.", "Un arrecife está lleno de escondites para los animales pequeños."],
  "see kelp": ["This seaweed grows tall, like a forest under water.", "Ces algues poussent haut, comme une forêt sous l’eau.", "Estas algas crecen altas, como un bosque bajo el agua."],
  "see slope": ["Here the sea floor slopes down into the dark.", "Ici, le fond de la mer descend vers le noir.", "Aquí el fondo del mar baja hacia la oscuridad."],
  "see seamount": ["This is a mountain under the sea.", "Voici une montagne sous la mer.", "Esto es una montaña bajo el mar."],
  "see plain": ["Everything that sinks ends up here, on the sea floor.", "Tout ce qui coule finit ici, au fond de la mer.", "Todo lo que se hunde acaba aquí, en el fondo del mar."],
  "see vents": ["Hot water comes out of the sea floor here.", "Ici, de l’eau chaude sort du fond de la mer.", "Aquí sale agua caliente del fondo del mar."],
} satisfies TextTable;
