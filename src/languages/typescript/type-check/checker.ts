import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import pLimit from "p-limit";
import type { CompilerOptions, DiagnosticResponse, ModuleResolutionEntry } from "typescript/proto";
import { readPackageFile } from "../../../common/package.ts";
import { CheckerProcess, TooCostly } from "./checker-process.ts";
import { findTypeChecker } from "./installed.ts";

/** All that the compiler can see, besides the standard library. No name here is a file of this machine. */
export interface Project {
  readonly files: Readonly<Record<string, string>>;
  readonly imports: ModuleResolutionEntry[];
  /** The files whose errors are wanted. */
  readonly judged: readonly string[];
}

/** A snapshot that stays open, so that the server parses the library once. */
interface Base {
  readonly snapshot: number;
  readonly compilerOptions: CompilerOptions;
}

const LIBRARY = "/library.d.ts";
const DEFAULT_CONFIG = { compilerOptions: { target: "es2023", module: "preserve", moduleDetection: "force" } };

let running: { readonly server: CheckerProcess; readonly bases: Map<string, Promise<Base>> } | undefined;
const queue = pLimit(1);

/** Checks one project at a time, so that a costly one uses up no other's limits. */
export function diagnose(
  templateFolder: string,
  project: Project,
): Promise<DiagnosticResponse[] | "too-costly" | "unavailable"> {
  return queue(async () => {
    for (let attempts = 0; attempts < 2; attempts++) {
      try {
        const { server, base } = open(templateFolder);
        return await server.withinLimits(base.then((ready) => check(server, ready, project)));
      } catch (error) {
        running?.server.stop();
        running = undefined;
        if (error instanceof TooCostly) return "too-costly";
      }
    }
    return "unavailable";
  });
}

function open(templateFolder: string): { server: CheckerProcess; base: Promise<Base> } {
  running ??= { server: new CheckerProcess(compilerFolder()), bases: new Map() };
  const base = running.bases.get(templateFolder) ?? makeBase(running.server, resolve(templateFolder));
  running.bases.set(templateFolder, base);
  return { server: running.server, base };
}

function compilerFolder(): string {
  const folder = findTypeChecker();
  if (!folder) throw new Error("there is no type checker");
  return folder;
}

async function makeBase(server: CheckerProcess, template: string): Promise<Base> {
  const file = join(template, "tsconfig.json");
  const { options } = await (existsSync(file)
    ? server.request("parseConfigFile", { file })
    : server.request("parseJsonConfigFileContent", { json: DEFAULT_CONFIG, configDirectory: template }));
  const { lib = [], configFilePath: _, ...chosen } = options;
  const compilerOptions = { ...chosen, noLib: true, skipLibCheck: true, types: [] };
  const { snapshot } = await server.request("createSnapshot", {
    fileSystem: { kind: "full", files: { [LIBRARY]: library(lib) } },
    createPrograms: [{ rootFiles: [LIBRARY], compilerOptions }],
  });
  return { snapshot, compilerOptions };
}

/** The language's own library and the grader's globals as one file, which costs half as much a check as sixty do. */
function library(wanted: readonly string[]): string {
  const standard = wanted.filter((name) => name.startsWith("lib.es"));
  const names = new Set(standard.length > 0 ? standard : ["lib.es2023.d.ts"]);
  const folder = compilerFolder();
  const parts = [readPackageFile("assets/typescript/globals.d.ts")];
  for (const name of names) {
    const source = readFileSync(join(folder, name), "utf8");
    for (const [, needed] of source.matchAll(/<reference lib="(.+?)"/g)) names.add(`lib.${needed}.d.ts`);
    parts.push(source.replace(/\/\*[\s\S]*?\*\/|^\/\/\/.*/gm, ""));
  }
  return parts.join("\n");
}

async function check(
  server: CheckerProcess,
  base: Base,
  { files, imports, judged }: Project,
): Promise<DiagnosticResponse[]> {
  const { compilerOptions } = base;
  const resolver = await server.request("createModuleResolver", {
    compilerOptions,
    moduleResolutions: { fallback: "unresolved", entries: imports },
  });
  const { snapshot, projects } = await server.request("createSnapshot", {
    fileSystem: { kind: "snapshot", snapshot: base.snapshot, files: {}, fileSystem: { kind: "layer", files } },
    createPrograms: [
      { rootFiles: [LIBRARY, ...Object.keys(files)], compilerOptions, options: { moduleResolver: resolver } },
    ],
  });
  const project = projects[0]?.handle ?? 0;
  const diagnostics = await server.request("getSemanticDiagnostics", { snapshot, project, files: judged });
  await Promise.all([server.request("release", { snapshot }), server.request("releaseModuleResolver", { resolver })]);
  return diagnostics ?? [];
}
