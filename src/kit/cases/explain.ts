import { type Text, text } from "../../common/text.ts";
import type { Finding } from "../../contract/lab.ts";
import type { Evidence } from "../../contract/report.ts";
import { definitionOf } from "../../languages/list.ts";
import {
  type Output,
  oddityIn,
  outputsOf,
  type Routine,
  type RoutineTools,
  routineOf,
  type Value,
  type ValueType,
} from "../../runtime/routines.ts";
import type { RunOptions } from "../../runtime/runtime.ts";
import { BROKEN, isLinked, type Tree } from "../../runtime/structures.ts";
import { findRoutine } from "../find-files.ts";
import { rangeHint } from "../findings.ts";
import type { Caller, Failure } from "./caller.ts";
import { type Expectation, errorIn } from "./results.ts";
import { drawTree } from "./trees.ts";

const MAX_SHOWN_CALLS = 60;
const MAX_SHOWN_VALUE = 400;

/** What probably went wrong. Failures with the same mistake are explained once. */
export interface Mistake {
  readonly name: string;
  /** The routine to point at. */
  readonly suspect: string;
  readonly hint?: Text | undefined;
  /** The declaration is at fault, wherever the run stopped. */
  readonly isInHeader?: boolean;
}

/** A shrunk failure as a finding: what the last call gave, and the code that repeats it. */
export function explainFailure(caller: Caller, failure: Failure, mistake: Mistake | undefined): Finding {
  const { steps, problem, rangeError } = failure;
  const { unit, routines, sources } = caller;
  const last = steps.at(-1);
  if (!last) return { ...(problem as Finding), location: problem?.location ?? caller.locate("") };
  const title =
    steps.length > 1
      ? text("Estas llamadas lo reproducen", "These calls repeat it")
      : text("Esta llamada lo reproduce", "This call repeats it");
  const lines = sources.tools.spell(steps, routines, unit);
  const evidence: Evidence<Text>[] =
    steps.length <= MAX_SHOWN_CALLS && !problem?.cause?.endsWith(":unwritten") ? [{ kind: "code", title, lines }] : [];
  const suspect = mistake?.suspect ?? last.routine;
  const headline =
    suspect === last.routine
      ? text(`${suspect} da un resultado incorrecto`, `${suspect} gives a wrong result`)
      : text(
          `Tras ${suspect}, ${last.routine} no da lo que debe`,
          `After ${suspect}, ${last.routine} does not give what it should`,
        );
  return {
    ...(problem ?? { headline }),
    message: problem?.message ?? describeWrong(caller, failure),
    hint: rangeHint(rangeError, mistake?.hint ?? problem?.hint),
    location: (mistake?.isInHeader ? undefined : problem?.location) ?? caller.locate(suspect),
    evidence: [...pictures(caller, failure), ...evidence],
    program: sources.tools.asProgram(lines, steps, routines, unit),
    cause: mistake ? `${unit.path}:${mistake.name}` : problem?.cause,
  };
}

/** The lists and trees of the last call: as they were given, as they should be left, and as they were. */
function pictures({ sources: { tools }, routines }: Caller, { steps, wrong }: Failure): Evidence<Text>[] {
  const last = steps.at(-1) as Expectation;
  const routine = routineOf(last, routines);
  const picture = (title: Text, value: Value | undefined, type: ValueType | undefined): Evidence<Text>[] => {
    if (!isLinked(type) || value === undefined || oddityIn(value) || errorIn(value)) return [];
    const rows = type.kind === "tree" ? drawTree(value as Tree, (item) => tools.literal(item, type.of)) : [];
    const lines = rows.length > 0 ? rows : [tools.literal(value, type)];
    return [
      { kind: "code", title, lines: lines.slice(0, MAX_SHOWN_CALLS).map((line) => line.slice(0, MAX_SHOWN_VALUE)) },
    ];
  };
  const type = wrong && outputsOf(routine)[wrong.output]?.type;
  return [
    ...routine.parameters.flatMap(({ name, type }, at) =>
      picture(text(`${name}, antes`, `${name}, before`), last.args[at], type),
    ),
    ...picture(text("Después, en la solución", "After, in the solution"), last.gives[wrong?.output ?? 0], type),
    ...picture(text("Después, en tu rutina", "After, in your routine"), wrong?.actual, type),
  ];
}

export function spellCall({ literal }: RoutineTools, { name, parameters }: Routine, args: readonly Value[]): string {
  const spelt = parameters
    .filter(({ hasDefault }, at) => !hasDefault || args[at] !== null)
    .map(({ type, isRest }, at) =>
      isRest ? literal(args[at] ?? [], type).slice(1, -1) : literal(args[at] ?? null, type),
    )
    .join(", ");
  return `${name}(${spelt.length > MAX_SHOWN_VALUE ? "…" : spelt})`;
}

const BREAKAGES = new Map([
  [
    oddityIn(BROKEN.cycle),
    text(
      "deja unos nodos que no acaban nunca: un enlace vuelve a un nodo anterior",
      "leaves nodes that never end: a link goes back to an earlier node",
    ),
  ],
  [
    oddityIn(BROKEN.dangling),
    text(
      "deja un puntero sin valor, o que apunta a un nodo ya liberado",
      "leaves a pointer that was never set, or that points to a freed node",
    ),
  ],
  [
    oddityIn(BROKEN.back),
    text(
      "deja un nodo que no apunta al que tiene delante",
      "leaves a node that does not point back to the one before it",
    ),
  ],
]);

/** What went wrong, where that is no value in place of another: an error, a leak or broken links. */
export function describeMishap(routine: Routine, { steps, wrong }: Failure, isOpen = false): Text | undefined {
  const { throws, gives } = steps.at(-1) as Expectation;
  const [error, { effect, type } = {}] = [errorIn(wrong?.actual), outputsOf(routine)[wrong?.output ?? 0]];
  if (throws !== undefined && error === undefined)
    return isOpen
      ? text("no lanza ningún error, y la solución sí", "throws no error, and the solution does")
      : text("debía lanzar un error, y no lo hace", "should throw an error, and does not");
  if (error !== undefined)
    return throws
      ? text(
          `lanza «${error}», y el error pedido es «${throws}»`,
          `throws "${error}", and the error asked for is "${throws}"`,
        )
      : text(`se detiene con un error: «${error}»`, `stops with an error: "${error}"`);
  if (effect !== "blocks") return isLinked(type) ? BREAKAGES.get(oddityIn(wrong?.actual)) : undefined;
  const extra = Number(wrong?.actual) - Number(gives[wrong?.output ?? 0]);
  return text(
    `deja nodos sin liberar (${extra} más que la solución): el nodo que sale necesita su Dispose`,
    `leaves nodes unfreed (${extra} more than the solution): a node that leaves needs its Dispose`,
  );
}

/** With `isOpen`, it says what the solution gives, and not what should be given. */
export function describeWrong({ sources: { tools }, routines }: Caller, failure: Failure, isOpen = false): Text {
  const { steps, wrong } = failure;
  const last = steps.at(-1) as Expectation;
  const routine = routineOf(last, routines);
  const call = spellCall(tools, routine, last.args);
  const who =
    steps.length > 1
      ? text(`La última llamada, a ${routine.name},`, `The last call, to ${routine.name},`)
      : text(call, call);
  const mishap = describeMishap(routine, failure, isOpen);
  if (mishap) return text(`${who.es} ${mishap.es}.`, `${who.en} ${mishap.en}.`);
  const { type, parameter } = outputsOf(routine)[wrong?.output ?? 0] as Output;
  const [actual, expected] = apart(
    tools.literal(wrong?.actual ?? null, type),
    tools.literal(last.gives[wrong?.output ?? 0] ?? null, type),
  );
  const name = parameter === undefined ? undefined : routine.parameters[parameter]?.name;
  const [does, should] =
    name === undefined
      ? [text(`da ${actual}`, `gives ${actual}`), text("debía dar", "should give")]
      : [text(`deja ${actual} en ${name}`, `leaves ${actual} in ${name}`), text("debía dejar", "should leave")];
  const other = isOpen ? text("la solución,", "the solution gives") : should;
  return text(`${who.es} ${does.es} y ${other.es} ${expected}.`, `${who.en} ${does.en} and ${other.en} ${expected}.`);
}

/** Two long values, cut to the stretch where they begin to differ. */
function apart(first: string, second: string): [string, string] {
  const differs = [...first].findIndex((character, at) => character !== second[at]);
  const start = Math.max(0, (differs < 0 ? first.length : differs) - MAX_SHOWN_VALUE / 2);
  const cut = (words: string): string =>
    `${start > 0 ? "…" : ""}${words.slice(start, start + MAX_SHOWN_VALUE)}${words.length > start + MAX_SHOWN_VALUE ? "…" : ""}`;
  return [cut(first), cut(second)];
}

/** A parameter that the student takes by value, where the reference changes it. It only explains a failure. */
export function missingVar(
  { sources, unit }: Caller,
  wanted: Routine,
  isChanged: (at: number) => boolean,
): Mistake | undefined {
  const own = findRoutine(sources, unit, wanted.name);
  if (!definitionOf(sources.workspace.language).hasVarParameters) return undefined;
  const lacking = own?.parameters.find(
    ({ isShared }, at) =>
      !isShared && wanted.parameters[at]?.isShared && !wanted.parameters[at].isIndirect && isChanged(at),
  );
  if (!own || !lacking) return undefined;
  return { name: `var:${own.name}`, suspect: own.name, hint: lacksVar(own.name, lacking.name), isInHeader: true };
}

export function lacksVar(routine: string, parameter: string): Text {
  return text(
    `A ${routine} le falta «Var» delante de ${parameter}: sin él cambia una copia, y el cambio se pierde.`,
    `${routine} lacks "Var" before ${parameter}: without it, it changes a copy, and the change is lost.`,
  );
}

export function unsetMistake(routine: string): Mistake {
  const hint = text(
    `En algún camino, el resultado de ${routine} o una variable se usa sin haberle dado valor, y puede tener cualquier cosa.`,
    `On some path, the result of ${routine} or a variable is used before it is given a value, and it may hold anything.`,
  );
  return { name: `unset:${routine}`, suspect: routine, hint };
}

/** Pascal's memory holds garbage. A failure that goes away without it shows which mistake was made. */
export async function memoryMistake(
  caller: Caller,
  { steps, isLimit, isUnset }: Failure,
  options: RunOptions,
  suspects: { readonly unset: string; readonly disposed: string },
): Promise<Mistake | undefined> {
  if (isUnset) return unsetMistake(steps.at(-1)?.routine ?? suspects.unset);
  if (!(await caller.test([steps], { ...options, memory: "zero-new" }))) {
    const hint = text(
      `Solo funciona si la memoria empieza a ceros, y puede tener cualquier cosa. ${suspects.unset}, y cada nodo nuevo, deben dar valor a todos sus campos antes de leerlos.`,
      `It only works if memory starts as zeros, and it may hold anything. ${suspects.unset}, and each new node, must set all their fields before reading them.`,
    );
    return { name: "zero-new", suspect: suspects.unset, hint };
  }
  if (isLimit || (await caller.test([steps], { ...options, memory: "keep-disposed" }))) return undefined;
  const hint = text(
    "Se usa un nodo después de liberarlo con Dispose. Saca de él lo que necesites antes de liberarlo.",
    "A node is used after Dispose has freed it. Take what you need from it before you free it.",
  );
  return { name: "keep-disposed", suspect: suspects.disposed, hint };
}
