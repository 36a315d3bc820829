// El juego de la vida. Se ejecuta al cargar este fichero. Empieza por el menú; las reglas están en ENUNCIADO.md.
// The Game of Life. It runs when this file is loaded. Start with the menu; the rules are in HANDOUT.md.

import { Escribir, Leer, LeerFichero, Pausa } from "./uni-consola.ts";
import { PintaCelula, PintaMundo } from "./uni-mundo.ts";

function menu(): void {
  throw new Error("TODO");
}

menu();
