// A second search for the bugs that have no sure place, which learns what is missing from the class's right programs.
import pLimit from "p-limit";
import { tokensOf } from "../analysis/edits/routine-names.ts";
import { groupBy } from "../common/group-by.ts";
import { once } from "../common/once.ts";
import type { Examination } from "../contract/report.ts";
import { parseKeysFile } from "../dialogue/keys-file.ts";
import { decodeFile, isSource } from "../languages/list.ts";
import type { Submission } from "../submission/submission.ts";
import { examinationName } from "./examination-store.ts";
import type { Marking } from "./grade-class.ts";
import type { Upload } from "./layouts/layout.ts";
import { answersReaching } from "./questions/answer.ts";
import type { Result } from "./result.ts";

const MAX_LENDERS = 3;
const MAX_CANDIDATES = 400;
const MAX_TOKENS = 5000;
/** A word that fewer of the right programs have is one student's name for something. */
const SHARE_OF_A_KEYWORD = 0.2;

/** `results` are those of `uploads`, in order. Only their suspects can change. */
export async function learnFromClass(
  uploads: readonly Upload[],
  results: readonly Result[],
  marking: Marking,
): Promise<Result[]> {
  const { store } = marking;
  const read = (result: Result): Promise<Submission> => (uploads[results.indexOf(result)] as Upload).read();
  const kindOf = ({ summary }: Result): string => `${summary?.lab} ${summary?.language}`;
  const right = results.filter(({ summary }) => summary?.review.length === 0 && summary.score === summary.maxScore);
  // In the order of their hashes, so that the order of the class does not change which are chosen.
  const distinct = [...new Map(right.map((result) => [result.filesHash, result])).values()];
  const lendersByKind = groupBy(
    distinct.sort((a, b) => (`${a.filesHash}` < `${b.filesHash}` ? -1 : 1)),
    kindOf,
  );

  async function tokensIn(result: Result): Promise<string[]> {
    const { files } = await read(result).catch(() => ({ files: [] }));
    return files.flatMap((file) => (isSource(file.path) ? tokensOf(decodeFile(file)) : [])).slice(0, MAX_TOKENS);
  }
  const rankerFor = once(async (candidates: readonly Result[]) =>
    nearestAmong(await pLimit(marking.inFlight).map(candidates.slice(0, MAX_CANDIDATES), tokensIn)),
  );

  async function searchAgain(result: Result): Promise<Result> {
    const candidates = lendersByKind.get(kindOf(result));
    const first = result.summary?.causes.length && result.examination && store.load(result.examination);
    if (!candidates || !first || !lacksPlace(first)) return result;
    const nearest = (await rankerFor(candidates))(await tokensIn(result));
    const lenders = nearest.slice(0, MAX_LENDERS).map((at) => candidates[at] as Result);
    const name = examinationName(result.examination ?? "", lenders.map(({ filesHash }) => filesHash).join());
    if (!store.load(name)) {
      const keys = first.keys?.source === "instructor" ? parseKeysFile(result.keys ?? "", "", "instructor") : undefined;
      const answers = answersReaching(result.differsIn, marking.answers);
      const search = async () =>
        marking.examine(await read(result), {
          keys,
          answers,
          rightPrograms: await Promise.all(lenders.map(read)),
          onlyLoans: foundIn(first) === 0,
        });
      // A second search that fails leaves the first as it was.
      const second = await search().catch(() => first);
      const isBetter = foundIn(second) > foundIn(first);
      store.save(
        name,
        isBetter ? { ...first, suspects: second.suspects, sources: { ...second.sources, ...first.sources } } : first,
      );
    }
    return { ...result, examination: name };
  }

  return pLimit(marking.inFlight).map(results, searchAgain);
}

/** Makes a function that orders the places of some programs by the runs of three tokens that they share with another. */
function nearestAmong(programs: readonly (readonly string[])[]): (tokens: readonly string[]) => number[] {
  const uses = groupBy(
    programs.flatMap((tokens) => [...new Set(tokens)]),
    String,
  );
  const runsOf = (tokens: readonly string[]): Set<string> => {
    const shapes = tokens.map((one) =>
      (uses.get(one)?.length ?? 0) < SHARE_OF_A_KEYWORD * programs.length ? "_" : one,
    );
    return new Set(shapes.map((_, at) => shapes.slice(at, at + 3).join(" ")));
  };
  const known = programs.map(runsOf);
  return (tokens) => {
    const own = [...runsOf(tokens)];
    const likeness = known.map((runs) => own.filter((run) => runs.has(run)).length / (own.length + runs.size));
    return [...known.keys()].sort((a, b) => (likeness[b] as number) - (likeness[a] as number));
  };
}

/** The search ended in a guess, so something is left that no edit mends. */
function lacksPlace({ suspects = [] }: Examination): boolean {
  return suspects.some(({ certainty, isAlternative }) => certainty === "guess" && !isAlternative);
}

function foundIn({ suspects = [] }: Examination): number {
  return suspects.filter(({ certainty }) => certainty !== "guess").length;
}
