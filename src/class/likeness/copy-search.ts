import { basename, resolve } from "node:path";
import { ignoreSubmissionError } from "../../common/errors.ts";
import { LANGUAGES } from "../../runtime/runtime.ts";
import type { Submission } from "../../submission/submission.ts";
import { withClass } from "../layouts/open-class.ts";
import type { OutFolder } from "../out-folder.ts";
import type { Result } from "../result.ts";
import type { Credited } from "../student.ts";
import { hashWork, saveWork } from "../work-store.ts";
import { type Fingerprinted, Fingerprinter } from "./fingerprinter.ts";
import { type AlikePair, findOverlaps } from "./pairs.ts";

interface Entrant extends Fingerprinted {
  readonly name: string;
  readonly workHash: string;
  /** Nothing for a submission of an earlier year. */
  readonly result?: Result;
  readonly archive?: string;
}

/** Collects a class's programs as they are graded, and then finds the pairs that are alike. It changes no grade. */
export class CopySearch {
  readonly #entrants: Entrant[] = [];
  readonly #fingerprinter: Fingerprinter;

  private constructor(fingerprinter: Fingerprinter) {
    this.#fingerprinter = fingerprinter;
  }

  static async open(labPaths: readonly string[], archives: readonly string[], out: OutFolder): Promise<CopySearch> {
    const comparison = new CopySearch(await Fingerprinter.open(labPaths));
    for (const archive of archives) {
      await comparison.#readArchive(archive, out, (name, submission) => {
        const fingerprinted = comparison.#fingerprinter.read(submission);
        const workHash = hashWork({ ...submission, documents: [] });
        if (fingerprinted) comparison.#entrants.push({ name, archive, workHash, ...fingerprinted });
      });
    }
    return comparison;
  }

  add(result: Result, submission: Submission, fingerprinted = this.#fingerprinter.read(submission)): void {
    if (fingerprinted)
      this.#entrants.push({ name: result.handin.name, workHash: result.workHash, result, ...fingerprinted });
  }

  /** The most alike first. The archived work among them is copied to `out`, to be shown beside the other. */
  async pairs(students: readonly Credited[], out: OutFolder): Promise<AlikePair[]> {
    const arePartners = partnerFinder(students);
    const entrants = this.#entrants.toSorted(
      (a, b) => Number(!a.result) - Number(!b.result) || a.name.localeCompare(b.name, "es"),
    );
    const wanted = new Set<Entrant>();
    const pairs = LANGUAGES.flatMap((language) => {
      const some = entrants.filter((entrant) => entrant.language === language);
      if (some.length === 0) return [];
      return findOverlaps(
        some.map((entrant) => entrant.fingerprints),
        this.#fingerprinter.startersIn(language).fingerprints,
      ).flatMap(({ pair, score, passages }) => {
        const [first, second] = pair.map((index) => some[index]) as [Entrant, Entrant];
        if (!first.result || (second.result && arePartners(first.result, second.result))) return [];
        if (second.archive) wanted.add(second);
        const [ours, theirs] = passages();
        const side = ({ name, workHash, result }: Entrant) => ({ name, workHash, isArchived: !result });
        return {
          score: Math.round(score * 100) / 100,
          sides: [
            { ...side(first), passages: ours },
            { ...side(second), passages: theirs },
          ] as const,
        };
      });
    });
    const hashes = new Set([...wanted].map(({ workHash }) => workHash));
    for (const archive of new Set([...wanted].flatMap((entrant) => entrant.archive ?? []))) {
      await this.#readArchive(archive, out, (_name, { files }) => {
        const work = { files, documents: [] };
        if (hashes.has(hashWork(work))) saveWork(out, hashWork(work), work);
      });
    }
    return pairs.sort((first, second) => second.score - first.score);
  }

  #readArchive(path: string, out: OutFolder, use: (name: string, submission: Submission) => void): Promise<void> {
    const year = basename(resolve(path)).replace(/\.zip$/i, "");
    return withClass(path, out.path, async ({ handins }) => {
      for (const handin of handins) {
        const submission = await handin.read().catch(ignoreSubmissionError);
        if (submission) use(`${year}/${handin.name}`, submission);
      }
    });
  }
}

/** Two submissions are partners' if one person is in both, or their owners are in one group of the gradebook. */
function partnerFinder(students: readonly Credited[]): (first: Result, second: Result) => boolean {
  const ties = new Map<Result, Set<Credited | string>>();
  for (const student of students) {
    for (const result of [...student.own, ...student.claimed]) {
      const own = ties.get(result) ?? new Set();
      ties.set(result, own.add(student));
      if (student.enrolled?.group) own.add(student.enrolled.group);
    }
  }
  return (first, second) => [...(ties.get(first) ?? [])].some((tie) => ties.get(second)?.has(tie));
}
