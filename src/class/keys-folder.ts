import { createHash } from "node:crypto";
import { readTextFile } from "../submission/read-json.ts";
import type { Handin } from "./layouts/layout.ts";
import { slugOf } from "./names.ts";
import { KEYS, type OutFolder } from "./out-folder.ts";

/** Where the instructor's keys for a submission are kept, in the output folder. */
export function keysFileOf({ name, id }: Handin): string {
  // Two folders may differ only in case or punctuation.
  const distinct = id ?? createHash("sha256").update(name).digest("hex").slice(0, 4);
  return `${KEYS}/${slugOf(name, distinct)}.yaml`;
}

export function readKeys(out: OutFolder, handin: Handin): string | undefined {
  const name = keysFileOf(handin);
  return out.has(name) ? readTextFile(out.pathOf(name)) : undefined;
}
