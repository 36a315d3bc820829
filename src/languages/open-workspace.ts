import type { Text } from "../common/text.ts";
import type { Submission, SubmittedFile } from "../submission/submission.ts";
import { unbuilt } from "./faults.ts";
import { stemOf } from "./names.ts";
import { findCompiler, noCompiler } from "./pascal/toolchain.ts";
import type { Language, OpenWorkspace } from "./runtime.ts";
import { isTooLarge, pastSize, selectSources } from "./sources.ts";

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
  const workspace =
    language === "pascal"
      ? (await import("./pascal/workspace.ts")).openPascal(files, supplied, requireSandbox)
      : (await import("./typescript/workspace.ts")).openTypeScript(files, supplied);
  return lacking(files.filter(isTooLarge), workspace);
}

/** Names the files that were passed over for their size, and asks a person about a program that may need one. */
function lacking(large: readonly SubmittedFile[], workspace: OpenWorkspace): OpenWorkspace {
  return {
    ...workspace,
    notices: () => [...workspace.notices(), ...large.map(pastSize)],
    async build(main, linker) {
      const program = await workspace.build(main, linker);
      const { fault } = program;
      const source = workspace.units.find(({ path }) => path === fault?.location?.file)?.text.toLowerCase();
      const needed = large.find(({ path }) => source?.includes(stemOf(path).toLowerCase()));
      return fault && needed ? unbuilt({ ...fault, review: pastSize(needed) }) : program;
    },
  };
}

/** What this machine lacks to run a language, if anything. */
export async function whyCannotRun(language: Language): Promise<Text | undefined> {
  return language === "pascal" && !(await findCompiler()) ? noCompiler().text : undefined;
}
