import { type Fault, once, type Program, type Unit, type Workspace } from "pilas-grade";
import { CHARACTERS } from "../model/rules.ts";
import { unitSource } from "../paths.ts";
import { type Operation, stackName } from "../stacks/operations.ts";
import type { Kit, StackLayers, ValueSet } from "./kit.ts";
import {
  DEFAULT_TYPES,
  declarationsFor,
  findExport,
  type StackTypes,
  sourceOf,
  stackTypesOf,
  typeUnitsOf,
} from "./pascal-declarations.ts";
import { CHANGERS, missingVarInGame, missingVarInStack } from "./pascal-missing-var.ts";
import { type Representation, type Roles, reachedFrom } from "./roles.ts";

// The driver pushes twelve values between its two measures.
const NODES_OF_A_LIST = 10;

export function pascalKit(workspace: Workspace, roles: () => Roles): Kit {
  const define = (name: string, blanks: Readonly<Record<string, string>> = {}): Unit =>
    workspace.define(
      name,
      unitSource(`pascal/${name}`).replace(/%([A-Z_]+)%/g, (_, key: string) => blanks[key] ?? ""),
    );
  const withTypes = (unit: Unit): Unit[] => [...typeUnitsOf(unit), unit];
  const asWritten = once((unit: Unit): StackLayers => ({ layers: withTypes(unit), base: [] }));
  const forgetful = once((unit: Unit): StackLayers => {
    const { stack, value } = stackTypesOf(unit);
    return {
      layers: [...withTypes(unit), define("forgetful_push.pas", { STACK: stack, VALUE: value })],
      base: withTypes(unit),
    };
  });

  return {
    fileNames: {
      vector: "vector/uni_pila.pas",
      puntero: "puntero/uni_pila.pas",
      game: "tetris.pas",
      generator: "uni_piez.pas",
    },
    hasCompiler: true,
    headers: {
      CREAR_PILA: "Procedure CREAR_PILA (Var P: Pila);",
      VACIA_PILA: "Function VACIA_PILA (P: Pila): Boolean;",
      CIMA_PILA: "Function CIMA_PILA (P: Pila): Valor;",
      ELIMINAR_PILA: "Procedure ELIMINAR_PILA (Var P: Pila);",
      INSERTAR_PILA: "Procedure INSERTAR_PILA (Var P: Pila; x: Valor);",
    },
    drawing: define("uni_ver.pas"),
    scriptedPieces: define("scripted_pieces.pas"),
    pieceDriver: define("piece_driver.pas"),
    sealedStack(like) {
      const base = like ? typeUnitsOf(like) : [];
      return { layers: [...base, define("sealed_stack.pas", sealedBlanks(like))], base };
    },
    studentStack: (unit, mode) => (mode === "forgetful" ? forgetful(unit) : asWritten(unit)),
    declaresStackType: (unit) =>
      roles().stacks.some(
        (stack) => typeUnitsOf(stack).includes(unit) && findExport([unit], stackTypesOf(stack).stack),
      ),
    stackDriver: (unit) => ({
      main: define("stack_driver.pas", driverBlanks(stackTypesOf(unit))),
      stack: { layers: [], base: withTypes(unit) },
    }),
    valueSets: (unit) => [
      { name: "", literals: stackTypesOf(unit).kind.literals ?? CHARACTERS.map((_, at) => `valor${at + 1}`) },
    ],
    paste,
    disproves,
    liveBlocks: Number,
    signatureMistake: missingVarInStack,
    gameMistake: missingVarInGame,
    proveInsideUse: (unit, build) => proveInsideUse(unit, workspace, build),
  };
}

function sealedBlanks(like: Unit | undefined): Record<string, string> {
  const { stack, value, kind } = like ? stackTypesOf(like) : DEFAULT_TYPES;
  const isTaken = (name: string): boolean => [stack, value].some((type) => type.toLowerCase() === name.toLowerCase());
  const aliases = Object.entries({ Pila: stack, Valor: "PgValue" }).filter(([name]) => !isTaken(name));
  const declarations = like ? declarationsFor(value, like) : [];
  return {
    DECLARATIONS: sourceOf(declarations),
    STACK: stack,
    VALUE: value,
    ALIASES: aliases
      .flatMap(([name, type]) =>
        declarations.some((declared) => declared.name.toLowerCase() === name.toLowerCase()) ? [] : `${name} = ${type};`,
      )
      .join(" "),
    BLANK: kind.blank ? `PgBlank := ${kind.blank}` : "",
  };
}

function driverBlanks({ stack, value, kind: { literals, show, field = "" } }: StackTypes): Record<string, string> {
  const setValue = (at: number): string =>
    literals
      ? `PgValues['${at}']${field} := ${literals[at]}`
      : `FillChar(PgValues['${at}'], SizeOf(${value}), ${at + 1})`;
  return {
    STACK: stack,
    VALUE: value,
    VALUES: CHARACTERS.map((_, at) => setValue(at)).join("; "),
    IS_VALUE: literals ? `Top${field} = PgValues[Digit]${field}` : "CompareByte(Top, PgValues[Digit], SizeOf(Top)) = 0",
    SHOW: show.replace("Top", `Top${field}`),
  };
}

function paste(operations: readonly Operation[], { literals }: ValueSet, unit: Unit): string[] {
  const types = stackTypesOf(unit);
  const { field = "" } = types.kind;
  const names = [...new Set(operations.map(({ stack }) => stackName(stack)))];
  const statementOf = ({ kind, stack, value }: Operation): string => {
    const call = (argument = ""): string => `${kind}(${stackName(stack)}${argument})`;
    if (kind === "INSERTAR_PILA")
      return field ? `x${field} := ${literals[value]}; ${call(", x")}` : call(`, ${literals[value]}`);
    return CHANGERS.includes(kind) ? call() : `Writeln(${call()}${kind === "CIMA_PILA" ? field : ""})`;
  };
  return [
    `Uses ${[...typeUnitsOf(unit), unit].map(({ name }) => name).join(", ")};`,
    `Var ${names.join(", ")}: ${types.stack};${field && ` x: ${types.value};`}`,
    "Begin",
    ...operations.map((operation) => `  ${statementOf(operation)};`),
    "End.",
  ];
}

/** The measures count blocks of the heap. An array of pointers takes one a value too, and a pool of nodes takes none. */
function disproves(representation: Representation, unit: Unit, [before, after]: readonly string[]): boolean {
  const uses = (word: string): boolean => reachedFrom(unit).some(({ words }) => words.has(word));
  const growth = Number(after) - Number(before);
  if (representation === "vector") return growth >= NODES_OF_A_LIST && !uses("array");
  const linksByPointer = reachedFrom(unit).some(({ text: source }) => /:=\s*@/.test(source));
  return growth <= 1 && !linksByPointer;
}

/** Builds the game against the unit's own interface, with nothing changed but the inside of its stack type. */
async function proveInsideUse(
  unit: Unit,
  workspace: Workspace,
  build: (stack: StackLayers) => Promise<Program>,
): Promise<Fault | undefined> {
  const { stack } = stackTypesOf(unit);
  const base = reachedFrom(unit).slice(1).reverse();
  const copyOfInterface = (exports: Unit["exports"]): StackLayers => {
    const bodies = exports.flatMap(({ declared }) =>
      declared?.as === "routine" ? `${declared.text}; begin end;` : [],
    );
    const source = ["unit Opaque; interface uses Base;", sourceOf(exports), "implementation", ...bodies, "end."].join(
      "\n",
    );
    return { layers: [...typeUnitsOf(unit), workspace.define("opaque.pas", source)], base };
  };
  const opaque = {
    name: stack,
    line: 1,
    declared: { as: "type", text: `${stack} = record PgHidden: LongInt end` },
  } as const;
  const declared = findExport([unit], stack);
  const hidden = declared
    ? unit.exports.map((exported) => (exported === declared ? opaque : exported))
    : [opaque, ...unit.exports];
  const { fault } = await build(copyOfInterface(hidden));
  if (!fault?.location) return undefined;
  // The copy must be innocent: with the type as the student wrote it, the same build has to work.
  return (await build(copyOfInterface(unit.exports))).fault ? undefined : fault;
}
