import { type Text, text } from "../../common/text.ts";
import type { EditKind } from "../../runtime/edits/edit.ts";

export type SuspectKind = EditKind | "type-error" | "stops-here" | "unwritten" | "wrong-value";

/** Each kind of mistake, in words that say what to look at and never what to write. */
export const MISTAKES: Readonly<Record<SuspectKind, Text>> = {
  comparison: text(
    "Revisa la comparación, sobre todo en su caso límite.",
    "Check the comparison, above all at its limit.",
  ),
  logic: text("Revisa cómo se unen las partes de la condición.", "Check how the parts of the condition are joined."),
  condition: text("La condición no dice lo que debe.", "The condition does not say what it should."),
  arithmetic: text("Revisa la operación.", "Check the operation."),
  formula: text("Esto no calcula lo que debe.", "This does not work out what it should."),
  "several-slips": text(
    "Aquí hay más de un fallo, y no basta con arreglar uno.",
    "There is more than one slip here, and mending one is not enough.",
  ),
  "off-by-one": text(
    "Un límite, un índice o una cuenta se desvía por poco.",
    "A bound, an index or a count is a little off.",
  ),
  constant: text("Un valor no es el que debe.", "A value is not the one that it should be."),
  variable: text("Se usa un nombre donde hacía falta otro.", "One name is used where another was needed."),
  routine: text(
    "Se llama a una rutina que no hace lo que aquí hace falta.",
    "A routine is called that does not do what is needed here.",
  ),
  "argument-order": text("Hay valores en el orden equivocado.", "Some values are in the wrong order."),
  conversion: text(
    "Un valor se usa sin darle antes la forma que hace falta.",
    "A value is used before it has the form that is needed.",
  ),
  "assignment-in-condition": text(
    "Una condición asigna un valor en vez de compararlo.",
    "A condition assigns a value instead of comparing it.",
  ),
  "assigned-constant": text(
    "Algo declarado como constante se cambia más tarde.",
    "Something declared as a constant is changed later.",
  ),
  "missing-var": text(
    "Falta un «Var»: la rutina cambia una copia de su parámetro, y el cambio se pierde.",
    'A "Var" is missing: the routine changes a copy of its parameter, and the change is lost.',
  ),
  "extra-var": text(
    "Un parámetro «Var» deja que la rutina cambie algo que debía quedar como estaba.",
    'A "Var" parameter lets the routine change something that should stay as it was.',
  ),
  "stray-semicolon": text(
    "Un punto y coma acaba la condición o el bucle antes de tiempo, y lo que sigue queda fuera.",
    "A semicolon ends the condition or the loop too soon, and what follows is left outside it.",
  ),
  "missing-block": text(
    "Falta un bloque (Begin y End, o llaves): la condición o el bucle no abarca lo que parece.",
    "A block is missing (Begin and End, or braces): the condition or the loop does not hold what it seems to.",
  ),
  "missing-else": text(
    "Esto se ejecuta también cuando se ha cumplido la condición anterior: falta un «else».",
    'This also runs when the condition before it held: an "else" is missing.',
  ),
  "missing-branch": text(
    "Falta decir qué pasa cuando no se cumple ninguno de estos casos.",
    "Nothing says what happens when none of these cases holds.",
  ),
  "missing-case": text("Hay un caso que aquí no se tiene en cuenta.", "There is a case that is not dealt with here."),
  "missing-break": text(
    "El programa sigue adelante donde debía salir del bucle o del caso: piensa en «break».",
    'The program goes on where it should leave the loop or the case: think of "break".',
  ),
  "missing-return": text(
    "La rutina sigue adelante donde debía acabar y volver («return» o «Exit»).",
    'The routine goes on where it should end and return ("return" or "Exit").',
  ),
  "missing-statement": text("Falta un paso por aquí.", "A step is missing about here."),
  "missing-guard": text(
    "Esto se ejecuta en algún caso en el que no debe.",
    "This runs in some case where it should not.",
  ),
  "extra-statement": text("Aquí se hace algo que sobra.", "Something is done here that should not be."),
  shadowing: text(
    "Esta declaración oculta otra variable del mismo nombre, que se queda sin cambiar.",
    "This declaration shadows another variable of the same name, which is left unchanged.",
  ),
  alias: text(
    "Dos nombres o dos casillas comparten un mismo dato, y cambiar uno cambia el otro.",
    "Two names or two places share one value, so changing one changes the other.",
  ),
  "lost-result": text(
    "Aquí se calcula un resultado que no llega a usarse.",
    "A result that is worked out here is never used.",
  ),
  "printed-result": text(
    "El resultado se imprime, y quien llama no lo recibe: «print» no es «return».",
    'The result is printed, and the caller does not get it: "print" is not "return".',
  ),
  "early-return": text(
    "Este «return» está dentro del bucle, y lo acaba en su primera vuelta.",
    'This "return" is inside the loop, and ends it on its first pass.',
  ),
  "changed-while-walked": text(
    "El bucle cambia la colección que está recorriendo, y así se salta o repite elementos.",
    "The loop changes the collection that it is walking, and so skips or repeats items.",
  ),
  "text-as-number": text(
    "Lo que se lee es un texto, y se usa como si fuera un número.",
    "What is read is a text, and it is used as if it were a number.",
  ),
  identity: text(
    "«is» pregunta si dos cosas son el mismo objeto, no si valen lo mismo.",
    '"is" asks whether two things are the same object, not whether they are equal.',
  ),
  "no-result": text(
    "Métodos como «sort» o «append» cambian su lista y no devuelven nada, y aquí se usa su resultado.",
    'Methods such as "sort" or "append" change their list and give nothing back, and here their result is used.',
  ),
  "shared-value": text(
    "Este valor se crea una sola vez, y lo comparten todas las llamadas o todos los objetos.",
    "This value is made only once, and every call or every object shares it.",
  ),
  "if-or-loop": text(
    "Piensa si esto debe hacerse una vez o repetirse.",
    "Think whether this should be done once or repeated.",
  ),
  "statement-order": text("Hay pasos en el orden equivocado.", "Some steps are in the wrong order."),
  misplaced: text(
    "Un paso está en el lado equivocado del principio o del final de un bucle o de una condición.",
    "A step is on the wrong side of where a loop or a condition begins or ends.",
  ),
  "type-error": text("Los casos que fallan pasan por esta línea.", "The failing cases run this line."),
  "stops-here": text(
    "El programa no pasa de aquí; la causa puede estar antes.",
    "The program gets no further; the cause may come earlier.",
  ),
  unwritten: text("Esta parte está sin escribir.", "This part is not written yet."),
  "wrong-value": text("De estas líneas sale el valor equivocado.", "The wrong value comes from these lines."),
};
