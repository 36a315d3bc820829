import {
  type Check,
  fail,
  findLeak,
  MEMORY_CYCLES,
  note,
  type Outcome,
  pass,
  skip,
  type Text,
  text,
  wrongStorage,
} from "pilas-grade";
import { diagnoseMove } from "../games/diagnose.ts";
import { retryOf } from "../games/player.ts";
import { declarationOf } from "../linking/exports.ts";
import { DRAWING, type Representation } from "../linking/roles.ts";
import { ROWS } from "../model/rules.ts";
import type { SharedRuns } from "../shared-runs.ts";
import { NAMED_CASES } from "./cases.ts";
import { CAPACITY, type Conformance } from "./conformance.ts";
import { create, pop, push } from "./operations.ts";

const MEASURED_PUSHES = 12;
export const GAMES_ON_EACH_UNIT = ["cascada", "desborde-2", "segunda", "azar-1"];

export function stackChecks(shared: SharedRuns, representation: Representation): Check[] {
  const id = (name: string): string => `${representation}.${name}`;
  const check = (name: string, title: Text, judge: (unit: Conformance) => Promise<Outcome>, needs?: string): Check => ({
    id: id(name),
    title,
    needs: needs ? [id(needs)] : [],
    run() {
      const { problem } = shared.assembly().roles[representation];
      return problem ? fail(problem) : judge(shared.conformance(representation) as Conformance);
    },
  });
  const conforms = (name: string, title: Text): Check => check(name, title, (unit) => unit.outcome(name));
  const capacity = CAPACITY[representation];
  const isArray = representation === "vector";

  return [
    ...NAMED_CASES.map(({ name, title }) => conforms(name, title)),
    conforms("capacidad", text(`Caben al menos ${capacity} valores`, `It holds at least ${capacity} values`)),
    conforms("azar", text("Secuencias al azar sobre varias pilas", "Random sequences on several stacks")),
    check(
      "representacion",
      isArray
        ? text("Guarda los valores en un vector", "It keeps its values in an array")
        : text("Enlaza nodos", "It links nodes"),
      (unit) => judgeRepresentation(unit, isArray),
      "cima",
    ),
    ...(isArray
      ? []
      : [check("memoria", text("No deja nodos sin liberar", "It leaves no node unfreed"), judgeMemory, "orden")]),
    check(
      "juego",
      text("El juego funciona con esta pila", "The game works on this stack"),
      (unit) => judgeGame(shared, unit),
      "vacia",
    ),
    { ...check("dibujo", text("La pila no dibuja", "The stack does not draw"), judgeDrawing, "vacia"), advisory: true },
  ];
}

const FILL = Array.from({ length: MEASURED_PUSHES }, (_, index) => push(index % 5));

async function judgeRepresentation(conformance: Conformance, isArray: boolean): Promise<Outcome> {
  const filling = await conformance.calls([create(), ...FILL]);
  const finding = await wrongStorage(await conformance.caller, filling, isArray ? "array" : "nodes");
  const hint = text(
    "La práctica pide la misma pila dos veces: sobre un vector, y con un nodo por valor que apunta al de debajo.",
    "The lab asks for the same stack twice: on an array, and with one node a value that points to the one below.",
  );
  return finding ? fail({ ...finding, hint, location: declarationOf(conformance.unit, "PILA") }) : pass();
}

async function judgeMemory(conformance: Conformance): Promise<Outcome> {
  const caller = await conformance.caller;
  if (caller.sources.workspace.language !== "pascal")
    return pass(text("En este lenguaje la memoria se libera sola.", "In this language memory is freed by itself."));
  const cycles = Array.from({ length: MEMORY_CYCLES }, () => [...FILL, ...FILL.map(() => pop())]);
  const calls = await conformance.calls([create(), ...cycles.flat()]);
  if (await caller.test([calls]))
    return skip(text("La pila falla antes de poder medirla.", "The stack fails before it can be measured."));
  const leak = await findLeak(caller, [calls]);
  return leak ? fail(leak) : pass();
}

async function judgeGame(shared: SharedRuns, conformance: Conformance): Promise<Outcome> {
  const gameJudge = shared.gameJudge();
  const scripts = await gameJudge.passedScripts(GAMES_ON_EACH_UNIT);
  if (scripts.length === 0)
    return skip(text("Antes debe pasar alguna partida de «juego».", 'A game in "juego" must pass first.'));
  for (const script of scripts) {
    const playthrough = await gameJudge.playOn(conformance.unit, script);
    if (playthrough.passed) continue;
    const finding = { ...diagnoseMove(playthrough), borrows: [`juego.${script.name}`] };
    const flaw = await conformance.flaw();
    if (flaw)
      return fail({ ...finding, hint: flaw.hint, location: flaw.location, cause: flaw.cause }, retryOf(playthrough));
    if (playthrough.runs.some(({ ending }) => ending.kind === "fault" && ending.fault.kind === "build") && finding.hint)
      return fail(finding);
    const hint = text(
      `Con otra pila correcta esta partida va bien. El juego no debe mirar ni quitar la cima de una pila vacía, insertar más de ${ROWS} valores, ni contar con cómo está hecha la pila.`,
      `This game goes well on another correct stack. The game must not look at or remove the top of an empty stack, push more than ${ROWS} values, or count on how the stack is made.`,
    );
    return fail({ ...finding, hint, cause: `${finding.cause}:on-unit` }, retryOf(playthrough));
  }
  return pass();
}

async function judgeDrawing({ unit }: Conformance): Promise<Outcome> {
  const { words, path, imports } = unit;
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
