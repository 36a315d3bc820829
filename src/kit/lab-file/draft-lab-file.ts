// A first lab file for a solution, which works as it is.
import { Scalar, stringify } from "yaml";
import { UserError } from "../../common/errors.ts";
import { type Text, text } from "../../common/text.ts";
import { STYLE_GROUP } from "../../grading/style/style-checks.ts";
import { plainName } from "../../languages/names.ts";
import type { Routine } from "../../languages/routines.ts";
import type { Unit } from "../../languages/runtime.ts";
import { fileOf, offeredBy, whyUnsupported } from "../cases/reference.ts";
import { isNamed } from "../find-files.ts";
import { whyNotComparable } from "../functions/plan.ts";
import type { Sources } from "../part.ts";
import { draftInputs } from "../program/draft-inputs.ts";
import { guessCreator, operationsOf } from "../type/plan.ts";

export interface Draft {
  readonly parts: Record<string, DraftPart>;
  /** What was left out, and why. */
  readonly remarks: Text[];
}

interface DraftPart {
  readonly kind: string;
  readonly file: string | readonly string[];
  readonly functions?: Record<string, null>;
  readonly [key: string]: unknown;
}

/** The first language decides the parts. A file or a routine that another language lacks is left out. */
export async function draftParts([sources, ...others]: readonly Sources[]): Promise<Draft> {
  const { workspace, tools } = sources as Sources;
  const draft: Draft = { parts: {}, remarks: [] };
  const add = (unit: Unit, part: Omit<DraftPart, "file">): void => {
    const twins = others.map((other) => twinOf(unit, sources as Sources, other) as Unit);
    const names = [unit, ...twins.filter((twin) => !isNamed(twin, fileOf(unit)))].map(fileOf);
    const file = names.length > 1 ? names : fileOf(unit);
    const wish = fileOf(unit)
      .toLowerCase()
      .replace(/[^\p{L}\d_]+/gu, "-")
      .replace(/^-/, "");
    const id = wish in draft.parts || wish === STYLE_GROUP ? `${wish}-${part.kind}` : wish;
    draft.parts[id] = { kind: part.kind as string, file, points: 1, ...part };
  };
  for (const unit of workspace.units) {
    const twins = others.map((other) => ({ other, twin: twinOf(unit, sources as Sources, other) }));
    if (twins.some(({ twin }) => !twin)) {
      draft.remarks.push(
        text(
          `${unit.path} no está en todos los lenguajes: dale el mismo nombre en cada uno`,
          `${unit.path} is not in every language: give it the same name in each`,
        ),
      );
      continue;
    }
    const inputs = unit.isProgram ? await draftInputs(await workspace.build(unit), unit) : [];
    // The routines of a program that is talked to are its own business, unless it exports them.
    const isClosed = inputs.some(Boolean) && !tools.routines(unit)?.some(({ isExported }) => isExported);
    const declared = isClosed ? [] : declaredIn(sources as Sources, unit);
    const creator = guessCreator(declared);
    const operations = creator ? operationsOf(creator, declared) : [];
    const obstacles = operations.flatMap((routine) => whyUnsupported(routine) ?? []);
    draft.remarks.push(...obstacles);
    if (creator && obstacles.length === 0) add(unit, { kind: "type", create: creator.name });
    const isShared = (name: string): boolean =>
      twins.every(({ other, twin }) =>
        other.tools.routines(twin as Unit)?.some((one) => plainName(one.name) === plainName(name)),
      );
    const free = declared.filter(
      ({ name, form, isExported }) =>
        form === "function" && isExported && isShared(name) && !operations.some((one) => one.name === name),
    );
    draft.remarks.push(...free.flatMap((routine) => whyNotComparable(routine) ?? []));
    const functions = free.filter((routine) => !whyNotComparable(routine)).map(({ name }) => [name, null]);
    if (functions.length > 0) add(unit, { kind: "functions", functions: Object.fromEntries(functions) });
    if (inputs.some(Boolean) || (inputs.length > 0 && functions.length === 0 && !creator))
      add(unit, { kind: "program", compare: "words", inputs });
    if (!tools.routines(unit) || (unit.isProgram && !creator && inputs.length === 0)) {
      const { fault } = await workspace.build(unit);
      const where = fault?.location ? `${fault.location.file}:${fault.location.line}` : unit.path;
      if (fault) throw new UserError(text(`${where}: ${fault.message.es}`, `${where}: ${fault.message.en}`));
      draft.remarks.push(
        text(
          `${unit.path} no acepta ninguna de las entradas probadas: escribe tú sus «inputs»`,
          `${unit.path} takes none of the inputs that were tried: write its "inputs" yourself`,
        ),
      );
    }
  }
  return draft;
}

/** The same file in another language: by its name, by its routines, or as the only one that is left. */
function twinOf(unit: Unit, own: Sources, other: Sources): Unit | undefined {
  const isNamesake = (first: Unit, second: Unit): boolean =>
    isNamed(first, fileOf(second)) || isNamed(second, fileOf(first));
  const named = other.workspace.units.find((one) => isNamesake(one, unit));
  const unpaired = (side: Sources, across: Sources): Unit[] =>
    side.workspace.units.filter((one) => !across.workspace.units.some((twin) => isNamesake(one, twin)));
  const namesIn = (side: Sources, one: Unit): string[] => declaredIn(side, one).map(({ name }) => plainName(name));
  const shared = (one: Unit): number => namesIn(other, one).filter((name) => namesIn(own, unit).includes(name)).length;
  const [ours, theirs] = [unpaired(own, other), unpaired(other, own).sort((a, b) => shared(b) - shared(a))];
  const alike = (units: Unit[]): Unit[] =>
    ours.length === 1 ? units : units.filter(({ isProgram }) => isProgram === unit.isProgram);
  const only = alike(ours).length === 1 && alike(theirs).length === 1 ? alike(theirs)[0] : undefined;
  return named ?? theirs.find((one) => shared(one) > 0) ?? only;
}

function declaredIn({ tools }: Sources, unit: Unit): Routine[] {
  return offeredBy(unit, tools.routines(unit) ?? []);
}

export function formatLabFile(name: string, { parts }: Draft): string {
  const options = {
    nullStr: "",
    blockQuote: false,
    doubleQuotedMinMultiLineLength: Infinity,
    doubleQuotedAsJSON: true,
    lineWidth: 0,
  };
  const quoted = Object.entries(parts).map(([id, part]) => [
    id,
    { ...part, inputs: (part.inputs as string[] | undefined)?.map(doubleQuoted) },
  ]);
  return stringify({ schemaVersion: 1, name, title: name, parts: Object.fromEntries(quoted) }, options);
}

function doubleQuoted(words: string): Scalar {
  return Object.assign(new Scalar(words), { type: Scalar.QUOTE_DOUBLE });
}
