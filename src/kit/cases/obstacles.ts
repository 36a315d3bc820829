import { text } from "../../common/text.ts";
import type { Finding } from "../../grading/lab.ts";
import type { Routine } from "../../languages/routines.ts";
import type { Unit } from "../../languages/runtime.ts";
import { findRoutine } from "../find-files.ts";
import type { Sources } from "../part.ts";

/** Why each routine that cannot be called in the student's file cannot, by its name. A file that does not parse speaks for itself. */
export function findObstacles(sources: Sources, unit: Unit, routines: readonly Routine[]): Map<string, Finding> {
  const abstractsOf = (wanted: Routine): string[] => {
    const own = findRoutine(sources, unit, wanted.name);
    const taken = wanted.parameters.flatMap(({ type }, at) =>
      type.kind === "abstract" ? (own?.parameters[at]?.type.kind ?? []) : [],
    );
    return sources.workspace.language === "pascal" ? taken : [];
  };
  // The first routine that takes the abstract type shows what the student has made of it.
  const [abstract] = routines.flatMap(abstractsOf);
  return new Map(
    routines.flatMap((wanted) => {
      const finding = whyNotCallable(
        sources,
        unit,
        wanted,
        abstractsOf(wanted).every((kind) => kind === abstract),
      );
      return finding ? [[wanted.name, finding]] : [];
    }),
  );
}

function whyNotCallable(sources: Sources, unit: Unit, wanted: Routine, takesOwnType: boolean): Finding | undefined {
  const { tools } = sources;
  const own = findRoutine(sources, unit, wanted.name);
  // A member may be inherited, or made by the constructor.
  const mayBeUnseen =
    wanted.form !== "function" && wanted.form !== "constructor" && unit.words.has(wanted.name.toLowerCase());
  if (
    !tools.routines(unit) ||
    (own ? takesOwnType && tools.fits(own, wanted) : mayBeUnseen && !namesake(sources, unit, wanted))
  )
    return undefined;
  const hint = text(`Su cabecera debe ser: ${wanted.header}`, `Its header must be: ${wanted.header}`);
  if (own) {
    const message = text(
      `${own.name} no tiene los parámetros o el resultado que se piden.`,
      `${own.name} does not have the parameters or the result that are asked for.`,
    );
    return { message, hint, location: own.announced ?? own.location };
  }
  const near = namesake(sources, unit, wanted);
  const aside = near ? text(`, solo ${near.name}`, `, only ${near.name}`) : text("", "");
  return {
    message: text(`${unit.path} no tiene ${wanted.name}${aside.es}.`, `${unit.path} has no ${wanted.name}${aside.en}.`),
    hint,
    location: near?.location ?? { file: unit.path, line: 1 },
  };
}

function namesake({ tools }: Sources, unit: Unit, { name }: Routine): Routine | undefined {
  const plain = (word: string): string => word.toLowerCase().replaceAll("_", "");
  return tools.routines(unit)?.find((routine) => plain(routine.name) === plain(name));
}
