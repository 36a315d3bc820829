import { CommanderError } from "commander";
import { UserError } from "../common/errors.ts";
import { terminalSafe, withoutWorkflowCommands } from "../reports/escape.ts";
import { LOCALE, say } from "./options.ts";
import { usageSentence } from "./usage.ts";

/** Prints an error as one line. It may quote a student's file name, so that line is made safe. */
export function complain(error: unknown): void {
  console.error(withoutWorkflowCommands(terminalSafe(sentenceFor(error))));
  if (process.env.PILAS_GRADE_DEBUG) console.error(error);
}

function sentenceFor(error: unknown): string {
  if (error instanceof UserError) return error.text[LOCALE];
  if (error instanceof CommanderError) return usageSentence(error.message);
  const cause = (error instanceof Error ? error.message : String(error)).split("\n")[0];
  return say(
    `El fallo es del corrector, no de la entrega, y no hay nota (${cause}). Con PILAS_GRADE_DEBUG=1 se ven los detalles.`,
    `The fault is the grader's, not the submission's, and there is no grade (${cause}). PILAS_GRADE_DEBUG=1 shows the details.`,
  );
}
