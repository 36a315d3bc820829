export interface SubmittedFile {
  /** Relative to the submission's root, with forward slashes, in NFC. */
  readonly path: string;
  /** Exactly as the student saved it. */
  readonly bytes: Uint8Array;
  /** A source too large to be read. It has no bytes. */
  readonly isUnread?: true;
}

/** One student's or group's work, in memory, sorted by path. */
export interface Submission {
  readonly files: readonly SubmittedFile[];
}

/** The file that `pack` adds to a zip. */
export const RECEIPT_FILE = "pilas-grade-receipt.json";

/** What a receipt has room for. */
export const MAX_AUTHORS = 10;
export const MAX_NAME_LENGTH = 200;
