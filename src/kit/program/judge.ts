import { once } from "../../common/once.ts";
import { type Finding, fail, pass } from "../../grading/lab.ts";
import type { Program, Unit } from "../../languages/runtime.ts";
import { findProgram } from "../find-files.ts";
import type { Judge, Recorded, Sources } from "../part.ts";
import { constantNumbers } from "./compare.ts";
import { findFault, type Own, type Trial } from "./faults.ts";
import type { Printout, ProgramPlan } from "./plan.ts";
import { farewellLength, resultsBeside, withoutPrompts } from "./prompts.ts";
import { printedIn, runWithInput } from "./transcript.ts";

export function judgeProgram(
  plan: ProgramPlan & { readonly id: string },
  sources: Sources,
  recorded: Recorded<Printout>,
): Judge {
  const { id } = plan;
  const { unit, problem } = findProgram(sources, plan.file);
  const building = unit && sources.workspace.build(unit);
  building?.catch(() => {});

  const cases = Object.entries(recorded).flatMap(([name, [printout]]) => (printout ? { name, printout } : []));
  // Every input is run for any one check, since prompts show only when outputs are compared with each other.
  const tryAll = once(async (program: Program): Promise<Trial[]> => {
    const trials: Trial[] = [];
    for (const { printout } of cases) trials.push(await runWithInput(program, printout.input));
    return trials;
  });

  const printouts = cases.map(({ printout }) => printout);

  return async (name) => {
    if (!unit || !building) return fail(problem as Finding);
    const program = await building;
    const trials = await tryAll(program);
    const findingAt = (at: number, all: readonly Trial[]): Finding | undefined =>
      findFault(printouts[at] as Printout, readOwn(at, all, printouts, unit), plan.compare);
    const at = cases.findIndex((one) => one.name === name);
    if (at < 0) {
      // An input that the reference refuses is never tried. Its check goes as the others do.
      const failed = cases.findIndex((_, other) => findingAt(other, trials));
      if (failed < 0) return pass();
      return fail({ ...(findingAt(failed, trials) as Finding), borrows: [`${id}.${cases[failed]?.name}`] });
    }
    // Only this input is run again: the student is shown what that run prints, and another may be hidden.
    const retry = async (): Promise<boolean> =>
      !findingAt(at, trials.with(at, await runWithInput(program, trials[at]?.input ?? [])));
    const finding = findingAt(at, trials);
    if (!finding) return pass(undefined, retry);
    const { ending } = trials[at] as Trial;
    const canShrink = !finding.review && (ending.kind !== "fault" || ending.fault.kind === "crash");
    for (const smaller of canShrink ? (recorded[name] ?? []).slice(1) : []) {
      const faultIn = async (): Promise<Finding | undefined> => {
        const trial = await runWithInput(program, smaller.input);
        return findFault(
          smaller,
          readOwn(trials.length, [...trials, trial], [...printouts, smaller], unit),
          plan.compare,
        );
      };
      const shrunk = await faultIn();
      if (shrunk && !shrunk.review && shrunk.headline?.en === finding.headline?.en)
        return fail(shrunk, async () => !(await faultIn()) && retry());
    }
    return fail(finding, retry);
  };
}

function readOwn(at: number, trials: readonly Trial[], printouts: readonly Printout[], unit: Unit): Own {
  const outputs = trials.filter(({ ending }) => ending.kind !== "fault").map(printedIn);
  const pairs = withoutPrompts(trials).map((own, number) => ({ own, wanted: printouts[number]?.results ?? [] }));
  const pair = pairs[at] ?? { own: [], wanted: [] };
  return {
    trial: trials[at] as Trial,
    results: pair.own,
    aligned: resultsBeside(pair, pairs),
    constants: constantNumbers(outputs),
    farewell: farewellLength(outputs),
    unit,
  };
}
