// The stack as the handout declares it. `Valor` is whatever the student has made it.
import type { Language, Routine, Value, ValueType } from "pilas-grade";
import { CHARACTERS } from "../model/rules.ts";

const PILA: ValueType = { kind: "abstract", written: "Pila" };
const BOOLEAN: ValueType = { kind: "boolean", written: "Boolean" };
const ANY_VALUE: ValueType = { kind: "inferred", written: "Valor" };
const SMALL = [1, 2, 3, 4, 5];

export function stackRoutines(language: Language, declared: readonly Routine[]): Routine[] {
  const isPascal = language === "pascal";
  const taken = declared.find(({ name }) => name.toUpperCase() === "INSERTAR_PILA")?.parameters ?? [];
  const own = (taken[1]?.isShared && !taken[0]?.isShared ? taken[0] : taken[1])?.type;
  const valor = isPascal ? (own ?? { kind: "char", written: "Valor" }) : ANY_VALUE;
  const stack = (isShared: boolean) => ({ name: "P", type: PILA, isShared });
  const routine = (header: string, parameters: Routine["parameters"], result?: ValueType): Routine => {
    const name = /\w+_PILA/.exec(header)?.[0] ?? "";
    return { name, form: "function", parameters, result, header, location: { file: "", line: 1 }, isExported: true };
  };
  return [
    routine("Procedure CREAR_PILA (Var P: Pila);", isPascal ? [stack(true)] : [], isPascal ? undefined : PILA),
    routine("Function VACIA_PILA (P: Pila): Boolean;", [stack(false)], BOOLEAN),
    routine("Function CIMA_PILA (P: Pila): Valor;", [stack(false)], valor),
    routine("Procedure ELIMINAR_PILA (Var P: Pila);", [stack(true)]),
    routine("Procedure INSERTAR_PILA (Var P: Pila; x: Valor);", [
      stack(true),
      { name: "x", type: valor, isShared: false },
    ]),
  ];
}

/** Sets of five values of a type. A unit is tried with the first that it can hold, since `Valor` may be a code. */
export function valueSets(type: ValueType): (readonly Value[])[] {
  const characters = SMALL.map((_, at) => CHARACTERS[at % CHARACTERS.length] as string);
  const codes = characters.map((character) => character.charCodeAt(0));
  switch (type.kind) {
    case "inferred":
      return [characters, codes, SMALL, SMALL.map((number) => number - 1)];
    case "char":
    case "string":
      return [characters];
    case "integer":
      return [type.isSubrange ? SMALL.map((number) => Math.max(type.min, type.max + 1 - number)) : codes];
    case "enum":
      // A further member usually comes first and stands for "nothing".
      return [
        SMALL.map(
          (_, at) =>
            type.members.slice(-CHARACTERS.length).at(at % Math.min(CHARACTERS.length, type.members.length))?.value ??
            0,
        ),
      ];
    case "array":
      return valueSets(type.of).map((values) => values.map((value) => [value]));
    case "record": {
      // A record is told by one field, since the student may copy no other.
      const field =
        type.fields.find(({ type }) => type.kind === "char" || type.kind === "string") ??
        type.fields.find(({ type }) => type.kind !== "boolean");
      return field ? valueSets(field.type).map((values) => values.map((value) => ({ [field.name]: value }))) : [SMALL];
    }
    default:
      return [SMALL];
  }
}
