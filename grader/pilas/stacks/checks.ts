// What each stack is asked besides being a stack.
import { type Check, fail, note, type Outcome, pass, skip, text, type Unit } from "pilas-grade";
import type { TypePart } from "../../../src/internal.ts";
import { diagnoseMove } from "../games/diagnose.ts";
import type { GameJudge } from "../games/game-judge.ts";
import { ROWS } from "../model/rules.ts";
import { DRAWING } from "../roles.ts";
import { flawOf } from "./parts.ts";

export const GAMES_ON_EACH_UNIT = ["cascada", "desborde-2", "segunda", "azar-1"];

export function stackChecks(part: TypePart, gameJudge: () => GameJudge): Check[] {
  const { id } = part.spec;
  const needs = [`${id}.vacia`];
  const [plays, drawsNot] = [
    text("El juego funciona con esta pila", "The game works on this stack"),
    text("La pila no dibuja", "The stack does not draw"),
  ];
  return [
    ...part.checks,
    { id: `${id}.juego`, title: plays, needs, run: () => judgeGame(gameJudge(), part) },
    { id: `${id}.dibujo`, title: drawsNot, needs, advisory: true, run: () => judgeDrawing(part.unit as Unit) },
  ];
}

async function judgeGame(gameJudge: GameJudge, part: TypePart): Promise<Outcome> {
  const scripts = await gameJudge.passedScripts(GAMES_ON_EACH_UNIT);
  if (scripts.length === 0)
    return skip(text("Antes debe pasar alguna partida de «juego».", 'A game in "juego" must pass first.'));
  for (const script of scripts) {
    const playthrough = await gameJudge.playOn(part.unit, script);
    if (playthrough.passed) continue;
    const finding = diagnoseMove(playthrough);
    const flaw = await flawOf(part);
    if (flaw) {
      const { hint, location, cause, borrows = [] } = flaw;
      return fail({ ...finding, hint, location, cause, borrows: [playthrough.check, ...borrows] }, playthrough.retry);
    }
    if (playthrough.runs.some(({ ending }) => ending.kind === "fault" && ending.fault.kind === "build") && finding.hint)
      return fail(finding);
    const hint = text(
      `Con otra pila correcta esta partida va bien. El juego no debe mirar ni quitar la cima de una pila vacía, insertar más de ${ROWS} valores, ni contar con cómo está hecha la pila.`,
      `This game goes well on another correct stack. The game must not look at or remove the top of an empty stack, push more than ${ROWS} values, or count on how the stack is made.`,
    );
    return fail({ ...finding, hint, cause: `${finding.cause}:on-unit` }, playthrough.retry);
  }
  return pass();
}

function judgeDrawing({ words, path, imports }: Unit): Outcome {
  const line = DRAWING.map((name) => words.get(name)).find((found) => found !== undefined);
  if (line === undefined || !imports.some(({ name }) => /^uni.?ver$/i.test(name))) return pass();
  return note({
    message: text("La unidad de la pila llama a la de dibujo.", "The stack unit calls the drawing unit."),
    hint: text(
      "Una pila solo guarda valores: dibujar es cosa del juego.",
      "A stack only keeps values: drawing is the game's job.",
    ),
    location: { file: path, line },
  });
}
