import { text } from "../common/text.ts";
import type { Fault, Host, Location, Program, Run } from "./runtime.ts";

export function runaway(location: Location | undefined): Fault {
  return {
    kind: "runaway",
    message: text(
      "El programa no termina: siguió ejecutándose hasta agotar su límite de pasos.",
      "The program does not finish: it kept running until it used up its step limit.",
    ),
    hint: text(
      "Parece un bucle infinito. ¿Cambia en cada vuelta algo de lo que mira su condición?",
      "This looks like an endless loop. Does each pass change something that its condition looks at?",
    ),
    location,
  };
}

/** Steps are the same on every machine and time is not, so a person has the last word. */
const STOPPED_BY_THE_CLOCK = text(
  "Se paró el programa por tiempo, que depende de la máquina: mira si es un bucle infinito o solo es lento.",
  "The program was stopped by the clock, which depends on the machine: see whether it loops or is only slow.",
);

/** Of a fault, or of the finding made from it. */
export function wasStoppedByTheClock({ review }: Pick<Fault, "review">): boolean {
  return review?.en === STOPPED_BY_THE_CLOCK.en;
}

export function outOfTime(location: Location | undefined): Fault {
  return {
    ...runaway(location),
    message: text(
      "El programa no termina: siguió ejecutándose hasta agotar su límite de tiempo.",
      "The program does not finish: it kept running until it used up its time limit.",
    ),
    review: STOPPED_BY_THE_CLOCK,
  };
}

/** For a limit met in a loop that only counts, and so would have ended. */
export function countsTooLong(location: Location): Fault {
  return {
    kind: "runaway",
    message: text(
      "Este bucle acabaría, pero da más vueltas de las que el corrector puede esperar.",
      "This loop would end, but it makes more passes than the grader can wait for.",
    ),
    hint: text("Si solo sirve para esperar, quítalo o acórtalo.", "If it is only there to wait, remove or shorten it."),
    location,
    review: text(
      `El bucle de ${location.file}:${location.line} es demasiado largo para el corrector: el programa puede estar bien.`,
      `The loop at ${location.file}:${location.line} is too long for the grader: the program may be right.`,
    ),
  };
}

export function outOfMemory(location: Location | undefined): Fault {
  return {
    kind: "memory",
    message: text("El programa se quedó sin memoria.", "The program ran out of memory."),
    hint: text(
      "Busca un bucle que añada datos sin parar, o un vector enorme.",
      "Look for a loop that never stops adding data, or for a huge array.",
    ),
    location,
  };
}

export function tooDeep(location: Location | undefined): Fault {
  return {
    kind: "recursion",
    message: text(
      "El programa encadenó demasiadas llamadas: una recursión no termina.",
      "The program nested too many calls: a recursion does not end.",
    ),
    hint: text(
      "Una rutina se llama a sí misma sin llegar a su caso base.",
      "A routine calls itself and never reaches its base case.",
    ),
    location,
  };
}

export function unwritten(location: Location | undefined): Fault {
  return {
    kind: "unwritten",
    message: text("Esta parte aún está por escribir.", "This part is not written yet."),
    hint: text(
      "Lee el enunciado y cambia la línea marcada con TODO por tu código.",
      "Read the handout, and replace the line marked TODO with your code.",
    ),
    location,
  };
}

export function isLimit(fault: Fault): boolean {
  return fault.kind === "runaway" || fault.kind === "memory";
}

/** A program that could not be built. */
export function unbuilt(fault: Fault): Program {
  return {
    fault,
    run: async <H extends Host>(makeHost: () => H): Promise<Run<H>> => ({
      host: makeHost(),
      ending: { kind: "fault", fault },
      randomized: false,
    }),
  };
}

/** Student text as it goes into a message: on one line, and short. */
export function excerpt(words: string): string {
  const line = words.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ").trim();
  return line.length > 160 ? `${[...line.slice(0, 320)].slice(0, 160).join("")}…` : line;
}
