// Draws as many pieces from the student's generator as the host asks for, and tells it each batch.
import * as base from "base";
import { tell } from "grader";
import { Leer } from "./uni-consola";

tell("Listo");
if (typeof base.GENERAR_PIEZA !== "function") tell("Falta", "GENERAR_PIEZA");

function asText(piece: unknown): string {
  if (typeof piece === "object") tell("OtroTipo");
  const word = typeof piece === "string" ? piece : String(JSON.stringify(piece));
  return word.length > 40 || word.includes("|") ? word.slice(0, 40).replaceAll("|", "/") : word;
}

for (;;) {
  let seen = "";
  for (let wanted = Number(Leer()); wanted > 0; wanted--) seen += `${asText(base.GENERAR_PIEZA())}|`;
  tell("Visto", seen);
}
