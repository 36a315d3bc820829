// Comparing what a student's program printed with what the reference did, in the way that the lab file asks for.
import { once } from "../../common/once.ts";
import { type Text, text } from "../../common/text.ts";
import type { Finding } from "../../grading/lab.ts";
import { excerpt } from "../../languages/faults.ts";
import type { Question } from "../doubts.ts";
import type { Output } from "../results/reading.ts";
import { type Mismatch, Results } from "../results/results.ts";
import { constantNumbers } from "./compare.ts";
import { findFault, listing, typedEvidence, WRONG_OUTPUT } from "./faults.ts";
import type { Printout, ProgramPlan } from "./plan.ts";
import { farewellLength, resultsBeside, withoutPrompts } from "./prompts.ts";
import { printedIn, type Transcript } from "./transcript.ts";

const OWN_WORDS = text(
  "Las palabras pueden ser otras: lo que no coincide es el resultado. Haz la cuenta a mano con lo que se tecleó.",
  "Your own words are fine: it is the result that differs. Work it out by hand from what was typed.",
);

/** What is wrong with one run, or may be. */
export interface Objection {
  /** The place of its case. */
  readonly run: number;
  /** What would settle it. Without one, it is a fault. */
  readonly question?: Question | undefined;
  readonly isUnjudged?: boolean | undefined;
  readonly isAnyFound?: boolean;
  /** With `isOpen`, it says what the solution prints, and not what should be printed. */
  finding(isOpen?: boolean): Finding;
}

/** A fault, or a doubt that leaves the run unjudged. */
export const isGrave = ({ question, isUnjudged }: Objection): boolean => !question || isUnjudged === true;

export interface Comparer {
  /** The reference's results. Nothing where the text itself is compared. */
  readonly results: Results | undefined;
  /** Takes a student's runs in the order of the cases, and makes a function that judges some of them together. */
  against(
    transcripts: readonly (Transcript | undefined)[],
    wording: readonly string[],
  ): (runs: readonly number[]) => Objection[];
}

export function comparerFor(plan: ProgramPlan, printouts: readonly Printout[]): Comparer {
  const outputs = printouts.flatMap(({ input, detail }) => (detail ? { input, ...detail } : []));
  const findsResults =
    (plan.compare === "results" || plan.compare === "numbers") && outputs.length === printouts.length;
  const found = findsResults
    ? new Results(outputs, [...new Set(outputs.flatMap(({ wording }) => wording))], plan)
    : undefined;
  // With no value and no verdict in the output, its words are all that there is.
  const results = plan.compare === "results" && !found?.isEmpty ? found : undefined;
  return {
    results,
    against(transcripts, wording) {
      const mismatches = once(() =>
        found?.against(
          transcripts.map((one) => one && outputOf(one)),
          wording,
        ),
      );
      const objections = (runs: readonly number[]): Objection[] =>
        (mismatches()?.(runs) ?? []).map((one) => ({
          ...one,
          finding: (isOpen) => describe(one, printouts[one.run] as Printout, isOpen),
        }));
      if (results) return objections;
      const faultIn = textFaults(plan, printouts, transcripts);
      return (runs) => {
        const faults = runs.flatMap((run): Objection | [] =>
          faultIn(run) ? { run, finding: () => faultIn(run) as Finding } : [],
        );
        // The input may be printed beside the numbers, so a result must also keep to one place among them.
        const isMisplaced = ({ question, isValue }: Mismatch): boolean => !question && isValue === true;
        const misplaced =
          faults.length === 0 && runs.length > 1 ? (mismatches()?.(runs) ?? []).filter(isMisplaced) : [];
        return [
          ...faults,
          ...misplaced.map((one) => ({ run: one.run, finding: () => describe(one, printouts[one.run] as Printout) })),
        ];
      };
    },
  };
}

function outputOf({ input, stretches }: Transcript): Output {
  return { input, turns: stretches.map((one) => one.text), sites: stretches.map(({ site }) => site) };
}

function describe({ wanted, own, question, turn }: Mismatch, { input, results }: Printout, isOpen = false): Finding {
  const [theirs, ours] = [wanted, own].map((line) => line && excerpt(line.written.replace(/\s+/g, " ")));
  const due =
    question || isOpen ? text("la solución escribe", "the solution prints") : text("debía escribir", "it should print");
  const message: Text =
    theirs && ours
      ? text(`Escribe «${ours}» donde ${due.es} «${theirs}».`, `It prints "${ours}" where ${due.en} "${theirs}".`)
      : theirs
        ? text(
            `No se ve en su salida el resultado de «${theirs}».`,
            `Its output does not show the result in "${theirs}".`,
          )
        : text(`Escribe «${ours}», que sobra.`, `It prints "${ours}", which should not be there.`);
  const lines = results
    .slice(0, turn === undefined ? undefined : turn + 1)
    .join("")
    .split("\n")
    .filter((line) => line.trim());
  const whole = lines.length > 1 ? listing(text("Lo que escribe la solución", "What the solution prints"), lines) : [];
  return {
    headline: WRONG_OUTPUT,
    message,
    hint: OWN_WORDS,
    evidence: [...typedEvidence(input.slice(0, turn)), ...whole],
  };
}

/** Prompts show only when a program's outputs are compared with each other. */
function textFaults(
  { compare }: ProgramPlan,
  printouts: readonly Printout[],
  transcripts: readonly (Transcript | undefined)[],
): (run: number) => Finding | undefined {
  const runs = printouts.flatMap((_, run) => (transcripts[run] ? run : []));
  const present = runs.map((run) => transcripts[run] as Transcript);
  const pairs = withoutPrompts(present).map((own, at) => ({
    own,
    wanted: printouts[runs[at] as number]?.results ?? [],
  }));
  const [aligned, outputs] = [resultsBeside(pairs), present.map(printedIn)];
  const shared = { constants: constantNumbers(outputs), farewell: farewellLength(outputs) };
  return once((run: number) => {
    const at = runs.indexOf(run);
    const own = {
      ...shared,
      transcript: present[at] as Transcript,
      results: pairs[at]?.own ?? [],
      aligned: aligned[at] ?? [],
    };
    return findFault(printouts[run] as Printout, own, compare === "results" ? "words" : compare);
  });
}
