import { Random } from "../../common/random.ts";
import { type Text, text } from "../../common/text.ts";
import { definitionOf } from "../../languages/list.ts";
import { plainName } from "../../runtime/names.ts";
import { isPrinter, outputsOf, type Routine, type ValueType } from "../../runtime/routines.ts";
import type { Unit } from "../../runtime/runtime.ts";
import { isLinked } from "../../runtime/structures.ts";
import { reachedFrom } from "../../runtime/units.ts";
import { isGuessed, readGroup } from "../cases/domains.ts";
import { triesErrors } from "../cases/errors.ts";
import { asGraded, SIMPLE } from "../cases/graded.ts";
import { guesserFor } from "../cases/guess.ts";
import { noteLines } from "../cases/mutants.ts";
import { Oracle } from "../cases/oracle.ts";
import { withPrintingApart } from "../cases/printing.ts";
import {
  fileOf,
  pickRoutine,
  referenceRoutines,
  referenceUnit,
  unknownArguments,
  whyUnsupported,
} from "../cases/reference.ts";
import type { Sequence } from "../cases/results.ts";
import type { Answers } from "../doubts.ts";
import type { Place, Plan, Planned, PlannedCheck, Solution, Sources } from "../part.ts";
import { recordSequences } from "./record.ts";
import { SHARED_CHECKS } from "./shared-checks.ts";

// Few values, so that what is looked for has often been added.
const USUAL_MAX = 12;
const CREATES = /^(crea|new|nuev|ini|make|vaci|empty|abr[ei]|open|constru)/i;

const noCreator = (path: string): Text =>
  text(
    `no se ve qué rutina o clase de ${path} crea el tipo: nómbrala en «create»`,
    `no routine or class of ${path} seems to create the type: name it in "create"`,
  );

export interface TypeSpec {
  readonly files: readonly string[];
  readonly create?: string | readonly string[];
  /** The operations to grade. */
  readonly functions?: readonly string[];
  /** Members that are tried only for a student who has them. */
  readonly helpers?: readonly string[];
  readonly error?: string;
  readonly arguments?: Readonly<Record<string, unknown>>;
  readonly answers?: Answers;
  readonly capacity?: number;
  readonly storage?: "array" | "nodes";
  readonly tolerance?: number;
}

export interface TypeCheck extends PlannedCheck {
  /** The operation that it is about. The others are those of `SHARED_CHECKS`. */
  readonly routine?: string;
  /** Every later check relies on what it tests, so its failure explains theirs. */
  readonly isBasic?: boolean;
}

export interface TypePlan extends Plan {
  readonly kind: "type";
  /** The first one creates a value. */
  readonly routines: readonly Routine[];
  readonly helpers?: readonly Routine[] | undefined;
  readonly checks: readonly TypeCheck[];
  readonly storage?: TypeSpec["storage"];
  readonly answers?: Answers | undefined;
  readonly tolerance?: number | undefined;
}

/** Plans the part for every language at once, since each must have the same checks. */
export async function planType(
  part: TypeSpec,
  place: Place,
  references: readonly Solution[],
): Promise<Planned<TypePlan, Sequence>[]> {
  const readings = [];
  for (const sources of references) {
    const unit = referenceUnit(sources, part.files, place);
    const declared = await referenceRoutines(sources, unit, place);
    const creatorNames = [part.create ?? []].flat();
    const named = declared.find(({ name }) =>
      creatorNames.some((wanted) => wanted.toLowerCase() === name.toLowerCase()),
    );
    // One language's reference may be a class where another's has a routine.
    const mayGuess =
      creatorNames.length === 0 ||
      (references.length > 1 && (await isKnownElsewhere(creatorNames, part, place, references)));
    const creator =
      named ??
      (mayGuess ? guessCreator(declared) : undefined) ??
      pickRoutine(declared, creatorNames[0] ?? place.refuse(noCreator(unit.path)), unit, place.at("create"));
    const [made, ...offered] = operationsOf(creator, declared);
    const listed = part.functions?.filter((name) => name !== creator.name);
    const extra = (part.helpers ?? []).map((name) => pickRoutine(offered, name, unit, place.at("helpers")));
    const chosen =
      listed?.map((name) => pickRoutine(offered, name, unit, place.at("functions"))) ??
      usualOperations(offered).filter((one) => !extra.includes(one));
    const routines = (made ? [made, ...new Set(chosen)] : []).map((one) => asOperation(one, sources, unit, part));
    if (routines.length < 2) {
      place
        .at("create")
        .refuse(
          text(
            `${creator.name} no crea un tipo con nombre que tomen otras rutinas exportadas de ${unit.path}`,
            `${creator.name} does not create a named type that other exported routines of ${unit.path} take`,
          ),
        );
    }
    const helpers = extra.filter((one) => !chosen.includes(one)).map((one) => asOperation(one, sources, unit, part));
    for (const obstacle of [...routines, ...helpers].map(whyUnsupported)) if (obstacle) place.refuse(obstacle);
    readings.push({ sources, unit, routines, helpers });
  }
  const disposes = readings.some(({ unit }) => unit.words.has("dispose"));
  const rows = alignOperations(readings.map(({ routines }) => routines.slice(1)));
  return readings.map(({ sources, unit, routines, helpers }, language) => {
    const all = [...routines, ...helpers];
    const [creator] = routines as [Routine];
    const check = (name: string, { name: routine }: Routine): TypeCheck => {
      return { name, routine, title: text(`${routine} funciona`, `${routine} works`), weight: 1 };
    };
    const applies: Record<string, unknown> = {
      memoria: disposes,
      representacion: part.storage,
      errores: triesErrors(part),
    };
    const shared = SHARED_CHECKS.filter(({ name }) => !(name in applies) || applies[name]);
    const taken = ["crear", ...shared.map(({ name }) => name)];
    const own = rows.map((row) => {
      const { name } = row[0] as Routine;
      return check(taken.includes(name) ? `${name}-op` : name, row[language] as Routine);
    });
    const checks = [check("crear", creator), ...own, ...shared];
    const specs = part.arguments ?? {};
    const guesser = guesserFor(
      sources,
      unit,
      all.flatMap(({ parameters }) => parameters),
      { usualMax: USUAL_MAX, isCrowded: true },
    );
    const domains = all.map(({ parameters }) => readGroup(parameters, specs, place.at("arguments"), guesser));
    return {
      plan: {
        kind: "type",
        file: fileOf(unit),
        routines,
        helpers: helpers.length > 0 ? helpers : undefined,
        checks,
        storage: part.storage,
        answers: part.answers,
        tolerance: part.tolerance,
      },
      unit,
      routines,
      unknownArguments: unknownArguments(specs, all, place.at("arguments")),
      async record(seed, remarks) {
        const oracle = await Oracle.open(sources, unit, all, place, domains.some(isGuessed));
        const operations = all.map((routine, at) => ({
          routine,
          domains: domains[at] as (typeof domains)[number],
        }));
        const recorded = await recordSequences({
          operations: operations.slice(0, routines.length),
          helpers: operations.slice(routines.length),
          checks,
          oracle,
          place,
          capacity: part.capacity,
          remarks,
          answers: part.answers ?? {},
          error: part.error,
          mayDraw: reachedFrom(unit).some(({ text }) => /random/i.test(text)),
          spell: (step) =>
            sources.tools
              .spell([step], all, unit)
              .findLast((line) => line.includes(step.routine))
              ?.trim() ?? "",
          random: new Random(seed, "type"),
        });
        await noteLines(sources, remarks, () => oracle.ask(Object.values(recorded).flat()));
        const apart = (sequences: readonly Sequence[]): Sequence[] =>
          withPrintingApart(sequences, all, sources, unit, ({ isLook }) => isLook === true);
        return Object.fromEntries(Object.entries(recorded).map(([name, sequences]) => [name, apart(sequences)]));
      },
    };
  });
}

/** A type's memory has a check of its own, and an operation that gives something back is not judged by what it prints. */
export function asOperation(
  declared: Routine,
  sources: Sources,
  unit: Unit,
  part: Pick<TypeSpec, "arguments"> = {},
): Routine {
  const routine = asGraded(declared, sources, unit, { ...part, isOperation: true });
  // Without Var parameters, an operation is not asked to leave the arrays that it is given in any state.
  const { hasVarParameters } = definitionOf(sources.workspace.language);
  const parameters = routine.parameters.map((one) => ({
    ...one,
    isShared: one.isShared && !one.isIndirect && (hasVarParameters || one.type.kind === "abstract"),
  }));
  const givesNothing = outputsOf({ ...routine, parameters, effects: [] }).length === 0;
  return { ...routine, parameters, effects: givesNothing && isPrinter(routine) ? ["printed"] : undefined };
}

/** A public field is usually the representation. It is an observer where the type has no other. */
export function usualOperations(offered: readonly Routine[]): Routine[] {
  const observes = ({ result, isField }: Routine): boolean =>
    !isField && result !== undefined && result.kind !== "abstract";
  const hasObserver = offered.some(observes) || offered.every(({ isField, result }) => isField || result);
  const hasMethods = offered.some(({ isField }) => !isField);
  const fields = offered.some(isSimpleField) ? offered.filter(isSimpleField) : offered;
  return offered.filter((one) => !one.isField || !hasMethods || (!hasObserver && fields.includes(one)));
}

export const isSimpleField = ({ isField, result }: Routine): boolean =>
  isField === true && SIMPLE.test(result?.kind ?? "");

async function isKnownElsewhere(
  creatorNames: readonly string[],
  { files }: TypeSpec,
  place: Place,
  references: readonly Sources[],
): Promise<boolean> {
  const declared = await Promise.all(
    references.map((sources) => referenceRoutines(sources, referenceUnit(sources, files, place), place)),
  );
  return declared.flat().some(({ name }) => creatorNames.some((wanted) => wanted.toLowerCase() === name.toLowerCase()));
}

/** The exported class, or the routine whose name and header say that it makes a value of the file's own type. */
export function guessCreator(declared: readonly Routine[]): Routine | undefined {
  const candidates = declared.filter((routine) => routine.isExported && operationsOf(routine, declared).length > 1);
  const makes = ({ name, parameters, result }: Routine): boolean =>
    CREATES.test(name) &&
    (result ? result.kind !== "boolean" && !parameters.some(({ type }) => nameOf(type) === nameOf(result)) : true);
  const methodsOf = ({ name }: Routine): number =>
    declared.filter(({ owner, isField }) => owner === name && !isField).length;
  // What only makes a node is no type: the routines that take its nodes are functions on lists or trees.
  const makesNode = (one: Routine): boolean =>
    isLinked(one.result) && methodsOf(one) === 0 && (one.form === "constructor" || one.parameters.length > 0);
  const classes = candidates.filter((one) => one.form === "constructor" && !makesNode(one));
  const [richest] = classes.sort((a, b) => methodsOf(b) - methodsOf(a));
  const maker = candidates.find((one) => one.form !== "constructor" && makes(one) && !makesNode(one));
  // A class with no methods is only a record, which is the student's to choose where a routine makes it.
  return richest && (methodsOf(richest) > 0 || !maker) ? richest : maker;
}

const nameOf = ({ written }: ValueType): string => written.replace(/<.*|\s*\|\s*(null|undefined)$/, "").toLowerCase();

/** The creator, and the exported routines that take or return its type, with that type marked as abstract. */
export function operationsOf(creator: Routine, declared: readonly Routine[]): Routine[] {
  const made = creator.result ?? creator.parameters.find(({ isShared }) => isShared)?.type;
  const isBuiltIn =
    made &&
    !["array", "record", "unsupported"].includes(made.kind) &&
    /^(number|string|boolean|integer|real|char)$/.test(nameOf(made));
  if (!made?.written || isBuiltIn) return [];
  const marked = (type: ValueType): ValueType =>
    nameOf(type) === nameOf(made) ? { kind: "abstract", written: type.written } : type;
  const others = declared.filter(
    (routine) => routine !== creator && routine.isExported && routine.form !== "constructor",
  );
  return [creator, ...others]
    .map((routine) => ({
      ...routine,
      parameters: routine.parameters.map((parameter) => ({ ...parameter, type: marked(parameter.type) })),
      result: routine.result && marked(routine.result),
    }))
    .filter(({ parameters, result }) =>
      [result, ...parameters.map(({ type }) => type)].some((type) => type?.kind === "abstract"),
    );
}

/** The same operation in each language: by name, and then in order. One that a language lacks has no check of its own. */
function alignOperations([first = [], ...others]: readonly Routine[][]): Routine[][] {
  const partners = others.map((routines) => {
    const free = new Set(routines);
    const take = (routine: Routine | undefined): Routine | undefined =>
      routine && free.delete(routine) ? routine : undefined;
    const byName = (holds: (own: string, other: string) => boolean) => (routine: Routine) =>
      take([...free].find((other) => holds(plainName(routine.name), plainName(other.name))));
    const passes = [
      byName((a, b) => a === b),
      byName((a, b) => a.startsWith(b) || b.startsWith(a)),
      () => take([...free][0]),
    ];
    return passes.reduce<(Routine | undefined)[]>(
      (found, find) => first.map((routine, at) => found[at] ?? find(routine)),
      [],
    );
  });
  return first.flatMap((routine, at) => {
    const row = [routine, ...partners.map((found) => found[at])];
    return row.includes(undefined) ? [] : [row as Routine[]];
  });
}
