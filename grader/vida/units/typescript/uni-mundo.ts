// The drawing unit while a program is graded or played: the host keeps the picture.
import { tell } from "grader";

export function PintaMundo(lado: number): void {
  tell("PintaMundo", lado);
}

export function PintaCelula(fila: number, columna: number): void {
  tell("PintaCelula", fila, columna);
}
