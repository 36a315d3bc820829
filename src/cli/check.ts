import type { Command } from "commander";
import { Grader } from "../grading/grader.ts";
import { hasFailures } from "../grading/report.ts";
import { readSubmission } from "../submission/read-submission.ts";
import { EXIT, examSettings, type GradingOptions, say, withGradingOptions } from "./options.ts";

export function addCheck(program: Command): void {
  withGradingOptions(program.command("check [path]", { isDefault: true }))
    .description(say("corrige una carpeta, un zip o un fichero", "grade a folder, a zip or a single file"))
    .option("--only <id>", say("solo esta prueba o grupo", "only this check or group"))
    .action(async (path = ".", options: GradingOptions & { only?: string }) => {
      const grader = new Grader(1);
      try {
        const settings = { ...examSettings(options), only: options.only };
        const report = await grader.grade(await readSubmission(path), settings, options.rubric);
        console.log(JSON.stringify(report, undefined, 2));
        process.exitCode = hasFailures(report) ? EXIT.failed : EXIT.ok;
      } finally {
        await grader.close();
      }
    });
}
