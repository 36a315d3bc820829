// The drawing unit while a game is graded or played: the host keeps the picture.
import { ask, tell } from "grader";

export function PintaVacio(): void {
  tell("PintaVacio");
}

export function Pintar(caracter: string, nPila: number): boolean {
  return ask("Pintar", caracter, nPila) === "1";
}

export function Anular(nPila: number): boolean {
  return ask("Anular", nPila) === "1";
}

export function PintaPieza(a: string, b: string, c: string, puntuacion: number): void {
  tell("PintaPieza", a, b, c, puntuacion);
}
