import { once, type Unit, type Workspace } from "pilas-grade";
import { type Kit, type StackLayers, unitSource } from "./kit.ts";
import { exportsName, OPERATIONS } from "./roles.ts";

const COPIES = /\{\s*\.\.\.|\b(Object|JSON|structuredClone)\b/;
const ASKED_OF_ANY_OBJECT = /^(get|set|value|done|next|then|length)$/;

export function typeScriptKit(workspace: Workspace): Kit {
  const define = (name: string, more = ""): Unit => workspace.define(name, unitSource(`typescript/${name}`) + more);
  const sealed = define("sealed-stack.ts");

  /** The guard goes around each export, so that a name that the unit lacks is still a link error. */
  const guarded = once((unit: Unit): StackLayers => {
    const names = new Set([...OPERATIONS, ...unit.exports.map(({ name }) => name)]);
    const extras = [...names].slice(OPERATIONS.length).filter((name) => /^[\p{L}_$][\p{L}\d_$]*$/u.test(name));
    const lines = extras.map(
      (name, at) => `const extra${at} = guarded(base.${name});\nexport { extra${at} as ${name} };\n`,
    );
    if (unit === sealed) lines.push(`fields.push(...${JSON.stringify(fieldsNamedOutside(workspace.units))});\n`);
    return { layers: [define("guard.ts", lines.join(""))], base: [unit] };
  });

  return {
    fileNames: { vector: "pila-vector.ts", puntero: "pila-puntero.ts", game: "tetris.ts", generator: "uni-pieza.ts" },
    drawing: define("uni-ver.ts"),
    scriptedPieces: define("scripted-pieces.ts"),
    sealedStack: () => guarded(sealed),
    studentStack: guarded,
    declaresStackType: () => false,
  };
}

/** The words that a stack unit uses as fields, and that another file which may copy a stack has too. */
function fieldsNamedOutside(units: readonly Unit[]): string[] {
  const stacks = units.filter((unit) => exportsName(unit, "INSERTAR_PILA"));
  const others = units.filter((unit) => !stacks.includes(unit) && COPIES.test(unit.text));
  const fields = stacks.flatMap(({ text }) =>
    [...text.matchAll(/\.([\p{L}_$][\p{L}\d_$]*)(?![\w(])/gu)].map(([, name = ""]) => name),
  );
  const isNamed = (field: string): boolean => others.some(({ words }) => words.has(field.toLowerCase()));
  return [...new Set(fields)].filter((field) => isNamed(field) && !ASKED_OF_ANY_OBJECT.test(field));
}
