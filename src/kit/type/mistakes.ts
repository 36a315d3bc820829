import { text } from "../../common/text.ts";
import { routineOf, slotsOf } from "../../languages/routines.ts";
import type { Caller, Failure } from "../cases/caller.ts";
import { type Mistake, memoryMistake, missingVar } from "../cases/explain.ts";
import { findRoutine } from "../find-files.ts";
import type { Sources } from "../part.ts";

const MANY = 6;

/** In a shrunk sequence the calls that are left point at the mistake. */
export async function guessMistake(sources: Sources, caller: Caller, failure: Failure): Promise<Mistake | undefined> {
  const { steps, wrong, isLimit } = failure;
  const { unit, routines } = caller;
  const [first, last] = [steps[0], steps.at(-1)];
  if (!first || !last) return undefined;
  const creator = first.routine;
  const changes = steps.filter(({ isLook, routine }) => !isLook && routine !== creator);
  const changer = changes.at(-1)?.routine ?? creator;
  if (sources.workspace.language === "pascal") {
    for (const step of steps.filter(({ isLook }) => !isLook)) {
      const lacksVar = missingVar(sources, unit, routineOf(step, routines), (at) =>
        needsVar(sources, caller, step.routine, at),
      );
      if (lacksVar) return lacksVar;
    }
    const inMemory = await memoryMistake(caller, failure, {}, { unset: creator, disposed: changer });
    if (inMemory) return inMemory;
  }
  // An observer that crashes has usually been left a broken value, just like one that answers wrongly.
  if (isLimit || (!wrong && !last.isLook && changes.length < MANY)) return undefined;

  const mistake = (name: string, suspect: string, es: string, en: string): Mistake => ({
    name,
    suspect,
    hint: text(es, en),
  });
  const look = steps.slice(0, -1).find(({ isLook }) => isLook)?.routine;
  const used = [...new Set(changes.map(({ routine }) => routine))];
  const slotsIn = steps.map((step) => new Set(slotsOf(step, routineOf(step, routines))));
  if (new Set(slotsIn.flatMap((slots) => [...slots])).size > 1 && slotsIn.every(({ size }) => size === 1)) {
    return mistake(
      "shared",
      creator,
      `Dos valores comparten datos. ${creator} debe dar cada vez uno con sus propios datos, sin variables globales.`,
      `Two values share data. ${creator} must give one with data of its own each time, with no global variables.`,
    );
  }
  if (look)
    return mistake(
      `look:${look}`,
      look,
      `${look} solo debe mirar, sin cambiar nada.`,
      `${look} must only look, and change nothing.`,
    );
  if (used.length === 0 || steps.findLast(({ isLook }) => !isLook)?.routine === creator) {
    return mistake(
      `new:${last.routine}`,
      last.routine,
      `${creator} y ${last.routine} deben estar de acuerdo en cómo es un valor recién creado.`,
      `${creator} and ${last.routine} must agree on what a new value looks like.`,
    );
  }
  if (changes.length >= MANY && used.length === 1) {
    return mistake(
      "capacity",
      changer,
      `Falla tras ${changes.length} llamadas a ${changer}. ¿Cabe todo lo que pide el enunciado?`,
      `It fails after ${changes.length} calls to ${changer}. Does it hold all that the handout asks?`,
    );
  }
  const others = used.filter((name) => name !== changer);
  if (others.length === 0) {
    return mistake(
      `${changer}:${last.routine}`,
      last.routine,
      `O ${last.routine} no mira donde debe, o ${changer} no deja el dato donde ${last.routine} lo busca.`,
      `Either ${last.routine} looks in the wrong place, or ${changer} does not leave the data where ${last.routine} looks.`,
    );
  }
  const suspect = changer === used[0] ? (others.at(-1) as string) : changer;
  return mistake(
    `change:${suspect}`,
    suspect,
    `Dibuja cómo quedan los datos tras cada llamada. ${used.join(" y ")} deben dejarlos listos para cualquier otra, también al vaciarse o llegar al final.`,
    `Draw the data after each call. ${used.join(" and ")} must leave it ready for any other, also when it empties or reaches its end.`,
  );
}

/** What a pointer points to can change without Var, as under a header node. */
function needsVar(sources: Sources, { unit }: Caller, routine: string, at: number): boolean {
  const { name, type } = findRoutine(sources, unit, routine)?.parameters[at] ?? {};
  const { source = "" } = sources.tools.bodies(unit).find((body) => body.name === routine.toLowerCase()) ?? {};
  return !type?.isReference || new RegExp(`(?<![\\w.])(${name} ?:=|new ?\\( ?${name} ?\\))`, "i").test(source);
}
