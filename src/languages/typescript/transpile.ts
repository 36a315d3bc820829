import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { type TransformFailure, transform } from "esbuild";
import type { Fault } from "../runtime.ts";
import { syntaxFault } from "./explain.ts";
import type { Module } from "./module.ts";
import { DISGUISED_AWAIT, RESTORED_AWAIT, rewrite } from "./rewrite.ts";

/** A module as a function expression that the prelude can call. */
export interface Script {
  readonly code: string;
  /** The line of the student's source that a position in `code` came from. */
  sourceLine(line: number, column: number): number | undefined;
}

const scripts = new WeakMap<Module, Promise<Script | Fault>>();

export function transpile(module: Module): Promise<Script | Fault> {
  const script = scripts.get(module) ?? toScript(module);
  scripts.set(module, script);
  return script;
}

async function toScript(module: Module): Promise<Script | Fault> {
  const imported = module.imports.flatMap(({ target }) => target?.tree ?? []);
  const source = module.tree && module.isStudents ? rewrite(module.text, module.tree, imported) : module.text;
  try {
    const { code, map } = await transform(source, {
      loader: module.isJson ? "json" : "ts",
      format: "cjs",
      target: "es2022",
      // Without native async functions every promise is the prelude's, which sees unhandled rejections.
      supported: { "async-await": false, "dynamic-import": false, hashbang: false },
      define: { "import.meta": "__meta" },
      sourcemap: "external",
      sourcesContent: false,
      logLevel: "silent",
    });
    const awaits = source.includes(DISGUISED_AWAIT);
    const body = withoutCopying(awaits ? code.replaceAll(DISGUISED_AWAIT, RESTORED_AWAIT) : code);
    const isSloppy = !module.tree?.body.some(({ type }) => /^(Import|Export)/.test(type));
    const head = `(${awaits ? "async " : ""}function (module, exports, require, __meta, __passes) {`;
    let trace: TraceMap | undefined;
    return {
      code: `${head}${isSloppy ? "" : '"use strict";'}\n${body.replace(/^#!/, "//")}\n})`,
      sourceLine(line, column) {
        trace ??= new TraceMap(map);
        return line < 2 ? undefined : (originalPositionFor(trace, { line: line - 1, column }).line ?? undefined);
      },
    };
  } catch (error) {
    const [first] = (error as Partial<TransformFailure>).errors ?? [];
    if (!first?.location) throw error;
    return syntaxFault(first.text, { file: module.path, line: first.location.line });
  }
}

/** esbuild copies a module's exports behind new getters on each side of an import, which every run and call would pay for. */
function withoutCopying(code: string): string {
  return code
    .replace(/^var __toCommonJS = .*/m, 'var __toCommonJS = (mod) => __defProp(mod, "__esModule", { value: true });')
    .replace(/^var __toESM = \(.*?\) => /m, "$&mod?.__esModule ? mod : ");
}
