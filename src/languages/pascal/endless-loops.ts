import { type Change, type Code, EXIT, FLOW, flowOf, isStuck, OUTSIDE } from "../endless-loops.ts";
import { IMPURE_WORDS, PURE_CALLS } from "./delay-loops.ts";
import { allStatements, conditionOf, isLoop, routinesOf, type Span, type Statement } from "./syntax.ts";
import type { PascalUnit } from "./unit.ts";

const STARTS_STATEMENT = /^(;|begin|repeat|then|else|do)$/;
const KEYWORD = /^(if|while|until|case|to|downto)$/;
const ONLY_SHOWS = /^(write(ln)?|gotoxy|text(color|background)|delay)$/;

/** Whether every loop that starts on this line is stuck. `units` are all those of the program. */
export function isEndlessAt(home: PascalUnit, line: number, units: readonly PascalUnit[]): boolean {
  const routines = units.flatMap((unit) => routinesOf(unit.syntax).map((routine) => ({ unit, routine })));
  const named = (name: string) => routines.filter(({ routine }) => routine.name.lower === name);
  const changesArguments = (name: string): boolean =>
    named(name).some(({ unit, routine }) => /\b(var|out)\b|^\w+ \w+$/i.test(unit.textOf(routine.header)));

  function codeOf({ tokens }: PascalUnit, body: readonly Statement[], loop?: Statement): Code {
    const changes: Change[] = [];
    const wordsOf = ({ first, last }: Span): string[] => tokens.slice(first, last + 1).map(({ lower }) => lower);
    const readsOf = (span: Span): string[] =>
      wordsOf(span).map((word, at, words) => {
        const isValue = !STARTS_STATEMENT.test(tokens[span.first + at - 1]?.lower ?? "");
        const isForeignCall = /^\w/.test(word) && words[at + 1] === "(" && !named(word)[0] && !PURE_CALLS.test(word);
        const varies = word === "random" || (word !== "@" && IMPURE_WORDS.test(word));
        return varies || (isForeignCall && isValue && !KEYWORD.test(word)) ? OUTSIDE : word;
      });

    function visit(statement: Statement, guards: readonly string[]): void {
      const { kind, first, last, children } = statement;
      const head = kind === "repeat" ? conditionOf(statement) : { first, last: (children[0]?.first ?? last + 1) - 1 };
      const words = wordsOf(head);
      const assigns = kind === "simple" ? words.findIndex((word) => /^[-+*/:]=$/.test(word)) : -1;
      const operands = readsOf({ ...head, first: head.first + (words[assigns] === ":=" ? assigns + 1 : 0) });
      const reads = [...guards, ...operands];
      const change = (targets: readonly string[], from: readonly string[]): number =>
        changes.push(...targets.filter((word) => /^[a-z_<^]/.test(word)).map((target) => ({ target, reads: from })));
      const [verb = "", , text = "", , ...results] = words;
      if (statement === loop) change([EXIT], kind === "for" ? [OUTSIDE] : reads);
      else if (kind === "goto" || /^(break|continue|exit)$/.test(verb)) change([loop ? EXIT : FLOW], reads);
      else if (/^(halt|runerror|raise)$/.test(verb)) change([EXIT], reads);
      else if (kind === "for") change(words.slice(1, 2), [OUTSIDE]);
      else if (assigns > 0) {
        const [target = "", index = ""] = words.slice(0, assigns).join(" ").split("[");
        change(target.split(" "), [...reads, ...index.split(" ")]);
      } else if (verb === "val") change(results, [...guards, text]);
      else if (kind === "simple" && !named(verb)[0] && !ONLY_SHOWS.test(verb)) change(words.slice(1), [OUTSIDE]);
      const called = words.slice(assigns + 1).filter((word) => named(word)[0]);
      for (const name of called) changes.push({ target: flowOf(name), reads: reads.filter((read) => read !== name) });
      if (called.some(changesArguments)) change(words.slice(assigns + 1), [OUTSIDE]);
      for (const child of children) visit(child, statement === loop ? [] : reads);
    }
    for (const statement of body) visit(statement, []);
    return { changes, reads: body.flatMap(readsOf) };
  }

  const routinesNamed = (name: string): Code[] => named(name).map(({ unit, routine }) => codeOf(unit, routine.body));
  const loops = allStatements(home.syntax).filter((one) => isLoop(one) && home.tokens[one.first]?.line === line);
  return loops.length > 0 && loops.every((loop) => isStuck(codeOf(home, [loop], loop), routinesNamed));
}
