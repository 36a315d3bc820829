import { type Fault, once, type Program, text, type Unit, type Workspace } from "pilas-grade";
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
import { type Representation, type Roles, reachedFrom } from "./roles.ts";

const CHANGERS = ["CREAR_PILA", "INSERTAR_PILA", "ELIMINAR_PILA"];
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
    signatureMistake,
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

function driverBlanks({ stack, value, kind: { literals, show } }: StackTypes): Record<string, string> {
  const setValue = (at: number): string =>
    literals ? `PgValues['${at}'] := ${literals[at]}` : `FillChar(PgValues['${at}'], SizeOf(${value}), ${at + 1})`;
  return {
    STACK: stack,
    VALUE: value,
    VALUES: CHARACTERS.map((_, at) => setValue(at)).join("; "),
    IS_VALUE: literals ? "Top = PgValues[Digit]" : "CompareByte(Top, PgValues[Digit], SizeOf(Top)) = 0",
    SHOW: show,
  };
}

function paste(operations: readonly Operation[], { literals }: ValueSet, unit: Unit): string[] {
  const names = [...new Set(operations.map(({ stack }) => stackName(stack)))];
  const statements = operations.map(({ kind, stack, value }) => {
    const call = `${kind}(${stackName(stack)}${kind === "INSERTAR_PILA" ? `, ${literals[value]}` : ""})`;
    return `  ${CHANGERS.includes(kind) ? call : `Writeln(${call})`};`;
  });
  return [
    `Uses ${unit.name};`,
    `Var ${names.join(", ")}: ${stackTypesOf(unit).stack};`,
    "Begin",
    ...statements,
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

function signatureMistake(unit: Unit): ReturnType<NonNullable<Kit["signatureMistake"]>> {
  for (const name of CHANGERS) {
    const exported = findExport([unit], name);
    if (!exported?.declared || !/\((?! ?(var|out) )/i.test(exported.declared.text)) continue;
    const hint = text(
      `A ${name} le falta «Var» delante de la pila: sin él cambia una copia, y el cambio se pierde.`,
      `${name} lacks "Var" before the stack: without it, it changes a copy, and the change is lost.`,
    );
    return { hint, location: { file: unit.path, line: exported.line } };
  }
  return undefined;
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
