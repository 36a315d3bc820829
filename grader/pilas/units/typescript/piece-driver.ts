// Draws as many pieces from the student's generator as the host asks for, and tells it each batch.
import * as base from "base";
import { tell } from "grader";
import { Leer } from "./uni-consola";

tell("Listo");
if (typeof base.GENERAR_PIEZA !== "function") tell("Falta", "GENERAR_PIEZA");
for (;;) {
  const pieces: unknown[] = Array.from({ length: Number(Leer()) }, () => base.GENERAR_PIEZA());
  if (pieces.some((piece) => typeof piece === "object")) tell("OtroTipo");
  const words = pieces.map((piece) => (typeof piece === "string" ? piece : String(JSON.stringify(piece))));
  tell("Visto", words.map((word) => `${word.slice(0, 40).replaceAll("|", "/")}|`).join(""));
}
