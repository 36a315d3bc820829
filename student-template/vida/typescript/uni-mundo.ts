// Unidad de dibujo. No guarda el mundo, solo lo pinta. No la cambies: el corrector usa la suya.
// The drawing unit. It does not keep the world, only paints it. Do not change it: the grader uses its own.

import { Escribir } from "./uni-consola.ts";

const ESC = "\x1b";
let filas = 0;

/** Empieza un tablero vacío. / Starts an empty board. */
export function PintaMundo(lado: number): void {
  filas = lado;
  for (let fila = 1; fila <= lado; fila++) Escribir(" .".repeat(lado));
}

/** Marca una célula viva, contando desde 1. / Marks one live cell, counted from 1. */
export function PintaCelula(fila: number, columna: number): void {
  // Sube el cursor hasta la célula y lo devuelve. / Moves the cursor up to the cell, and back.
  Escribir(`${ESC}7${ESC}[${filas - fila + 1}A${ESC}[${2 * columna}G#${ESC}8${ESC}[A`);
}
