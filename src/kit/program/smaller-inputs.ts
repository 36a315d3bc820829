// A student's copy cannot ask the reference, so the smaller inputs that a failure may shrink to are recorded with it.
import type { Transcript } from "./transcript.ts";

/** Some of an input's lines, and the read that took each of them. */
export interface Excerpt {
  readonly input: readonly string[];
  readonly sites: readonly (string | undefined)[];
}

/**
 * Inputs with fewer rounds of the program's main loop, the shortest first: any two, or some in a row.
 * The last round may be the one that ends the loop, and an earlier line may be the number of rounds.
 */
export function smallerInputs({ input, stretches }: Transcript): Excerpt[] {
  const sites = stretches.slice(0, input.length).flatMap(({ site }) => site ?? []);
  const loop = [...new Set(sites)].find((site) => sites.indexOf(site) < sites.lastIndexOf(site));
  const starts = sites.flatMap((site, at) => (site === loop ? at : []));
  const lines = (from = 0, to = sites.length): number[] => Array.from({ length: to - from }, (_, at) => from + at);
  const rounds = starts.map((start, at) => lines(start, starts[at + 1]));
  const head = lines(0, starts[0]);
  const counter = head.findLast((at) => Number(input[at]) === rounds.length);
  const first = rounds.slice(0, Math.min(rounds.length - 1, 12));
  const choices = [
    [],
    ...first.flatMap((round, at) => first.slice(0, at).map((earlier) => [earlier, round])),
    ...first.flatMap((_, last) => first.slice(0, last + 1).map((_, start) => first.slice(start, last + 1))),
  ];
  const excerpts = choices.map((chosen): Excerpt => {
    const kept = [head, ...chosen, rounds.at(-1) ?? []].flat();
    return {
      input: kept.map((at) => (at === counter ? String(chosen.length + 1) : (input[at] as string))),
      sites: kept.map((at) => sites[at]),
    };
  });
  const distinct = new Map(excerpts.map((one) => [one.input.join("\n"), one]));
  return [...distinct.values()]
    .filter((one) => one.input.length < sites.length)
    .sort((a, b) => a.input.length - b.input.length);
}
