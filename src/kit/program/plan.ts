import { isDeepStrictEqual } from "node:util";
import { type Text, text } from "../../common/text.ts";
import { excerpt } from "../../languages/faults.ts";
import type { Program, Unit } from "../../languages/runtime.ts";
import { doesNotBuild } from "../cases/oracle.ts";
import { fileOf, referenceUnit } from "../cases/reference.ts";
import { describeFault } from "../findings.ts";
import type { Place, Plan, Planned, Sources } from "../part.ts";
import { type Comparison, essence } from "./compare.ts";
import { withoutPrompts } from "./prompts.ts";
import { smallerInputs } from "./smaller-inputs.ts";
import { ASKS_FOR_A_KEY, isRefused, linesOf, printedIn, runWithInput, type Transcript } from "./transcript.ts";

const REFERENCE_EFFORT = 0.1;
const MAX_TITLE = 40;
// How many smaller inputs are tried, for one input and for a whole part.
const MAX_SMALLER = 24;
const MAX_SMALLER_A_PART = 100;

const NEVER_TRIED = text(
  "la referencia rechaza esta entrada, y no se prueba",
  "the reference refuses this input, so it is never tried",
);

export interface Input {
  readonly text: string;
  readonly name?: string | undefined;
  readonly hidden?: boolean | undefined;
}

export interface ProgramSpec {
  readonly files: readonly string[];
  readonly compare?: Comparison;
  readonly inputs: readonly Input[];
}

export interface ProgramPlan extends Plan {
  readonly kind: "program";
  readonly compare: Comparison;
}

/** What the reference did with one input. A check's first is its own, and the rest are smaller ones. */
export interface Printout {
  readonly input: readonly string[];
  /** All that it printed. */
  readonly printed: string;
  /** What it printed before each read and before its end, without the prompts. */
  readonly results: readonly string[];
  /** It ended by itself, and did not go on asking. */
  readonly ends: boolean;
}

export function planProgram(part: ProgramSpec, place: Place, sources: Sources): Planned<ProgramPlan, Printout> {
  const { files, inputs, compare = "words" } = part;
  const unit = referenceUnit(sources, files, place);
  const checks = inputs.map(({ text: typed, name, hidden }, at) => {
    const shown = linesOf(typed).join(" ⏎ ");
    const isShown = shown !== "" && shown.length <= MAX_TITLE && !hidden;
    const title = isShown
      ? text(`Con la entrada ${shown}`, `With the input ${shown}`)
      : text(`Caso ${name ?? at + 1}`, `Case ${name ?? at + 1}`);
    return { name: name ?? `caso-${at + 1}`, title, weight: 1, isHidden: hidden };
  });
  return {
    plan: { kind: "program", file: fileOf(unit), compare, checks },
    unit,
    routines: [],
    unknownArguments: [],
    async record(_, weaknesses) {
      const program = await sources.workspace.build(unit);
      if (program.fault) place.refuse(doesNotBuild(describeFault(program.fault)));
      const covered: (Transcript & { name: string; ends: boolean })[] = [];
      let refusal = text("", "");
      for (const [at, { name }] of checks.entries()) {
        const [input, here] = [linesOf(inputs[at]?.text ?? ""), place.at("inputs", at)];
        const run = await runWithInput(program, input, { effort: REFERENCE_EFFORT });
        const { ending, stretches, endsInWait } = run;
        if (ending.kind === "fault") refusal = describeFault(ending.fault);
        if (ending.kind === "fault" && (ending.fault.kind === "runaway" || ending.fault.kind === "memory"))
          here.refuse(
            text(
              `la referencia no termina con esta entrada. ${refusal.es}`,
              `the reference does not finish on this input. ${refusal.en}`,
            ),
          );
        if (isRefused(run, printedIn(run))) weaknesses?.push(here.remark(NEVER_TRIED));
        if (isRefused(run, printedIn(run))) continue;
        const again = await runWithInput(program, input, { seed: 1, memory: "zero-new" });
        if (!isDeepStrictEqual(again.stretches, stretches))
          here.refuse(
            text(
              "la referencia da respuestas distintas en dos ejecuciones con esta entrada",
              "the reference gives different answers on two runs with this input",
            ),
          );
        covered.push({ name, input, stretches, endsInWait, ends: ending.kind === "finished" });
      }
      if (covered.length === 0)
        place
          .at("inputs")
          .refuse(
            text(
              `la referencia rechaza todas las entradas. ${refusal.es}`,
              `the reference refuses every input. ${refusal.en}`,
            ),
          );
      const results = withoutPrompts(covered);
      if (essence(results.flat().join(""), compare) === "") {
        place.refuse(
          text(
            `aparte de sus preguntas, la referencia no escribe nada que «compare: ${compare}» compare: da entradas con resultados distintos`,
            `apart from its prompts, the reference prints nothing that "compare: ${compare}" would compare: give inputs with different results`,
          ),
        );
      }
      weaknesses?.push(...(await weaknessesOf(covered, results, unit, sources)).map(place.at("inputs").remark));
      const recorded: Record<string, Printout[]> = {};
      for (const [at, whole] of covered.entries())
        recorded[whole.name] = [
          printoutOf(whole, results[at], whole.ends),
          ...(await smallerThan(whole, covered, program)),
        ];
      return recorded;
    },
  };
}

/** What the reference can say and no input brings about, and a result that a student could print without working it out. */
async function weaknessesOf(
  covered: readonly Transcript[],
  results: readonly string[][],
  unit: Unit,
  { workspace }: Sources,
): Promise<Text[]> {
  const { texts } = await (await import("../reference-code.ts")).readReferenceCode(unit, workspace.language);
  const printed = covered.map(printedIn).join("");
  // Only plain words are looked for, since the source spells accents and escapes in its own way.
  const isPrinted = (words: string): boolean =>
    (words.replace(/\\./g, " ").match(/[a-z]{2,}/gi) ?? []).every((word) => printed.includes(word));
  const unseen = texts
    .filter(({ words }) => !isPrinted(words) && !ASKS_FOR_A_KEY.test(words))
    .map(({ words, line }) => {
      const [shown, where] = [excerpt(words.trim()), `${unit.path}:${line}`];
      return text(
        `ninguna entrada hace escribir «${shown}» (${where})`,
        `no input makes it print "${shown}" (${where})`,
      );
    });
  const isConstant =
    covered.some(({ input }) => input.length > 0) && new Set(results.map((one) => one.join(""))).size === 1;
  const constant = text(
    "todas las entradas dan el mismo resultado: añade otras",
    "every input gives the same result: add others",
  );
  return isConstant ? [constant, ...unseen] : unseen;
}

async function smallerThan(whole: Transcript, all: readonly Transcript[], program: Program): Promise<Printout[]> {
  const overrun = ({ stretches, input }: Transcript): number => stretches.length - input.length;
  const printouts: Printout[] = [];
  for (const { input, sites } of smallerInputs(whole).slice(
    0,
    Math.min(MAX_SMALLER, MAX_SMALLER_A_PART / all.length),
  )) {
    const run = await runWithInput(program, input, { effort: REFERENCE_EFFORT });
    // Each line must go to the read that it went to before, or it would mean something else.
    const isAlike = sites.every((site, at) => run.stretches[at]?.site === site) && overrun(run) === overrun(whole);
    if (isAlike && !isRefused(run, printedIn(run)))
      printouts.push(printoutOf(run, withoutPrompts([...all, run]).at(-1), run.ending.kind === "finished"));
  }
  return printouts;
}

function printoutOf(transcript: Transcript, results: readonly string[] | undefined, ends: boolean): Printout {
  return { input: transcript.input, printed: printedIn(transcript), results: results ?? [], ends };
}
