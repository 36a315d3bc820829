import { Random } from "../../common/random.ts";
import { type Text, text } from "../../common/text.ts";
import { outputsOf, type Routine } from "../../languages/routines.ts";
import { readGroup } from "../cases/domains.ts";
import { usualFor } from "../cases/notable.ts";
import { Oracle } from "../cases/oracle.ts";
import {
  fileOf,
  pickRoutine,
  referenceRoutines,
  referenceUnit,
  unknownArguments,
  whyUnsupported,
} from "../cases/reference.ts";
import type { Sequence } from "../cases/results.ts";
import { ignoringUnwritten } from "../cases/unwritten.ts";
import type { Place, Plan, Planned, PlannedCheck, Sources } from "../part.ts";
import { forbiddenUse, notRecursive, withHelpers } from "./constraints.ts";
import { readExample } from "./examples.ts";
import { nothingToCompare, recordCases, type Trial, withoutLeftovers, withoutUnchanged } from "./record.ts";

export interface FunctionSpec {
  readonly arguments?: Readonly<Record<string, unknown>>;
  readonly examples?: readonly unknown[];
  readonly recursive?: boolean;
  readonly forbid?: readonly string[];
  readonly weight?: number;
  readonly hidden?: boolean;
}

export interface FunctionsSpec {
  readonly files: readonly string[];
  readonly functions?: Readonly<Record<string, FunctionSpec | null>>;
  readonly tolerance?: number;
}

export interface FunctionCheck extends PlannedCheck {
  readonly routine: Routine;
  /** Without either of these, it compares results. */
  readonly isRecursive?: true;
  readonly forbid?: readonly string[];
}

export interface FunctionsPlan extends Plan {
  readonly kind: "functions";
  readonly checks: readonly FunctionCheck[];
  readonly tolerance?: number | undefined;
}

interface Entry extends Trial {
  readonly name: string;
  readonly spec: FunctionSpec;
}

export async function planFunctions(
  part: FunctionsSpec,
  place: Place,
  sources: Sources,
): Promise<Planned<FunctionsPlan, Sequence>> {
  const unit = referenceUnit(sources, part.files, place);
  const declared = (await referenceRoutines(sources, unit, place)).filter(({ form }) => form === "function");
  const specs =
    part.functions ??
    Object.fromEntries(declared.filter(({ isExported }) => isExported).map(({ name }) => [name, null]));
  const trials = Object.entries(specs).map(([name, written]): Entry => {
    const [spec, here] = [written ?? {}, place.at("functions", name)];
    const routine = pickRoutine(declared, name, unit, here);
    const obstacle = whyNotComparable(routine);
    if (obstacle) here.refuse(obstacle);
    const sign = spec.forbid?.find((word) => !/^[\p{L}\d_$.]+$/u.test(word));
    if (sign !== undefined)
      here
        .at("forbid")
        .refuse(
          text(
            `«forbid» lleva nombres o «loops», y «${sign}» no lo es`,
            `"forbid" takes names or "loops", and "${sign}" is neither`,
          ),
        );
    const broken =
      (spec.recursive && notRecursive(sources, unit, routine)) ||
      forbiddenUse(sources, unit, routine, spec.forbid ?? []);
    if (broken)
      here.refuse(
        text(
          `la propia referencia no lo cumple. ${broken.message.es}`,
          `the reference itself breaks this. ${broken.message.en}`,
        ),
      );
    const usual = usualFor(withHelpers(sources, unit, routine), !notRecursive(sources, unit, routine));
    const domains = readGroup(routine.parameters, spec.arguments ?? {}, here.at("arguments"), usual);
    const examples = (spec.examples ?? []).map((example, at) => readExample(example, routine, here.at("examples", at)));
    return { name, routine, spec, place: here, domains, examples };
  });
  if (trials.length === 0)
    place.refuse(text(`${unit.path} no exporta ninguna rutina`, `${unit.path} exports no routine`));
  const routines = trials.map(({ routine }) => routine);
  return {
    plan: { kind: "functions", file: fileOf(unit), tolerance: part.tolerance, checks: trials.flatMap(checksOf) },
    unit,
    routines,
    unknownArguments: trials.flatMap(({ spec, routine, place }) =>
      unknownArguments(spec.arguments ?? {}, [routine], place.at("arguments")),
    ),
    async record(seed, weaknesses) {
      const oracle = await Oracle.open(sources, unit, routines, place);
      const recorded: Record<string, readonly Sequence[]> = {};
      for (const trial of trials) {
        const cases = await recordCases(trial, oracle, new Random(seed, trial.name), weaknesses);
        await oracle.confirm(cases);
        recorded[trial.name] =
          sources.workspace.language === "pascal"
            ? await withoutLeftovers(await ignoringUnwritten(cases, [trial.routine], oracle), trial, oracle)
            : withoutUnchanged(cases, trial);
      }
      return recorded;
    },
  };
}

export function whyNotComparable(routine: Routine): Text | undefined {
  return whyUnsupported(routine) ?? (outputsOf(routine).length === 0 ? nothingToCompare(routine) : undefined);
}

/** A routine's weight is shared by its checks, so that a constraint does not make it worth more than the others. */
function checksOf({ name, routine, spec: { recursive, forbid = [], weight = 1, hidden } }: Entry): FunctionCheck[] {
  const shared = {
    routine,
    isHidden: hidden,
    weight: weight / (1 + Number(recursive === true) + Number(forbid.length > 0)),
  };
  const words = (loops: string): string => forbid.map((word) => (word === "loops" ? loops : word)).join(", ");
  const title = text(`${name} da el resultado correcto`, `${name} gives the right result`);
  const checks: FunctionCheck[] = [{ ...shared, name, title }];
  if (recursive) {
    const title = text(`${name} es recursiva`, `${name} is recursive`);
    checks.push({ ...shared, name: `${name}-recursiva`, title, needs: name, isRecursive: true });
  }
  if (forbid.length > 0) {
    const title = text(`${name} no usa ${words("bucles")}`, `${name} does not use ${words("loops")}`);
    checks.push({ ...shared, name: `${name}-prohibido`, title, needs: name, forbid });
  }
  return checks;
}
