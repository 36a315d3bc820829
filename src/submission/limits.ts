import { SubmissionError } from "../common/errors.ts";
import { type Text, text } from "../common/text.ts";

export const MEGABYTE = 2 ** 20;

/** The limits of one submission. Tool folders such as node_modules count only towards `zipEntries`. */
export const LIMITS = {
  files: 5_000,
  zipEntries: 200_000,
  /** No disk makes a longer path, so a zip's entry that has one is left out. */
  pathLength: 1024,
  sourceBytes: 2 * MEGABYTE,
  allSourceBytes: 16 * MEGABYTE,
  /** A report, picture or binary past these two is passed over, at no cost to the student. */
  otherBytes: MEGABYTE / 4,
  allOtherBytes: 2 * MEGABYTE,
  /** Zips inside a folder or another zip are opened in memory. */
  innerZipBytes: 200 * MEGABYTE,
  innerZips: 50,
  nesting: 4,
} as const;

export function pastLimit({ es, en }: Text): SubmissionError {
  return new SubmissionError(
    text(
      `La entrega supera un límite: ${es}. Hay que entregar solo los ficheros de la práctica.`,
      `The submission is past a limit: ${en}. Only the lab's own files should be handed in.`,
    ),
  );
}

export function tooManyFiles(limit: number): SubmissionError {
  return pastLimit(text(`tiene más de ${limit} ficheros`, `it has more than ${limit} files`));
}

export function tooLarge(what: Text, limit: number): SubmissionError {
  const megabytes = limit / MEGABYTE;
  return pastLimit(text(`más de ${megabytes} MB en ${what.es}`, `more than ${megabytes} MB in ${what.en}`));
}
