import { type Finding, type Location, type Text, text } from "pilas-grade";
import { faultFinding, rangeHint } from "../faults.ts";
import type { Playthrough } from "./player.ts";
import type { Referee, Slip, Step } from "./referee.ts";
import { evidenceOf, momentOf } from "./replay.ts";
import { BAD_COLUMN_HINT, describeSlip, isTypingBadColumns } from "./slip-wording.ts";

export function dialogueLost(why: Text, location?: Location): Finding {
  return {
    message: text(
      `No se puede seguir el diálogo del juego: ${why.es}.`,
      `The game's dialogue cannot be followed: ${why.en}.`,
    ),
    hint: text(
      "Cada turno muestra la pieza con PintaPieza, lee S o N para invertirla y después lee la columna, de 1 a 8. Otra partida se pide con S o N. No hay menú inicial.",
      "Each turn shows the piece with PintaPieza, reads S or N to invert it, and then reads the column, 1 to 8. Another game is offered with S or N. There is no opening menu.",
    ),
    location,
    cause: "dialogue",
    review: text(
      `No se pudo seguir el diálogo del juego (${why.es}): hay que probarlo a mano.`,
      `The game's dialogue could not be followed (${why.en}): it needs to be tried by hand.`,
    ),
  };
}

/** Says what went wrong in a failed playthrough, where, and what the likely mistake is. */
export function diagnose(playthrough: Playthrough): Finding {
  return findLostDialogue(playthrough.referee) ?? diagnoseMove(playthrough);
}

/** The same, for a game whose dialogue is known to be right. */
export function diagnoseMove({ referee, rangeError }: Playthrough): Finding {
  const slip = referee.slip as Slip;
  const step = referee.steps.at(-1) as Step;
  const evidence = referee.shown.length > 0 ? evidenceOf(referee) : undefined;
  if (slip.kind === "fault") {
    const finding = faultFinding(slip.fault, "game");
    return {
      ...finding,
      evidence,
      hint: isTypingBadColumns(step) ? BAD_COLUMN_HINT : (finding.hint ?? rangeHint(rangeError)),
    };
  }
  const { name, what, hint, location } = describeSlip(slip.kind, step);
  const moment = momentOf(referee);
  return {
    message: text(`${moment.es}, ${what.es}.`, `${moment.en}, ${what.en}.`),
    hint: rangeHint(rangeError, hint),
    location: location ?? slip.location ?? step.calls.at(-1)?.location,
    evidence,
    cause: `game:${name}`,
  };
}

function findLostDialogue(referee: Referee): Finding | undefined {
  const { shown, played, steps } = referee;
  const slip = referee.slip as Slip;
  const location = slip.kind === "fault" ? slip.fault.location : slip.location;
  if (slip.kind === "no-piece") {
    const why = text("pide datos sin haber mostrado una pieza", "it asks for input without having shown a piece");
    return dialogueLost(why, location);
  }
  if (shown.length === 0 && slip.kind === "ended") {
    const drew = steps.some(({ calls }) => calls.length > 0);
    const why = drew
      ? text("termina sin preguntar nada sobre una pieza", "it ends without asking about a piece")
      : text("termina sin haber llamado a la unidad de dibujo", "it ends without having called the drawing unit");
    return dialogueLost(why, location);
  }
  const lastDrawn = steps.at(-1)?.calls.findLast(({ name }) => name !== "Leer");
  if (slip.kind === "never-ends" && lastDrawn?.name !== "PintaPieza") {
    const why = text(
      "acabada la partida, repite una pregunta sin aceptar S ni N",
      "after the game, it repeats a question and takes neither S nor N",
    );
    return dialogueLost(why, location);
  }
  const [first] = played;
  const isPlainFirstMove = played.length === 1 && first?.move.answer === "N" && first.move.badColumns.length === 0;
  const isAtEdge = first?.move.column === 1 || first?.move.column === first?.before.length;
  if (slip.kind !== "refused" || !isPlainFirstMove || isAtEdge) return undefined;
  return dialogueLost(
    text("tras N y una columna, la pieza no cae", "after N and a column, the piece does not fall"),
    location,
  );
}
