import type { RoutineTools } from "./routines.ts";
import type { Language } from "./runtime.ts";

/** A language's parser is loaded only when it is needed. */
export async function routineTools(language: Language): Promise<RoutineTools> {
  if (language === "pascal") return (await import("./pascal/routine-tools.ts")).PASCAL_TOOLS;
  return (await import("./typescript/routine-tools.ts")).TYPESCRIPT_TOOLS;
}
