import { type Text, text } from "../../common/text.ts";
import { excerpt } from "../faults.ts";
import type { Fault } from "../runtime.ts";
import type { CompileError } from "./compile.ts";

/** By the compiler's message number. Each is given the parts of the English message that are in quotes. */
const WORDINGS: Readonly<Record<number, (a: string, b: string) => Text>> = {
  2000: () =>
    text(
      "el fichero acaba antes de tiempo; falta un «end.» o cerrar un comentario",
      'the file ends too soon; an "end." is missing, or a comment is never closed',
    ),
  2001: () => text("falta cerrar una cadena con su comilla", "a string is missing its closing quote"),
  2003: (a, b) => text(`se esperaba «${token(a)}» y hay «${token(b)}»`, `"${a}" was expected, and "${b}" was found`),
  2006: () =>
    text(
      "hay un carácter que no puede ir fuera de una cadena o un comentario",
      "there is a character that cannot go outside a string or a comment",
    ),
  2013: () =>
    text("se incluye un fichero que no está en la entrega", "a file is included that is not in the submission"),
  3026: (a) =>
    text(`«${a}» recibe un número equivocado de parámetros`, `"${a}" is given the wrong number of parameters`),
  3029: (a) =>
    text(
      `la cabecera «${a}» no es igual que la de la interfaz`,
      `the header "${a}" is not the same as in the interface`,
    ),
  3069: (a, b) =>
    text(
      `un parámetro Var de tipo ${b} recibe algo de tipo ${a}`,
      `a Var parameter of type ${b} is given something of type ${a}`,
    ),
  3203: () => text("aquí no puede ir lo que hay escrito", "what is written here cannot go in this place"),
  3205: () =>
    text(
      "se usa un punto, un corchete o «^» con algo que no es un registro, un vector o un puntero",
      'a dot, a bracket or "^" is used on something that is not a record, an array or a pointer',
    ),
  3284: (a, b) =>
    text(
      `no se puede comparar ni operar un valor de tipo ${a} con otro de tipo ${b}`,
      `a value of type ${a} cannot be compared or combined with one of type ${b}`,
    ),
  4001: (a, b) =>
    text(`se da un valor de tipo ${a} donde hace falta ${b}`, `a value of type ${a} is given where ${b} is needed`),
  4025: (a, b) =>
    text(
      `un parámetro de tipo ${b} recibe un valor de tipo ${a}`,
      `a parameter of type ${b} is given a value of type ${a}`,
    ),
  5000: (a) => text(`«${a}» no está declarado`, `"${a}" is not declared`),
  5002: (a) => text(`«${a}» se declara dos veces`, `"${a}" is declared twice`),
  5005: (a) => text(`«${a}» se anuncia y falta su cuerpo`, `"${a}" is announced, and its body is missing`),
  5038: (a) => text(`ese registro no tiene un campo «${a}»`, `that record has no field "${a}"`),
  9013: () =>
    text(
      "el programa nombra una rutina externa que no existe, o es demasiado grande",
      "the program names an external routine that does not exist, or is too large",
    ),
  10022: (a) =>
    text(
      `se usa la unidad ${a}, que no está en la entrega ni la tiene el corrector`,
      `it uses the unit ${a}, which neither the submission nor the grader has`,
    ),
  0: () => text("el compilador agotó su tiempo o su memoria", "the compiler ran out of time or memory"),
};
const SYNTAX_ERRORS = [2003, 3203];
const UNKNOWN_NAME = [5000, 10022];
const ONLY_IN_DOS = /^(graph3?|turbo3|overlay|mem[wl]?|portw?|mark|release|inline)$/i;

export function isWorded({ code }: CompileError): boolean {
  return code in WORDINGS;
}

/** An error in one of the lab's units has no location: it shows that the student's declarations do not fit the lab's. */
export function compileFault({ unit, line, code, message }: CompileError, spanish?: string): Fault {
  const quoted = [...message.matchAll(/"([^"]*)"|(?<=unit )(\w+)/g)].map(([, inQuotes, name]) =>
    excerpt(inQuotes ?? name ?? ""),
  );
  const { es, en } =
    WORDINGS[code]?.(quoted[0] ?? "", quoted[1] ?? "") ?? text(excerpt(spanish ?? message), excerpt(message));
  if (unit && !unit.isStudents) {
    return {
      kind: "build",
      message: text(
        `Las cabeceras de la unidad no son las del enunciado: ${es}.`,
        `The unit's headers are not the handout's: ${en}.`,
      ),
      hint: text(
        "Compara sus nombres, sus parámetros y el orden de estos con los del enunciado.",
        "Compare their names, their parameters and the order of those with the handout's.",
      ),
    };
  }
  const semicolons = text(
    "Si esa línea parece correcta, mira la anterior: puede faltar o sobrar un punto y coma, un «begin» o un «end».",
    'If that line looks right, check the one above it for a missing or extra semicolon, "begin" or "end".',
  );
  return {
    kind: "build",
    message: text(`Error de compilación: ${es}.`, `Compile error: ${en}.`),
    hint: SYNTAX_ERRORS.includes(code) ? semicolons : undefined,
    location: unit && { file: unit.path, line },
    review:
      UNKNOWN_NAME.includes(code) && ONLY_IN_DOS.test(quoted[0] ?? "") ? needsDos(quoted[0] as string) : undefined,
  };
}

function needsDos(name: string): Text {
  return text(
    `Usa ${name}, que Turbo Pascal tenía y el corrector no: hay que probarlo a mano.`,
    `It uses ${name}, which Turbo Pascal had and the grader lacks: it needs to be tried by hand.`,
  );
}

function token(english: string): string {
  return english
    .replace(/^identifier ?/, "el nombre ")
    .replace("end of file", "el fin del fichero")
    .replace(/^(const string|ordinal const|const char|const real)$/, "una constante")
    .replace(/^el nombre $/, "un nombre");
}
