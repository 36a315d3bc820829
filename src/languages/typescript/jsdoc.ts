// The types that a JSDoc comment gives. They are read as the TypeScript that says the same.
import type { Node } from "@babel/types";
import type { ValueType } from "../../runtime/routines.ts";
import { Module } from "./module.ts";
import { declarationsOf, readType } from "./value-types.ts";

const BRACED = String.raw`\s*\{((?:[^{}]|\{[^{}]*\})*)\}`;
const TYPEDEF = new RegExp(String.raw`@typedef${BRACED}\s*(\w+)((?:(?!\*/)[^])*)`, "g");
const PROPERTY = new RegExp(String.raw`@prop(?:erty)?${BRACED}\s*\[?(\w+)`, "g");
/** What may stand between a comment and the function that it is about. */
const LEAD_IN = /^[\s\w$.=:]*$/;

/** The type that the comment before a function gives to the parameter with this name, or else to its result. */
export function documentedType(module: Module, code: Node, parameter?: string): ValueType | undefined {
  const start = module.text.lastIndexOf("/**", code.start ?? 0);
  const end = module.text.indexOf("*/", start);
  if (start < 0 || !LEAD_IN.test(module.text.slice(end + 2, code.start ?? 0))) return undefined;
  const tag = parameter ? String.raw`@param${BRACED}\s*\[?${parameter.replaceAll("$", "\\$")}\b` : `@returns?${BRACED}`;
  const [, written] = new RegExp(tag).exec(module.text.slice(start, end)) ?? [];
  if (!written) return undefined;
  const aliases = [...module.text.matchAll(TYPEDEF)].map(([, type = "", name, rest = ""]) => {
    const fields = [...rest.matchAll(PROPERTY)].map(([, held = "", field]) => `${field}: ${asTypeScript(held)}`);
    return `type ${name} = ${fields.length > 0 ? `{ ${fields.join("; ")} }` : asTypeScript(type)};`;
  });
  const spelt = new Module(module.path, `type $ = ${asTypeScript(written)};${aliases.join("")}`, []);
  const [alias] = declarationsOf(spelt);
  const type =
    alias?.type === "TSTypeAliasDeclaration" && readType(alias.typeAnnotation, { module: spelt, generics: [] });
  return type && type.kind !== "unsupported" ? type : undefined;
}

function asTypeScript(written: string): string {
  return written
    .replace(/^\.\.\.(.*)/, "$1[]")
    .replace(/[?!=]/g, "")
    .replaceAll(".<", "<")
    .replace(/\bObject</gi, "Record<")
    .replace(/\b(Number|String|Boolean)\b/g, (name) => name.toLowerCase())
    .replace(/\b(int|integer|float)\b/g, "number");
}
