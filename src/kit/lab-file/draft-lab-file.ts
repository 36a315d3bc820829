// A first lab file for a solution, which works as it is.
import { Scalar, stringify } from "yaml";
import { UserError } from "../../common/errors.ts";
import { Random } from "../../common/random.ts";
import { type Text, text } from "../../common/text.ts";
import { STYLE_GROUP } from "../../grading/style/style-checks.ts";
import { plainName } from "../../languages/names.ts";
import { END_OF_INPUT, type Host, type Program, STOP, type Unit } from "../../languages/runtime.ts";
import { whyUnsupported } from "../cases/reference.ts";
import { isNamed } from "../find-files.ts";
import { whyNotComparable } from "../functions/plan.ts";
import type { Sources } from "../part.ts";
import { guessCreator, operationsOf } from "../type/plan.ts";

const INPUTS = 4;
const TRIES = 24;
const MAX_ANSWERS = 14;

export interface Draft {
  readonly parts: Record<string, DraftPart>;
  /** What was left out, and why. */
  readonly remarks: Text[];
}

interface DraftPart {
  readonly kind: string;
  readonly file: string;
  readonly functions?: Record<string, null>;
  readonly [key: string]: unknown;
}

/** The first language decides the parts. A file or a routine that another language lacks is left out. */
export async function draftParts([sources, ...others]: readonly Sources[]): Promise<Draft> {
  const { workspace, tools } = sources as Sources;
  const draft: Draft = { parts: {}, remarks: [] };
  const add = (unit: Unit, part: Omit<DraftPart, "file">): void => {
    const file = unit.path.replace(/\.\w+$/, "");
    const wish = file
      .toLowerCase()
      .replace(/[^\p{L}\d_]+/gu, "-")
      .replace(/^-/, "");
    const id = wish in draft.parts || wish === STYLE_GROUP ? `${wish}-${part.kind}` : wish;
    draft.parts[id] = { kind: part.kind as string, file, points: 1, ...part };
  };
  for (const unit of workspace.units) {
    const file = unit.path.replace(/\.\w+$/, "");
    const twins = others.map((other) => ({ other, twin: other.workspace.units.find((one) => isNamed(one, file)) }));
    if (twins.some(({ twin }) => !twin)) {
      draft.remarks.push(
        text(
          `${unit.path} no está en todos los lenguajes: dale el mismo nombre en cada uno`,
          `${unit.path} is not in every language: give it the same name in each`,
        ),
      );
      continue;
    }
    const declared = (tools.routines(unit) ?? []).filter(
      ({ header, location }) => header && location.file === unit.path,
    );
    const creator = guessCreator(declared);
    const operations = creator ? operationsOf(creator, declared) : [];
    const obstacles = operations.flatMap((routine) => whyUnsupported(routine) ?? []);
    draft.remarks.push(...obstacles);
    if (creator && obstacles.length === 0) add(unit, { kind: "type", create: creator.name });
    const inputs = unit.isProgram && !creator ? await findInputs(await workspace.build(unit)) : [];
    const isShared = (name: string): boolean =>
      twins.every(({ other, twin }) =>
        other.tools.routines(twin as Unit)?.some((one) => plainName(one.name) === plainName(name)),
      );
    const exportsNone = !declared.some(({ isExported }) => isExported);
    const free = declared.filter(
      ({ name, form, isExported }) =>
        form === "function" &&
        (isExported || (exportsNone && !inputs.some(Boolean))) &&
        isShared(name) &&
        !operations.some((one) => one.name === name),
    );
    draft.remarks.push(...free.flatMap((routine) => whyNotComparable(routine) ?? []));
    const functions = free.filter((routine) => !whyNotComparable(routine)).map(({ name }) => [name, null]);
    if (functions.length > 0) add(unit, { kind: "functions", functions: Object.fromEntries(functions) });
    if (inputs.some(Boolean) || (inputs.length > 0 && functions.length === 0))
      add(unit, { kind: "program", compare: "words", inputs });
    if (!tools.routines(unit) || (unit.isProgram && !creator && inputs.length === 0)) {
      const { fault } = await workspace.build(unit);
      const where = fault?.location ? `${fault.location.file}:${fault.location.line}` : unit.path;
      if (fault) throw new UserError(text(`${where}: ${fault.message.es}`, `${where}: ${fault.message.en}`));
      draft.remarks.push(
        text(
          `${unit.path} no acepta números como entrada: escribe tú sus «inputs»`,
          `${unit.path} takes no numbers as input: write its "inputs" yourself`,
        ),
      );
    }
  }
  return draft;
}

/** Answers with small numbers, and keeps the conversations that come to an end. A 0 often ends a list or a menu. */
async function findInputs(program: Program): Promise<string[]> {
  const inputs = new Set<string>();
  for (let seed = 0; seed < TRIES && inputs.size < INPUTS && !program.fault; seed++) {
    const makeHost = (): Host & { typed: string[] } => {
      const [random, typed] = [new Random(seed), [] as string[]];
      let ends = 0;
      const read = () => {
        if (typed.length >= MAX_ANSWERS) return ++ends > 3 ? STOP : END_OF_INPUT;
        typed.push(
          String(
            typed.length > 7 + (seed % 3)
              ? (typed.length % 2) * random.below(10)
              : 1 + random.below(typed.length === 0 ? 4 : 9),
          ),
        );
        return typed.at(-1) as string;
      };
      return { typed, read, call: () => undefined };
    };
    const { host, ending, rangeError } = await program.run(makeHost, { effort: 0.02 });
    if (ending.kind === "finished" && !ending.status && !rangeError)
      inputs.add(host.typed.map((line) => `${line}\n`).join(""));
  }
  return [...inputs];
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
