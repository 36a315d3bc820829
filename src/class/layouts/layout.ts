import type { Submission } from "../../submission/submission.ts";
import type { Item } from "./item.ts";

export type Lms = "moodle" | "canvas" | "sakai";

/** One student's or group's place in the download. */
export interface Handin {
  /** The student or group, as the LMS or the folder names them. */
  readonly name: string;
  /** The LMS's own number or login for them. */
  readonly id?: string | undefined;
  readonly late?: boolean | undefined;
  /** Where the LMS expects this feedback in the zip that it takes back. */
  readonly feedbackFolder?: string | undefined;
  read(): Promise<Submission>;
}

/** How an LMS arranges its download. */
export interface Layout {
  readonly name: Lms | "folder";
  /** Whether this item is, or is part of, a submission in this layout. */
  claims(item: Item): boolean;
  /** Gathers the claimed items by student. `root` is the folder that holds them in the download. */
  handins(items: readonly Item[], root: string): Handin[];
}
