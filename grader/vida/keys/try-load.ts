import { folded, hasBlank, type Reply } from "../../../src/internal.ts";
import { DEFAULT_RULES } from "../model/rules.ts";
import type { UnfedLoad } from "./find-load.ts";
import type { FoundRandom } from "./find-random.ts";
import type { LifeSearch } from "./life-search.ts";

const SAYS_UNAVAILABLE =
  /\b(no|not|sin)\b.{0,20}(disponible|implement|available|hech[ao])|unavailable|pendiente|en construccion|proximamente/;
const SAYS_LOADED = /cargad[oa]|loaded|restaur|restored|recuperad/;
const READS_FILES = /\b(LeerFichero|Reset)\s*\(/i;

export type LoadEffect = "some" | "none" | "unknown";

/** What a load option does when the grader has no world to give it. `run` are the answers that run the world. */
export async function effectOfLoad(
  lab: LifeSearch,
  { start, random, reader }: FoundRandom,
  { opening, asksMore, preset }: UnfedLoad,
  run: readonly Reply[] | undefined,
  source: string,
): Promise<LoadEffect> {
  const setup = lab.trialWith({ ...DEFAULT_RULES, turns: 1 });
  const made = [...start, ...random];
  const { question } = await lab.try([...made, ...opening], setup);
  const menu = folded((await lab.try(made, setup)).question?.prompt ?? "");
  const lines = folded(question?.prompt ?? "").split("\n");
  const said = lines.filter((line) => !menu.includes(line)).join("\n");
  const isUnavailable = SAYS_UNAVAILABLE.test(said);
  if (hasBlank(opening, "file") && !READS_FILES.test(source)) return "unknown";
  // The way to load is free, and a command may take a figure's name on its own line.
  const isCommand = /^\p{L}{2}/u.test(opening[0]?.answer ?? "");
  if (!isUnavailable && (preset || asksMore || isCommand)) return "some";
  if (asksMore || !run) return "unknown";

  // A run comes first, since the option may bring back the world that it started from.
  const boardsAfter = async (load: readonly Reply[]): Promise<string> => {
    const before = [...made, ...run, ...load];
    return (await lab.try([...before, ...run], setup)).watcher.gridsAfter(before.length, reader).join(" ");
  };
  if ((await boardsAfter(opening)) !== (await boardsAfter([]))) return "some";
  return READS_FILES.test(source) || SAYS_LOADED.test(said) ? "unknown" : "none";
}
