import { diffArrays } from "diff/lib/diff/array.js";
import { once } from "../../common/once.ts";
import { type Text, text } from "../../common/text.ts";
import { type Finding, fail, pass } from "../../grading/lab.ts";
import type { Evidence } from "../../grading/report.ts";
import { excerpt } from "../../languages/faults.ts";
import type { Program, Run, Unit } from "../../languages/runtime.ts";
import { findProgram } from "../find-files.ts";
import { faultFinding, rangeHint } from "../findings.ts";
import type { Judge, Recorded, Sources } from "../part.ts";
import { type Comparison, constantNumbers, essence, numbersIn, sameOutput } from "./compare.ts";
import type { Printout, ProgramPlan } from "./plan.ts";
import { farewellLength, withoutLastLines, withoutPrompts } from "./prompts.ts";
import { runWithInput, type Transcript, type Typist } from "./transcript.ts";

const MAX_SHOWN_LINES = 14;
const MAX_COMPARED_LINES = 400;

const WHAT_COUNTS: Readonly<Record<Comparison, Text>> = {
  exact: text("Cuenta cada carácter, también los espacios.", "Every character counts, spaces too."),
  lines: text(
    "Cuenta cada línea, con sus mayúsculas y sus espacios interiores.",
    "Each line counts, with its capitals and inner spaces.",
  ),
  words: text(
    "Cuentan las palabras y los signos, no los espacios ni las mayúsculas.",
    "Words and signs count; spacing and capitals do not.",
  ),
  numbers: text(
    "Solo cuentan los números, en su orden y con al menos los decimales que se muestran.",
    "Only the numbers count, in order and with at least the decimals shown.",
  ),
};

const NEARLY = text(
  "La salida solo se aparta de la esperada en signos de puntuación o en una despedida: decide si el enunciado lo exigía.",
  "The output differs from the expected one only in punctuation or a farewell: decide whether the handout demanded that.",
);

const unpunctuated = (words: string): string => words.replace(/(?<!\d)[.,]|[.,](?!\d)|[:;!¡?¿"'«»]/g, "");

type Trial = Run<Typist> & Transcript;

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

  return async (name) => {
    if (!unit || !building) return fail(problem as Finding);
    const program = await building;
    const trials = await tryAll(program);
    const findingAt = (at: number, all: readonly Trial[]): Finding | undefined =>
      findFault((cases[at] as (typeof cases)[number]).printout, readOwn(at, all, unit), plan.compare);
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
    return finding ? fail(finding, retry) : pass(undefined, retry);
  };
}

function readOwn(at: number, trials: readonly Trial[], unit: Unit): Own {
  const outputs = trials.filter(({ ending }) => ending.kind !== "fault").map(printedIn);
  const results = withoutPrompts(trials)[at] ?? [];
  return {
    trial: trials[at] as Trial,
    results,
    constants: constantNumbers(outputs),
    farewell: farewellLength(outputs),
    unit,
  };
}

const printedIn = ({ stretches }: Transcript): string => stretches.map((stretch) => stretch.text).join("");

interface Own {
  readonly trial: Trial;
  readonly results: readonly string[];
  readonly constants: readonly number[];
  /** How many lines it ends with whatever the input. */
  readonly farewell: number;
  readonly unit: Unit;
}

function findFault(
  wanted: Printout,
  { trial, results, constants, farewell, unit }: Own,
  comparison: Comparison,
): Finding | undefined {
  const { ending, rangeError, stretches } = trial;
  const typed: Evidence<Text>[] =
    wanted.input.length > 0
      ? [{ kind: "code", title: text("Lo que se tecleó", "What was typed"), lines: cut(wanted.input) }]
      : [];
  if (ending.kind === "fault") {
    const finding = faultFinding(ending.fault, unit.path);
    const evidence = ending.fault.kind === "build" || ending.fault.kind === "unwritten" ? [] : typed;
    return { ...finding, hint: rangeHint(rangeError, finding.hint), evidence };
  }
  if (ending.kind === "stopped" && wanted.ends) {
    const [, file = unit.path, line = "1"] = /^(.*):(\d+)$/.exec(stretches.at(-1)?.site ?? "") ?? [];
    return {
      message: text(
        "El programa sigue pidiendo datos cuando ya debía haber terminado.",
        "The program keeps asking for input when it should have finished.",
      ),
      location: { file, line: Number(line) },
      evidence: typed,
    };
  }
  const spare = [...constants, ...numbersIn(wanted.input.join("\n")).map(Number)];
  const agree = (expected: string, actual: string): boolean =>
    sameOutput(expected, actual, comparison, (number) => spare.includes(number));
  const expected = wanted.results.join("");
  const isPrompt = (at: number): boolean =>
    at < wanted.results.length - 1 && wanted.results[at] === "" && at < results.length - 1;
  const aligned = results.map((result, at) => (isPrompt(at) ? "" : result)).join("");
  // The second reading is for a program that prints as it reads, where the reference reads everything first.
  if (agree(expected, aligned) || agree(expected, results.join("")) || agree(wanted.printed, printedIn(trial)))
    return undefined;
  const shorter = Array.from({ length: farewell + 1 }, (_, count) => withoutLastLines(aligned, count));
  // What always comes before a last wait for a key is a prompt like any other.
  if (trial.endsInWait && shorter.some((output) => agree(expected, output))) return undefined;
  const isNear =
    comparison === "words" && shorter.some((output) => agree(unpunctuated(expected), unpunctuated(output)));
  const { message, lines } = describeDifference(expected, aligned, comparison);
  return {
    headline: text("La salida no es la que se pide", "The output is not the one asked for"),
    review: isNear ? NEARLY : undefined,
    message,
    hint: rangeHint(rangeError, WHAT_COUNTS[comparison]),
    location: rangeError,
    evidence: [...typed, { kind: "diff", lines }],
  };
}

function describeDifference(
  expected: string,
  actual: string,
  comparison: Comparison,
): { message: Text; lines: string[] } {
  const linesOf = (words: string): string[] =>
    words
      .replace(/\n$/, "")
      .split("\n")
      .filter((line) => comparison === "exact" || essence(line, comparison) !== "");
  const [wanted, own] = [linesOf(expected), linesOf(actual)];
  const comparator = (a: string, b: string): boolean => sameOutput(a, b, comparison, () => false);
  const agreed = wanted.findIndex((line, at) => !comparator(line, own[at] ?? "\n"));
  const start = Math.max(0, (agreed < 0 ? wanted.length : agreed) - 2);
  const part = (lines: string[]): string[] => lines.slice(start, start + MAX_COMPARED_LINES);
  const changes = diffArrays(part(wanted), part(own), { comparator });
  const lines = changes.flatMap(({ added, removed, value }) =>
    value.map((line) => `${added ? "+" : removed ? "-" : " "} ${line.slice(0, 200)}`),
  );
  const [missing, extra] = (["removed", "added"] as const)
    .map((side) => changes.find((change) => change[side])?.value[0])
    .map((line) => line && excerpt(line));
  const message =
    missing && extra && missing !== extra
      ? text(
          `Escribe «${extra}» donde debía escribir «${missing}».`,
          `It prints "${extra}" where it should print "${missing}".`,
        )
      : missing && !extra
        ? text(`No llega a escribir «${missing}».`, `It never prints "${missing}".`)
        : extra && !missing
          ? text(`Escribe «${extra}», que sobra.`, `It prints "${extra}", which should not be there.`)
          : text(
              "Los espacios o las líneas en blanco no son los que se piden.",
              "The spaces or blank lines are not those asked for.",
            );
  return { message, lines: cut(lines, "  …") };
}

function cut(lines: readonly string[], mark = "…"): string[] {
  return lines.length > MAX_SHOWN_LINES ? [...lines.slice(0, MAX_SHOWN_LINES), mark] : [...lines];
}
