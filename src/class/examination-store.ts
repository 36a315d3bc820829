import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Examination } from "../grading/report.ts";
import type { Submission } from "../submission/submission.ts";
import { type OutFolder, STORE } from "./out-folder.ts";

export const EXAMINATIONS = `${STORE}/examinations`;
const VERSION = 1;

export function hashFiles({ files }: Submission): string {
  const hash = createHash("sha256");
  for (const { path, bytes } of files) hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  return hash.digest("hex");
}

/** What the grader found in each set of files, kept so that no run repeats another's work. */
export class ExaminationStore {
  readonly #out: OutFolder;
  readonly #fingerprint: string;

  /** `fingerprint` stands for all that decides an examination besides the files. */
  constructor(out: OutFolder, fingerprint: string) {
    this.#out = out;
    this.#fingerprint = fingerprint;
  }

  /** Gives nothing for a file that is missing or damaged, which then is examined again. */
  load(filesHash: string): Examination | undefined {
    try {
      const stored = JSON.parse(readFileSync(this.#out.pathOf(this.#nameOf(filesHash)), "utf8"));
      return stored.schemaVersion === VERSION ? stored.examination : undefined;
    } catch {
      return undefined;
    }
  }

  save(filesHash: string, examination: Examination): void {
    this.#out.write(this.#nameOf(filesHash), JSON.stringify({ schemaVersion: VERSION, examination }));
  }

  #nameOf(filesHash: string): string {
    return `${EXAMINATIONS}/${createHash("sha256").update(`${this.#fingerprint}/${filesHash}`).digest("hex")}.json`;
  }
}
