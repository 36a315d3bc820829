// Decorators, `accessor` and `using` are TypeScript that neither Sucrase nor QuickJS knows. They are rare in a first
// year, and the Babel that rewrites them is large, so it is a file apart that only such a program loads.
import { createRequire } from "node:module";
import type { Program } from "@babel/types";
import { walk } from "./syntax.ts";

interface Babel {
  transform(code: string, options: object): { code: string };
}

const PLUGINS = [["proposal-decorators", { version: "2023-11" }], "transform-explicit-resource-management"];

/** `code` is the script made from `tree`, one expression. Every line stays where it was. */
export function withoutProposals(code: string, tree: Program): string {
  if (!usesProposals(tree)) return code;
  const path = createRequire(import.meta.url).resolve("@babel/standalone/babel.min.js");
  const babel: Babel = createRequire(import.meta.url)(path);
  return babel.transform(code, { plugins: PLUGINS, sourceType: "script", retainLines: true, comments: false }).code;
}

function usesProposals(tree: Program): boolean {
  let uses = false;
  walk(tree, (node) => {
    uses ||= node.type === "Decorator" || node.type === "ClassAccessorProperty";
    uses ||= node.type === "VariableDeclaration" && node.kind.endsWith("using");
  });
  return uses;
}
