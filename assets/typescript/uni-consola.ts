// The console that a program gets while it is graded or played.
import { file, line, print, wait } from "grader";

export function Leer(): string {
  return line();
}

// Most runs keep no text, and making a function for each line would be all that they paid for it.
let written = "";
const asLine = (): string => `${written}\n`;

export function Escribir(texto: string): void {
  written = texto;
  print(asLine);
}

export function Pausa(): void {
  wait(".pause");
}

export function LeerFichero(nombre: string): string | undefined {
  return file(nombre);
}
