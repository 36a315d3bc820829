import { type Finding, faultFinding, text } from "pilas-grade";
import { type Explainer, findingOf, type ProgramsDeviation, rangeHint } from "../../../src/internal.ts";
import { BAD_COLUMN_HINT, describeDeviation, isTypingBadColumns } from "./deviation-wording.ts";
import type { Playthrough } from "./player.ts";
import type { TetrisMistake, TetrisStep } from "./referee.ts";
import { evidenceOf, momentOf } from "./replay.ts";

/** Says what went wrong in a failed playthrough, where, and what the likely mistake is. */
export function diagnose(playthrough: Playthrough): Finding {
  return findingOf(playthrough, explainerOf(playthrough));
}

/** The same, for a game that has gone well on another stack or with other answers: its keys are known to work. */
export function diagnoseMove(playthrough: Playthrough): Finding {
  return findingOf({ ...playthrough, confidence: "likely" }, (deviation) => describeMove(deviation, playthrough));
}

export function explainerOf(playthrough: Playthrough): Explainer<TetrisMistake> {
  const { shown, steps } = playthrough.referee;
  return (deviation) => {
    if (deviation.kind !== "ended" || shown.length > 0) return describeMove(deviation, playthrough);
    const message = steps.some(({ calls }) => calls.length > 0)
      ? text("El juego termina sin preguntar nada sobre una pieza.", "The game ends without asking about a piece.")
      : text(
          "El juego termina sin haber llamado a la unidad de dibujo.",
          "The game ends without having called the drawing unit.",
        );
    const hint = text(
      "Cada turno muestra la pieza con PintaPieza, pregunta si se invierte y pide la columna.",
      "Each turn shows the piece with PintaPieza, asks whether to invert it, and asks for the column.",
    );
    return { message, hint, location: deviation.location, cause: "no-game", review: message };
  };
}

function describeMove(deviation: ProgramsDeviation<TetrisMistake>, { referee, rangeError }: Playthrough): Finding {
  const step = referee.steps.at(-1) as TetrisStep;
  const evidence = referee.shown.length > 0 ? evidenceOf(referee) : undefined;
  if (deviation.kind === "fault") {
    const finding = faultFinding(deviation.fault, "game");
    return {
      ...finding,
      evidence,
      hint: isTypingBadColumns(step) ? BAD_COLUMN_HINT : (finding.hint ?? rangeHint(rangeError)),
    };
  }
  const { name, what, hint, location } = describeDeviation(deviation.kind, step);
  const moment = momentOf(referee);
  return {
    headline: text(capitalised(what.es), capitalised(what.en)),
    message: text(`${moment.es}, ${what.es}.`, `${moment.en}, ${what.en}.`),
    hint: rangeHint(rangeError, hint),
    location: location ?? deviation.location ?? step.calls.at(-1)?.location,
    evidence,
    cause: `game:${name}`,
  };
}

function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
