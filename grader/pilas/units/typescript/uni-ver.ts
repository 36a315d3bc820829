// The drawing unit while a game is graded or played. The host keeps the picture. This keeps only the heights,
// so that it can answer without waiting for the host.
import { tell } from "grader";

const ROWS = 15;
const heights = new Array(8).fill(0);

export function PintaVacio(): void {
  tell("PintaVacio");
  heights.fill(0);
}

export function Pintar(caracter: string, nPila: number): boolean {
  tell("Pintar", caracter, nPila);
  const fits = heights[nPila - 1] < ROWS;
  if (fits) heights[nPila - 1]++;
  return fits;
}

export function Anular(nPila: number): boolean {
  tell("Anular", nPila);
  const hasTop = heights[nPila - 1] > 0;
  if (hasTop) heights[nPila - 1]--;
  return hasTop;
}

export function PintaPieza(a: string, b: string, c: string, puntuacion: number): void {
  tell("PintaPieza", a, b, c, puntuacion);
}
