import { type Fault, once, type Program, reachedFrom, type Unit, type Workspace } from "pilas-grade";
import { type Kit, type StackLayers, unitSource } from "./kit.ts";
import {
  DEFAULT_TYPES,
  declarationsFor,
  findExport,
  sourceOf,
  stackTypesOf,
  typeUnitsOf,
} from "./pascal-declarations.ts";
import { missingVarInGame } from "./pascal-missing-var.ts";
import type { Roles } from "./roles.ts";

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
    drawing: define("uni_ver.pas"),
    scriptedPieces: define("scripted_pieces.pas"),
    sealedStack(like) {
      const base = like ? typeUnitsOf(like) : [];
      return { layers: [...base, define("sealed_stack.pas", sealedBlanks(like))], base };
    },
    studentStack: (unit, mode) => (mode === "forgetful" ? forgetful(unit) : asWritten(unit)),
    declaresStackType: (unit) =>
      roles().stacks.some(
        (stack) => typeUnitsOf(stack).includes(unit) && findExport([unit], stackTypesOf(stack).stack),
      ),
    gameMistake: missingVarInGame,
    proveInsideUse: (unit, build) => proveInsideUse(unit, workspace, build),
  };
}

function sealedBlanks(like: Unit | undefined): Record<string, string> {
  const { stack, value, isText } = like ? stackTypesOf(like) : DEFAULT_TYPES;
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
    BLANK: isText ? "PgBlank := ' '" : "",
  };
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
