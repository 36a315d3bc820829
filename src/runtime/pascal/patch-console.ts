import type { Edits } from "./edits.ts";
import { isLoop, routinesOf, type Span, type Statement, statementsOf } from "./syntax.ts";
import type { PascalUnit } from "./unit.ts";

const BARE_READLN = /^(system\.)?readln(\((input)?\))?$/;
const BARE_READKEY = /^(\w*crt\.)?readkey(\(\))?$/;
const DRAINS_KEYS = /^while\(*(\w*crt\.)?keypressed[()]*do$/;
const ENTER = /^(#13|#\$0?d|13|\w*(enter|intro|retorno)|cr)$/;

/** Tells pauses from answers. To the run-time library `Readln;` and `Readln(x)` look the same; only the source can say. */
export function patchConsole(unit: PascalUnit, edits: Edits): void {
  const { tokens, syntax } = unit;
  const wordsOf = ({ first, last }: Span): string[] => tokens.slice(first, last + 1).map(({ lower }) => lower);
  const declares = (name: string): boolean =>
    syntax.declarations.some(({ names }) => names.some(({ lower }) => lower === name));
  const hasCrtKeys = !declares("readkey");

  function patchLoop(loop: Statement): void {
    const inner = statementsOf(loop.children).filter(isLoop);
    const own = wordsOf(loop).map((word, at) =>
      inner.some(({ first, last }) => first <= loop.first + at && loop.first + at <= last) ? "" : word,
    );
    const head = { first: loop.first, last: (loop.children[0]?.first ?? 0) - 1 };
    if (DRAINS_KEYS.test(wordsOf(head).join("")))
      edits.replace({ first: head.first + 1, last: head.last - 1 }, " False ");
    else if (hasCrtKeys && own.includes("readkey")) patchKeyLoop(loop, own);
  }

  function patchKeyLoop(loop: Statement, own: readonly string[]): void {
    const isEmpty = statementsOf(loop.children).every(({ kind }) => kind === "empty" || kind === "compound");
    if (isEmpty && loop.kind !== "for") {
      // It waits for one particular key and keeps nothing, so any key will do.
      const [first, last] =
        loop.kind === "while"
          ? [loop.first + 1, (loop.children[0]?.first ?? 0) - 2]
          : [(loop.children.at(-1)?.last ?? 0) + 2, loop.last];
      edits.replace({ first, last }, loop.kind === "while" ? " not PgKeyAwaited " : " PgKeyAwaited ");
    } else if (own.some((word) => ENTER.test(word))) {
      for (const [at, word] of own.entries()) {
        const index = loop.first + at;
        if (word === "readkey")
          edits.replace({ first: own[at - 1] === "." ? index - 2 : index, last: index }, "PgTypedKey");
      }
    }
  }

  const statements = statementsOf([...routinesOf(syntax).flatMap(({ body }) => body), ...syntax.body]);
  for (const loop of statements.filter(isLoop)) patchLoop(loop);
  for (const statement of statements.filter(({ kind }) => kind === "simple")) {
    const code = wordsOf(statement).join("");
    if (BARE_READLN.test(code)) edits.replace(statement, "PgPauseLine");
    if (BARE_READKEY.test(code) && hasCrtKeys) edits.replace(statement, "PgPauseKey");
    if (code.startsWith("sleep(") && !declares("sleep")) edits.replaceToken(statement.first, "PgSleep");
  }
}
