import { type Command, Option } from "commander";
import { Grader } from "../grading/grader.ts";
import { hasFailures } from "../grading/report.ts";
import { FORMATS, type Format } from "../reports/options.ts";
import { EXIT, examSettings, type GradingOptions, say, withGradingOptions } from "./options.ts";
import { wantsColour, writeOutput } from "./output.ts";

interface CheckOptions extends GradingOptions {
  readonly only?: string;
  readonly format?: Format;
  readonly output?: string;
}

export function addCheck(program: Command): void {
  withGradingOptions(program.command("check [path]", { isDefault: true }))
    .description(say("corrige una carpeta, un zip o un fichero", "grade a folder, a zip or a single file"))
    .option("--only <id>", say("solo esta prueba o grupo", "only this check or group"))
    .addOption(new Option("--format <format>", say("formato del informe", "format of the report")).choices(FORMATS))
    .option("--output <file>", say("escribe el informe en este fichero", "write the report to this file"))
    .action(check);
}

async function check(path: string | undefined, options: CheckOptions): Promise<void> {
  const settings = { ...examSettings(options), only: options.only };
  // The worker boots while the submission is read.
  const grader = new Grader(1);
  try {
    const { readSubmission } = await import("../submission/read-submission.ts");
    const [report, { renderReport }] = await Promise.all([
      grader.grade(await readSubmission(path ?? "."), settings, options.rubric),
      import("../reports/render.ts"),
    ]);
    const screen =
      options.output === undefined ? { colour: wantsColour(), width: process.stdout.columns || undefined } : {};
    const rendered = renderReport(options.format ?? "text", report, {
      ...screen,
      repeat: repeatArguments(path, options),
    });
    if (options.output === undefined) process.stdout.write(rendered);
    else writeOutput(options.output, rendered);
    process.exitCode = hasFailures(report) ? EXIT.failed : EXIT.ok;
  } finally {
    await grader.close();
  }
}

function repeatArguments(path: string | undefined, options: GradingOptions): string[] {
  const flags = (["lab", "seed", "rubric", "fixtures", "locale"] as const).flatMap((name) =>
    options[name] === undefined ? [] : [`--${name}`, String(options[name])],
  );
  return path === undefined ? flags : [path.replace(/^-/, "./-"), ...flags];
}
