import { type Markup, markup } from "../../reports/markup.ts";
import { decodeText } from "../../submission/decode-text.ts";
import { isSource } from "../../submission/entry.ts";
import type { SubmittedFile } from "../../submission/submission.ts";

/** A longer file is offered as a download. */
const MOST_SHOWN_BYTES = 256 * 1024;
const NOT_TEXT = /\.(pdf|rtf|ps|docx?|odt|png|jpe?g|gif)$/i;

export function isShown({ path, bytes }: SubmittedFile): boolean {
  if (bytes.length > MOST_SHOWN_BYTES || NOT_TEXT.test(path)) return false;
  return isSource(path) || !decodeText(bytes).includes("\0");
}

/** A file with numbered lines. `decorate` may mark a line, and put something under it. */
export function listing(
  { path, bytes }: SubmittedFile,
  decorate: (line: number) => { readonly isMarked: boolean; readonly notes?: readonly string[] },
): Markup {
  const lines = decodeText(bytes)
    .replace(/\n$/, "")
    .split("\n")
    .map((code, index) => {
      const { isMarked, notes = [] } = decorate(index + 1);
      return markup`<span data-line="${index + 1}"${isMarked && markup` class="marked"`}>${code}</span>${notes.map((note) => markup`<ins>${note}</ins>`)}`;
    });
  return markup`<h3>${path}</h3><pre class="source" data-file="${path}">${lines}</pre>`;
}
