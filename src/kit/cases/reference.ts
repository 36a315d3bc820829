// Finding a part's routines in the reference, and refusing what the kit cannot call.
import { nearestWord } from "../../common/nearest-word.ts";
import { type Text, text } from "../../common/text.ts";
import { definitionOf, languageOf } from "../../languages/list.ts";
import { plainName } from "../../runtime/names.ts";
import type { Routine } from "../../runtime/routines.ts";
import type { Unit } from "../../runtime/runtime.ts";
import { isTooLarge } from "../../runtime/sources.ts";
import { isNamed } from "../find-files.ts";
import { describeFault } from "../findings.ts";
import type { Place, Plan, Planned, Sources } from "../part.ts";
import { doesNotBuild } from "./oracle.ts";
import { keyFor } from "./written-values.ts";

/** What students are asked to call the file: its path without the extension. */
export const fileOf = ({ path }: Unit): string => path.replace(/\.\w+$/, "");

/** The file may have another name in each language. */
export function referenceUnit({ workspace, tools }: Sources, files: readonly string[], place: Place): Unit {
  const [unit] = files.flatMap((file) => workspace.units.filter((one) => isNamed(one, file)));
  if (unit) return unit;
  const [folder, wanted] = [`reference/${workspace.language}`, files[0] + tools.extension];
  const guess = didYouMean(
    wanted,
    workspace.units.map(({ path }) => path),
  );
  return place
    .at("file")
    .refuse(text(`${folder} no tiene ${wanted}${guess.es}`, `${folder} has no ${wanted}${guess.en}`));
}

/** The routines that the file itself declares. One that exports none, as a Pascal `program`, offers all that are public. */
export function offeredBy(unit: Unit, routines: readonly Routine[]): Routine[] {
  const own = routines.filter(({ header, location }) => header && location.file === unit.path);
  const exported = own.filter(({ isExported, owner }) => isExported && !owner).map(({ name }) => name);
  const isOffered = (name: string): boolean => exported.length === 0 || exported.includes(name);
  return own.map((one) => ({
    ...one,
    isExported: one.owner ? one.isExported && isOffered(one.owner) : isOffered(one.name),
  }));
}

/** The sources of the files in this language that are no part of the work, as a test is not. */
export function testsIn({ files = [], workspace: { language } }: Sources): string[] {
  const isTest = (path: string): boolean =>
    languageOf(path) === language && definitionOf(language).notTheWork?.test(path) === true;
  return files
    .filter((file) => isTest(file.path) && !isTooLarge(file))
    .map(({ bytes }) => Buffer.from(bytes).toString());
}

export async function referenceRoutines({ workspace, tools }: Sources, unit: Unit, place: Place): Promise<Routine[]> {
  const routines = tools.routines(unit);
  if (routines) return offeredBy(unit, routines);
  const { fault } = (await tools.drive(workspace, unit, [])).program;
  return place.refuse(doesNotBuild(fault ? describeFault(fault) : text(unit.path, unit.path)));
}

export function pickRoutine(routines: readonly Routine[], name: string, unit: Unit, place: Place): Routine {
  const routine =
    routines.find((one) => one.name === name) ?? routines.find((one) => plainName(one.name) === plainName(name));
  if (routine) return routine;
  const guess = didYouMean(
    name,
    routines.map((one) => one.name),
  );
  return place.refuse(
    text(
      `la referencia ${unit.path} no tiene la rutina «${name}»${guess.es}`,
      `the reference ${unit.path} has no routine "${name}"${guess.en}`,
    ),
  );
}

/** Why the kit cannot call a routine, if it cannot, and what to do. */
export function whyUnsupported({ name, parameters, result, location }: Routine): Text | undefined {
  const parameter = parameters.find(({ type }) => type.kind === "unsupported");
  const type = parameter?.type ?? (result?.kind === "unsupported" ? result : undefined);
  if (!type) return undefined;
  const where = `${name} (${location.file}:${location.line})`;
  const what = parameter
    ? text(`el parámetro «${parameter.name}» de ${where}`, `the parameter "${parameter.name}" of ${where}`)
    : text(`el resultado de ${where}`, `the result of ${where}`);
  if (parameter?.isUntyped && type.written === "any")
    return text(
      `no se ve de qué tipo es ${what.es}: anótalo, añade una llamada de ejemplo, o da sus valores en «arguments»`,
      `nothing shows the type of ${what.en}: annotate it, add an example call, or give its values under "arguments"`,
    );
  const advice = type.isReference
    ? text(
        "un puntero solo vale si lleva a una lista o a un árbol binario. Si es un tipo abstracto, usa «kind: type»",
        'a pointer must lead to a list or a binary tree. If it is an abstract type, use "kind: type"',
      )
    : text(
        "no se pueden generar ni comparar sus valores. Usa números, textos, enumerados, fechas, vectores, registros, conjuntos, diccionarios, listas o árboles, o pruébala desde un «program»",
        'its values cannot be generated or compared. Use numbers, texts, enumerations, dates, arrays, records, sets, dictionaries, lists or trees, or try it through a "program"',
      );
  return text(
    `${what.es} es de tipo ${type.written}: ${advice.es}`,
    `${what.en} has the type ${type.written}: ${advice.en}`,
  );
}

export function unknownArguments(
  specs: object,
  routines: readonly Routine[],
  place: Place,
): Planned<Plan, unknown>["unknownArguments"] {
  const names = routines.flatMap(({ parameters }) =>
    parameters.filter(({ type }) => type.kind !== "abstract").map(({ name }) => name),
  );
  const known = Object.fromEntries(names.map((name) => [name, true]));
  return Object.keys(specs)
    .filter((key) => keyFor(key, known) === undefined)
    .map((key) => {
      const list = [...new Set(names)].join(", ") || "–";
      const cause = text(
        `la referencia no tiene un parámetro «${key}»; los suyos son: ${list}`,
        `the reference has no parameter "${key}"; its parameters are: ${list}`,
      );
      return {
        key: `${routines.length === 1 ? routines[0]?.name.toLowerCase() : ""}.${key}`,
        refuse: () => place.at(key).refuse(cause),
      };
    });
}

export function didYouMean(word: string, known: readonly string[]): Text {
  const nearest = nearestWord(word, known);
  return nearest ? text(`. ¿Querías decir «${nearest}»?`, `. Did you mean "${nearest}"?`) : text("", "");
}
