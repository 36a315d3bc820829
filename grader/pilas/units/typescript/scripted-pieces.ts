// Stands in for the student's generator, so that the host chooses the pieces.
import { ask } from "grader";

export function GENERAR_PIEZA(): string {
  return ask("GENERAR_PIEZA");
}
