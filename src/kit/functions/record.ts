import { isDeepStrictEqual } from "node:util";
import type { Random } from "../../common/random.ts";
import { type Text, text } from "../../common/text.ts";
import { outputsOf, type Routine, type Step, type Value } from "../../languages/routines.ts";
import { withoutUnusedCells } from "../cases/counters.ts";
import type { Group } from "../cases/domains.ts";
import { Draw, sizeOf } from "../cases/draw.ts";
import type { Oracle } from "../cases/oracle.ts";
import { matches, type Sequence } from "../cases/results.ts";
import type { Place } from "../part.ts";

const CASES = 150;
const SMALLEST_CASES = 40;
const AT_THE_ENDS = 24;
const DRAWS = 600;
const FEWEST_CASES = 3;
const FEW_CASES = 20;
// Large arguments get fewer cases, so that no routine's cases hold more than about this many values.
const MAX_TOTAL_SIZE = 200_000;

/** One routine of the reference, and what it is tried with. */
export interface Trial {
  readonly routine: Routine;
  readonly place: Place;
  readonly domains: Group;
  readonly examples: readonly Value[][];
}

/** The examples and the generated calls that the reference covers, the smallest first. */
export async function recordCases(
  { routine, domains, examples, place }: Trial,
  oracle: Oracle,
  random: Random,
  weaknesses?: Text[],
): Promise<Sequence[]> {
  const drawn = new Map(examples.map((args) => [JSON.stringify(args), args]));
  // A failure cannot be shrunk without the reference, so the smallest cases are all there from the start.
  const tiny = Array.from({ length: DRAWS }, () => new Draw(random, 0).group(domains));
  for (const args of tiny.sort((a, b) => sizeOf(a) - sizeOf(b))) {
    if (drawn.size < examples.length + SMALLEST_CASES) drawn.set(JSON.stringify(args), args);
  }
  for (let count = 0; count < DRAWS; count++) {
    const args = new Draw(random, count < AT_THE_ENDS ? "ends" : Math.min(1, 0.1 + (count % 40) / 25)).group(domains);
    drawn.set(JSON.stringify(args), args);
  }
  const call = (args: readonly Value[]): Step[] => [{ routine: routine.name, args }];
  const largest = Math.max(...[...drawn.values()].map(sizeOf));
  const wanted = Math.max(examples.length + SMALLEST_CASES + 10, Math.min(CASES, MAX_TOTAL_SIZE / largest));
  const kept: Sequence[] = [];
  for (const left = [...drawn.values()]; left.length > 0 && kept.length < wanted; ) {
    const batch = left.splice(0, Math.ceil(wanted - kept.length) + 10);
    const settled = (await oracle.settle(batch.map(call))).filter((steps) => steps.length > 0);
    // A result that depends on cells past an array's counter, as the largest of no values does, is an accident.
    const bare = settled.map(([step]) => withoutUnusedCells(routine.parameters, step?.args ?? []));
    const isPadded = bare.some((args, at) => !isDeepStrictEqual(args, settled[at]?.[0]?.args));
    const again = isPadded ? await oracle.settle(bare.map(call)) : settled;
    const isAccident = (at: number): boolean => !agree(settled[at]?.[0]?.gives, again[at]?.[0]?.gives, routine);
    const needsCells = bare.some((args, at) => hasEmptyArray(args) && isAccident(at));
    kept.push(...settled.filter((_, at) => !isAccident(at) && !(needsCells && hasEmptyArray(bare[at] ?? []))));
  }
  if (kept.length < Math.min(FEWEST_CASES, drawn.size / 2)) {
    place.refuse(
      text(
        `la referencia rechaza casi todos los casos de ${routine.name} (quedan ${kept.length} de ${drawn.size}): ajusta «arguments» o da «examples»`,
        `the reference refuses nearly every case of ${routine.name} (${kept.length} of ${drawn.size} are left): narrow "arguments" or give "examples"`,
      ),
    );
  }
  const weakness = weaknesses && weaknessOf(kept.flat(), drawn.size, routine);
  if (weakness) weaknesses.push(place.remark(weakness));
  return kept.sort((a, b) => sizeOf(a[0]?.args ?? []) - sizeOf(b[0]?.args ?? []));
}

function weaknessOf(cases: Sequence, drawn: number, { name }: Routine): Text | undefined {
  const advice = text("ajusta «arguments» o da «examples»", 'adjust "arguments" or give "examples"');
  if (cases.length < FEW_CASES && 2 * cases.length < drawn) {
    return text(
      `la referencia solo acepta ${cases.length} de los ${drawn} casos de ${name}: ${advice.es}`,
      `the reference accepts only ${cases.length} of the ${drawn} cases of ${name}: ${advice.en}`,
    );
  }
  const results = cases.map(({ gives }) => JSON.stringify(gives));
  const most = Math.max(...results.map((result) => results.filter((other) => other === result).length));
  if (drawn === 1 || cases.length - most >= Math.min(FEWEST_CASES, cases.length / 10)) return undefined;
  return text(
    `${name} da lo mismo en ${most} de sus ${cases.length} casos: ${advice.es}`,
    `${name} gives the same in ${most} of its ${cases.length} cases: ${advice.en}`,
  );
}

const hasEmptyArray = (args: readonly Value[]): boolean =>
  args.some((value) => Array.isArray(value) && value.length === 0);

function agree(first: readonly Value[] = [], second: readonly Value[] | undefined, routine: Routine): boolean {
  return outputsOf(routine).every(({ type }, at) => second && matches(first[at] ?? null, second[at] ?? null, type, 0));
}

/** In TypeScript any array could be changed, so only those that the reference does change are results. */
export function withoutUnchanged(cases: readonly Sequence[], { routine, place }: Trial): Sequence[] {
  const steps = cases.flat();
  const counts = outputsOf(routine).map(
    ({ parameter }, at) =>
      parameter === undefined || steps.some(({ args, gives }) => !isDeepStrictEqual(args[parameter], gives[at])),
  );
  if (!counts.includes(true)) place.refuse(nothingToCompare(routine));
  return steps.map((step) => [{ ...step, ignores: counts.flatMap((isCounted, at) => (isCounted ? [] : at)) }]);
}

export function nothingToCompare(routine: Routine): Text {
  return text(
    `${routine.name} no devuelve nada ni cambia un parámetro: no hay nada que comparar`,
    `${routine.name} returns nothing and changes no parameter: there is nothing to compare`,
  );
}

/** In `trasponer(a; Var b)`, what the reference does not write in `b` is no result: a student may well clear it. */
export async function withoutLeftovers(
  cases: readonly Sequence[],
  { routine }: Trial,
  oracle: Oracle,
): Promise<readonly Sequence[]> {
  const firstArray = routine.parameters.findIndex(({ type }) => type.kind === "array");
  const isTarget = (at: number | undefined): at is number =>
    at !== undefined && at > firstArray && routine.parameters[at]?.type.kind === "array";
  const outputs = outputsOf(routine);
  if (!outputs.some(({ parameter }) => isTarget(parameter))) return cases;
  const steps = cases.flat();
  const isWritten = (at: number): boolean => isTarget(at) && outputs.some(({ parameter }) => parameter === at);
  const blanked = await oracle.ask(
    steps.map((step) => [{ ...step, args: step.args.map((value, at) => (isWritten(at) ? [] : value)) }]),
  );
  const free = (left: Value, given: Value | undefined, onBlank: Value | undefined): Value => {
    if (!Array.isArray(left)) return isDeepStrictEqual(left, given) && !onBlank && left !== 0 ? null : left;
    return left.map((cell, at) =>
      free(cell, (given as Value[] | undefined)?.[at], (onBlank as Value[] | undefined)?.[at]),
    );
  };
  return steps.map((step, number) => {
    const gives = step.gives.map((left, at) => {
      const { parameter } = outputs[at] ?? {};
      return isTarget(parameter) ? free(left, step.args[parameter], blanked[number]?.[0]?.outputs[at]) : left;
    });
    return [{ ...step, gives }];
  });
}
