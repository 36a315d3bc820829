import { VERSION } from "../../common/package.ts";
import type { Locale } from "../../common/text.ts";
import type { Report } from "../../grading/report.ts";
import type { Rubric } from "../../grading/rubric.ts";
import type { PendingFile } from "../out-folder.ts";
import type { Result } from "../result.ts";
import type { Student } from "../student.ts";

export interface RunFacts {
  readonly fingerprint: string;
  readonly seed: number;
  readonly locale: Locale;
  readonly layout: string;
  readonly rubric: Rubric;
}

/** Writes results.json a submission at a time, one a line. */
export class ResultsJson {
  readonly #file: PendingFile;
  readonly #locale: Locale;
  #separator = "\n";

  constructor(file: PendingFile, facts: RunFacts) {
    this.#file = file;
    this.#locale = facts.locale;
    const empty = JSON.stringify({ schemaVersion: 1, graderVersion: VERSION, ...facts, submissions: [] });
    file.write(empty.slice(0, -"]}".length));
  }

  add({ handin, filesHash, receipt, problem }: Result, report: Report | undefined, students: readonly Student[]): void {
    const entry = {
      name: handin.name,
      id: handin.id,
      late: Boolean(handin.late) || students.some((student) => student.late),
      filesHash,
      receipt,
      students: students.map(({ name, id, byReceipt, override }) => ({ name, id, byReceipt, override })),
      problem: problem?.message[this.#locale],
      problemKind: problem?.kind,
      report,
    };
    this.#file.write(this.#separator + JSON.stringify(entry));
    this.#separator = ",\n";
  }

  finish(): void {
    this.#file.write("\n]}\n");
    this.#file.commit();
  }
}
