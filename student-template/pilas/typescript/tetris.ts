// El juego. Se ejecuta al cargar este fichero. Las reglas están en ENUNCIADO.md.
// The game. It runs when this file is loaded. The rules are in HANDOUT.md.

import { Escribir, Leer } from "./uni-consola.ts";
import { GENERAR_PIEZA } from "./uni-pieza.ts";
import { CIMA_PILA, CREAR_PILA, ELIMINAR_PILA, INSERTAR_PILA, type Pila, VACIA_PILA } from "./uni-pila.ts";
import { Anular, PintaPieza, Pintar, PintaVacio } from "./uni-ver.ts";

function jugar(): void {
  throw new Error("TODO");
}

jugar();
