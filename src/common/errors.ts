import type { Text } from "./text.ts";

/** Something that the user can mend: a path, an option, a rubric, a missing compiler. Shown as one sentence. */
export class UserError extends Error {
  readonly text: Text;

  constructor(text: Text) {
    super(text.en);
    this.text = text;
  }
}

/** A submission that cannot be graded through the student's doing: empty, unreadable or past a limit. */
export class SubmissionError extends UserError {}
