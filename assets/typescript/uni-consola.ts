// The console that a program gets while it is graded or played.
import { file, line, print, wait } from "grader";

export function Leer(): string {
  return line();
}

export function Escribir(texto: string): void {
  print(() => `${texto}\n`);
}

export function Pausa(): void {
  wait(".pause");
}

export function LeerFichero(nombre: string): string | undefined {
  return file(nombre);
}
