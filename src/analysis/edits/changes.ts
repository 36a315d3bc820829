// The changes that put a statement in another's place, or beside it, in any language.
import type { Change } from "../../runtime/edits/edit.ts";
import { type Body, type Dialect, lifted, placed, type Statement } from "../../runtime/edits/outline.ts";

/** A body's statements, without the empty ones that a stray separator makes. */
export function real({ statements }: Body): Statement[] {
  return statements.filter(({ kind }) => kind !== "empty");
}

export function replace({ start, end, slot, margin }: Statement, text: string): Change {
  return { start, end, slot, text: placed(text, { margin }) };
}

/** Makes a function that puts `text` before a body's statement, or with none at the body's end. */
export function inserter(source: string, dialect: Dialect) {
  return (body: Body, before: Statement | undefined, text: string, origin?: number): Change => {
    const [only] = body.statements;
    const added = dialect.terminated(text);
    if (body.end === undefined && only) {
      const own = only.kind === "empty" ? "" : dialect.terminated(lifted(source, only));
      return replace(only, dialect.block(before ? `${added} ${own}` : `${own} ${added}`));
    }
    const last = real(body).at(-1);
    const start = before?.start ?? last?.end ?? body.end ?? 0;
    const joint = before || !last || lifted(source, last).endsWith(";") ? "" : ";";
    const slot = { start, end: start, form: "gap" } as const;
    const { margin } = before ?? last ?? {};
    if (margin !== undefined)
      return { start, end: start, slot, origin, text: placed(before ? `${added}\n` : `\n${added}`, { margin }) };
    return { start, end: start, slot, origin, text: before ? `${added} ` : `${joint} ${added}` };
  };
}
