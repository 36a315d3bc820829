import type { Text } from "../common/text.ts";
import type { Submission } from "../submission/submission.ts";
import { findCompiler, noCompiler } from "./pascal/toolchain.ts";
import type { Language, OpenWorkspace } from "./runtime.ts";
import { selectSources } from "./sources.ts";

export interface WorkspaceOptions {
  /** The names of the lab's supplied units. */
  readonly supplied: readonly string[];
  readonly requireSandbox?: boolean | undefined;
}

/** Nothing if the submission has no source in this language. A runtime is loaded only when it is needed. */
export async function openWorkspace(
  { files }: Submission,
  language: Language,
  { supplied, requireSandbox }: WorkspaceOptions,
): Promise<OpenWorkspace | undefined> {
  if (selectSources(files, language, supplied).length === 0) return undefined;
  if (language === "pascal") return (await import("./pascal/workspace.ts")).openPascal(files, supplied, requireSandbox);
  return (await import("./typescript/workspace.ts")).openTypeScript(files, supplied);
}

/** What this machine lacks to run a language, if anything. */
export async function whyCannotRun(language: Language): Promise<Text | undefined> {
  return language === "pascal" && !(await findCompiler()) ? noCompiler().text : undefined;
}
