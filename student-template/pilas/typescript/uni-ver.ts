// Unidad de dibujo. Guarda solo la imagen, nunca el estado del juego. No la cambies: el corrector usa la suya.
// The drawing unit. It keeps only the picture, never the game's state. Do not change it: the grader uses its own.

import { Escribir } from "./uni-consola.ts";

const FILAS = 15;
const COLUMNAS = 8;
const imagen: string[][] = Array.from({ length: COLUMNAS }, () => []);

/** Dibuja el pozo vacío. / Draws the empty well. */
export function PintaVacio(): void {
  for (const columna of imagen) columna.length = 0;
}

/**
 * Pinta un carácter encima de la columna (1 a 8). Da false si no existe o ya tiene 15.
 * Paints a character on top of the column (1 to 8). Gives false if there is no such column, or it has 15 already.
 */
export function Pintar(caracter: string, nPila: number): boolean {
  const columna = imagen[nPila - 1];
  if (columna === undefined || columna.length === FILAS) return false;
  columna.push(caracter);
  return true;
}

/** Borra la cima de la columna. Da false si no hay nada. / Erases the column's top. Gives false if there is none. */
export function Anular(nPila: number): boolean {
  return imagen[nPila - 1]?.pop() !== undefined;
}

/** Muestra la pieza (a es el de abajo) y los puntos. / Shows the piece (a is the bottom) and the score. */
export function PintaPieza(a: string, b: string, c: string, puntuacion: number): void {
  const margen = [`[${c}]`, `[${b}]`, `[${a}]`, "", `${puntuacion} pt`];
  for (let fila = 0; fila < FILAS; fila++) {
    Escribir(`| ${imagen.map((columna) => columna[FILAS - 1 - fila] ?? ".").join(" ")} | ${margen[fila] ?? ""}`);
  }
  Escribir(`  ${imagen.map((_, indice) => indice + 1).join(" ")}`);
}
