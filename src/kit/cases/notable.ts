// The values that a reference tells apart are the ones worth trying: 100 and 400 for a leap year, brackets for a parser.
import type { Body } from "../../languages/routines.ts";
import type { Usual } from "./domains.ts";

const LARGEST = 10_000;
const TESTS_FOR_NEGATIVES = /\babs\s*\(|(<|>=)\s*0\b/i;
const COMPARED_NUMBER = /(\bmod\b|%|[<>]=?|[=!]==?|<>|\.\.|\bcase\b|\b(?:if|and|or)[ (]+[\w.]+ ?=) ?(\d+)\b(?!\.\d)/gi;
const QUOTED = /(\breturn|:=|[?:+]|\b(?:error|write|writeln|log)\()?\s*(?:(['"])(.*?)\2|\/(\[[^/\]]+\])\/)/gi;
const HEEDS_CASE = /\b(upcase|uppercase|lowercase|to(locale)?(upper|lower)case)\b/i;

/** What to try where the lab file says nothing. `bodies` are a routine and its helpers. */
export function usualFor(bodies: readonly Body[], isRecursive: boolean): Usual {
  const source = bodies.map((body) => body.source).join("\n");
  // A large number could keep a loop or a recursion going for too long.
  const isQuick = !isRecursive && bodies.every(({ firstLoop }) => firstLoop === undefined);
  const numbers = [...(isQuick ? source.matchAll(COMPARED_NUMBER) : [])].flatMap(([, operator = "", digits]) => {
    const number = Number(digits);
    if (number < 10 || number > LARGEST) return [];
    return /mod|%/i.test(operator) ? [number, 2 * number, 3 * number + 1] : [number - 1, number, number + 1];
  });
  const quoted = [...source.matchAll(QUOTED)].map(([, isResult, , words, set]) =>
    isResult ? "" : (words ?? set?.slice(1, -1).replace(/[-^]/g, "")),
  );
  const named = quoted.join("").replace(/\\.|[^ -~]/g, "");
  return {
    min: TESTS_FOR_NEGATIVES.test(bodies[0]?.source ?? "") ? -9 : 0,
    max: 25,
    numbers: [...new Set(numbers)],
    characters: HEEDS_CASE.test(source) ? `${named}${named.toUpperCase()}${named.toLowerCase()}AE` : named,
  };
}
