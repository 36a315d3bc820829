import { type LabContext, type Linker, once, type Program, plainName, type Unit, type Workspace } from "pilas-grade";
import { Caller, type Layers, labUnit, type Routine, Swapper, TypePart } from "../../src/internal.ts";
import { findRoles, GENERATOR, isGenerator, isGeneratorName, type Roles } from "./roles.ts";
import { STACK } from "./stacks/model.ts";
import { flawOf, STACK_PARTS } from "./stacks/parts.ts";
import { adapt } from "./variant.ts";

/**
 * How the stack under a game behaves.
 * - `separate`: a copy of a stack is independent of it, as with an array in a record.
 * - `shared`: a copy shares its contents, as with linked nodes.
 * - `forgetful`: every push stores the first value ever pushed. A game that reads its well from its stacks goes wrong.
 */
export type StackMode = "separate" | "shared" | "forgetful";
type Pieces = "scripted" | "own";

const GENERATES: Routine = {
  name: GENERATOR,
  form: "function",
  parameters: [],
  result: { kind: "string", written: "String" },
  header: `Function ${GENERATOR}: String;`,
  location: { file: "", line: 1 },
  isExported: true,
};

/** Puts the student's files together with the lab's units. Nothing is read or built until a check asks for it. */
export class Assembly {
  readonly workspace: Workspace;
  readonly stacks: readonly TypePart[];

  constructor(context: Pick<LabContext, "workspace" | "seed">) {
    this.workspace = context.workspace;
    this.stacks = STACK_PARTS.map((spec) => new TypePart(spec, context, () => this.roles[spec.storage], this.#drawing));
  }

  readonly #roles = once(() => findRoles(this.workspace));
  readonly #unit = once((name: string) =>
    labUnit(this.workspace, "grader/pilas/units", name, name === "uni-ver" ? adapt : String),
  );
  readonly #drawing: Linker = ({ name }) => (plainName(name) === "univer" ? [this.#unit("uni-ver")] : undefined);
  readonly swapper = once(() => Swapper.open(this.workspace, STACK, this.roles.stacks));

  get roles(): Roles {
    return this.#roles();
  }

  get stackUnits(): Unit[] {
    return this.stacks.flatMap(({ unit }) => unit ?? []);
  }

  /** The student's stack units that a game can rely on. */
  readonly soundStacks = once(async (): Promise<Unit[]> => {
    const sound: Unit[] = [];
    for (const part of this.stacks) if (part.unit && !(await flawOf(part))) sound.push(part.unit);
    return sound;
  });

  /** One of the student's stacks, or with none a correct one that shows nothing of its representation. */
  async stack(unit?: Unit, mode?: StackMode): Promise<Layers> {
    if (!unit) return this.#sealed();
    return mode === "forgetful" ? this.#forgetful(unit) : (await this.swapper()).own(unit);
  }

  readonly #sealed = once(async () =>
    (await this.swapper()).standIn(this.#unit("sealed-stack"), this.roles.game.unit, this.stackUnits),
  );
  readonly #forgetful = once(async (unit: Unit) =>
    (await this.swapper()).tools.over(this.#unit("forgetful-push"), unit),
  );

  readonly game = once((pieces: Pieces) =>
    once(
      async (stack: Layers): Promise<Program> =>
        this.workspace.build(this.roles.game.unit as Unit, await this.#linker(stack, pieces)),
    ),
  );

  readonly pieceCaller = once(async (generator: Unit): Promise<Caller> => {
    const linker = await this.#linker(await this.stack(), "own");
    return Caller.open(this.workspace, generator, [GENERATES], { linker, isAsWritten: true });
  });

  /** Asks for the usual builds all at once, so that a compiler can make them together. */
  readonly buildAhead = once(async (): Promise<void> => {
    if (!(await this.swapper()).isCompiled) return;
    const [[vector, puntero], { generator, game }] = [this.stacks, this.roles];
    const gameOn = async (unit?: Unit) => game.unit && this.game("scripted")(await this.stack(unit));
    const pieces = async () => generator.unit && this.pieceCaller(generator.unit);
    const onUnit = (part?: TypePart) => () => gameOn(part?.unit);
    // A check that needs one meets its error then.
    for (const build of [vector?.build, puntero?.build, pieces, onUnit(), onUnit(vector), onUnit(puntero)])
      build?.().catch(() => {});
  });

  async #linker(stack: Layers, pieces: Pieces): Promise<Linker> {
    const swapping = (await this.swapper()).linker(stack, ({ name, target }, importer) => {
      if (pieces === "own" || !(target ? isGenerator(target) || isGeneratorName(name) : /piez/i.test(name)))
        return undefined;
      // The student's unit is left out if nothing else of it is used, so that its faults cost only its own points.
      const others = target?.exports.filter((one) => one.name.toUpperCase() !== GENERATOR) ?? [];
      const isNeeded = others.some((one) => one.name === "default" || importer.words.has(one.name.toLowerCase()));
      return [...(target && isNeeded ? [target] : []), this.#unit("scripted-pieces")];
    });
    return (imported, importer) => this.#drawing(imported, importer) ?? swapping(imported, importer);
  }
}
