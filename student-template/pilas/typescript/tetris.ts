// El juego. Se ejecuta al cargar este fichero. Las reglas están en ENUNCIADO.md.
// The game. It runs when this file is loaded. The rules are in HANDOUT.md.

import { Escribir, Leer } from "./uni-consola";
import { GENERAR_PIEZA } from "./uni-pieza";
import { CIMA_PILA, CREAR_PILA, ELIMINAR_PILA, INSERTAR_PILA, type Pila, VACIA_PILA } from "./uni-pila";
import { Anular, PintaPieza, Pintar, PintaVacio } from "./uni-ver";

function jugar(): void {
  throw new Error("TODO");
}

jugar();
