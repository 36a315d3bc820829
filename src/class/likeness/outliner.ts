import { SubmissionError } from "../../common/errors.ts";
import type { Lab } from "../../grading/lab.ts";
import { loadLab } from "../../grading/load-lab.ts";
import { startersOf } from "../../grading/style/template.ts";
import { LANGUAGES, type Language } from "../../languages/runtime.ts";
import { selectSources } from "../../languages/sources.ts";
import { decodeText } from "../../submission/decode-text.ts";
import type { Submission } from "../../submission/submission.ts";
import { type Outline, outline, routineNames } from "./outline.ts";

export interface Outlined {
  readonly language: Language;
  readonly outline: Outline;
}

/** Turns a submission to some labs into what is compared. */
export class Outliner {
  readonly starters: ReadonlyMap<Language, { names: Set<string>; outline: Outline }>;
  readonly #supplied: readonly string[];

  static async open(labPaths: readonly string[]): Promise<Outliner> {
    return new Outliner(await Promise.all(labPaths.map(loadLab)));
  }

  private constructor(labs: readonly Lab[]) {
    this.#supplied = labs.flatMap((lab) => lab.supplied);
    this.starters = new Map(
      LANGUAGES.map((language) => {
        const sources = labs.flatMap((lab) => startersOf(lab, language));
        return [language, { names: routineNames(language, sources), outline: outline(language, sources, new Set()) }];
      }),
    );
  }

  /** In the language that it has most of. Nothing for source that is past a limit, or nested too deeply to walk. */
  read({ files }: Submission): Outlined | undefined {
    try {
      const outlines = [...this.starters].map(([language, { names }]) => {
        const sources = selectSources(files, language, this.#supplied).map(({ path, bytes }) => ({
          path,
          text: decodeText(bytes),
        }));
        return { language, outline: outline(language, sources, names) };
      });
      return outlines.reduce((most, other) =>
        other.outline.places.length > most.outline.places.length ? other : most,
      );
    } catch (error) {
      if (error instanceof RangeError || error instanceof SubmissionError) return undefined;
      throw error;
    }
  }
}
