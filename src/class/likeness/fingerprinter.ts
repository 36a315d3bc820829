import { startersOf } from "../../analysis/style/template.ts";
import { SubmissionError } from "../../common/errors.ts";
import { once } from "../../common/once.ts";
import type { Lab } from "../../contract/lab.ts";
import { loadLab } from "../../grading/load-lab.ts";
import { decodeFile, definitionOf } from "../../languages/list.ts";
import type { Outliner } from "../../runtime/language.ts";
import { LANGUAGES, type Language } from "../../runtime/runtime.ts";
import { selectSources } from "../../runtime/sources.ts";
import type { Submission } from "../../submission/submission.ts";
import { type Fingerprints, fingerprintsOf, routineNames } from "./fingerprints.ts";

export interface Fingerprinted {
  readonly language: Language;
  readonly fingerprints: Fingerprints;
}

/** What the labs' starter files have in one language. */
interface Starters {
  readonly outliner: Outliner;
  /** Of their routines. */
  readonly names: ReadonlySet<string>;
  readonly fingerprints: Fingerprints;
}

/** Turns a submission to some labs into what is compared. */
export class Fingerprinter {
  /** Read when a language is first met, since a class is nearly always in one. */
  readonly startersIn = once((language: Language): Starters => {
    const outliner = this.#outliners.get(language) as Outliner;
    const sources = this.#labs.flatMap((lab) => startersOf(lab, language));
    return {
      outliner,
      names: routineNames(outliner, sources),
      fingerprints: fingerprintsOf(outliner, sources, new Set()),
    };
  });
  readonly #labs: readonly Lab[];
  readonly #outliners: ReadonlyMap<Language, Outliner>;

  static async open(labPaths: readonly string[]): Promise<Fingerprinter> {
    const outliners = new Map<Language, Outliner>();
    for (const language of LANGUAGES) outliners.set(language, await definitionOf(language).outliner());
    return new Fingerprinter(await Promise.all(labPaths.map(loadLab)), outliners);
  }

  private constructor(labs: readonly Lab[], outliners: ReadonlyMap<Language, Outliner>) {
    this.#labs = labs;
    this.#outliners = outliners;
  }

  /** In the language that it has most of. Nothing for source that is past a limit, or nested too deeply to walk. */
  read({ files }: Submission): Fingerprinted | undefined {
    const supplied = this.#labs.flatMap((lab) => lab.supplied);
    try {
      const programs = LANGUAGES.flatMap((language) => {
        const sources = selectSources(files, language, supplied).map((file) => ({
          path: file.path,
          text: decodeFile(file),
        }));
        if (sources.length === 0) return [];
        const { outliner, names } = this.startersIn(language);
        return { language, fingerprints: fingerprintsOf(outliner, sources, names) };
      });
      return programs.sort((a, b) => b.fingerprints.places.length - a.fingerprints.places.length)[0];
    } catch (error) {
      if (error instanceof RangeError || error instanceof SubmissionError) return undefined;
      throw error;
    }
  }
}
