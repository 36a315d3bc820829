import {
  Caller,
  type Import,
  type Linker,
  once,
  type Program,
  plainName,
  type Routine,
  reachedFrom,
  type Unit,
  type ValueType,
  type Workspace,
} from "pilas-grade";
import { stackRoutines } from "../stacks/signatures.ts";
import type { Kit, StackLayers } from "./kit.ts";
import { pascalKit } from "./pascal-kit.ts";
import {
  exportsName,
  findRoles,
  GENERATOR,
  importsStack,
  isGeneratorName,
  REPRESENTATIONS,
  type Roles,
} from "./roles.ts";
import { typeScriptKit } from "./typescript-kit.ts";

type Pieces = "scripted" | "own";

/** Puts the student's files together with the lab's units, in each of the ways that the checks need. */
export class Assembly {
  readonly kit: Kit;
  readonly roles: Roles;
  readonly #workspace: Workspace;
  /** The stack units and their helpers. Their own imports are never relinked. */
  readonly #stackParts: readonly Unit[];

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.kit = workspace.language === "pascal" ? pascalKit(workspace, () => this.roles) : typeScriptKit(workspace);
    this.roles = findRoles(workspace.units, this.kit.fileNames);
    this.#stackParts = this.roles.stacks.flatMap(reachedFrom);
  }

  get units(): readonly Unit[] {
    return this.#workspace.units;
  }

  /** The stack units that have a role. */
  get stackUnits(): Unit[] {
    return REPRESENTATIONS.flatMap((representation) => this.roles[representation].unit ?? []);
  }

  /** The imports by which the game and its helpers name a stack. */
  get stackImports(): { readonly imported: Import; readonly importer: Unit }[] {
    const game = this.roles.game.unit;
    const importers = new Set(game ? [game] : []);
    const found = [];
    for (const importer of importers) {
      for (const imported of importer.imports) {
        if (importsStack(imported, this.roles.stacks)) found.push({ imported, importer });
        else if (imported.target) importers.add(imported.target);
      }
    }
    return found;
  }

  readonly sealedStack = once((): StackLayers => {
    const named = this.stackImports.map(({ imported }) => imported.target);
    const candidates = [
      ...this.stackUnits.filter((unit) => named.includes(unit)),
      ...this.stackUnits,
      ...this.roles.stacks,
    ];
    return this.kit.sealedStack(candidates.find((unit) => exportsName(unit, "INSERTAR_PILA")));
  });

  game(game: Unit, stack: StackLayers, pieces: Pieces): Promise<Program> {
    return this.#games(game)(stack)(pieces);
  }

  /** A game loads these units as they are, so their demo code is run here too. */
  readonly stackCaller = once((unit: Unit): Promise<Caller> => {
    const routines = (declared: readonly Routine[]) => stackRoutines(this.#workspace.language, declared);
    return Caller.open(this.#workspace, unit, routines, {
      linker: this.#linker({ layers: [], base: [] }, "own"),
      isAsWritten: true,
    });
  });

  readonly pieceCaller = once((generator: Unit): Promise<Caller> => {
    const result: ValueType = { kind: "string", written: "String" };
    const header = `Function ${GENERATOR}: String;`;
    const routine: Routine = {
      name: GENERATOR,
      form: "function",
      parameters: [],
      result,
      header,
      location: { file: "", line: 1 },
      isExported: true,
    };
    return Caller.open(this.#workspace, generator, [routine], {
      linker: this.#linker(this.sealedStack(), "own"),
      isAsWritten: true,
    });
  });

  /** Starts the usual builds in the order that the checks want them, so that a compiler works while earlier ones run. */
  buildAhead(): void {
    if (!this.kit.hasCompiler) return;
    const { vector, puntero, generator, game } = this.roles;
    const gameOn = (stack: StackLayers) => game.unit && this.game(game.unit, stack, "scripted");
    const builds = [
      vector.unit && this.stackCaller(vector.unit),
      generator.unit && this.pieceCaller(generator.unit),
      gameOn(this.sealedStack()),
      vector.unit && gameOn(this.kit.studentStack(vector.unit, "separate")),
      puntero.unit && this.stackCaller(puntero.unit),
      puntero.unit && gameOn(this.kit.studentStack(puntero.unit, "separate")),
    ];
    // A check that needs one of these meets its error then.
    void Promise.allSettled(builds);
  }

  readonly #games = once((game: Unit) =>
    once((stack: StackLayers) => once((pieces: Pieces) => this.#workspace.build(game, this.#linker(stack, pieces)))),
  );

  #linker(stack: StackLayers, pieces: Pieces): Linker {
    return (imported, importer) => {
      const { name, target } = imported;
      if (plainName(name) === "univer") return [this.kit.drawing];
      if (!importer.isStudents) return isBase(imported) ? stack.base : undefined;
      if (this.#stackParts.includes(importer)) return undefined;
      if (importsStack(imported, this.roles.stacks)) return stack.layers;
      if (target && this.kit.declaresStackType(target)) return [target, ...stack.layers];
      const isGenerator = target ? exportsName(target, GENERATOR) || isGeneratorName(name) : /piez/i.test(name);
      return isGenerator && pieces === "scripted" ? this.#withScriptedPieces(target, importer) : undefined;
    };
  }

  /** The student's unit is left out if nothing else of it is used, so that its faults cost only its own points. */
  #withScriptedPieces(generator: Unit | undefined, importer: Unit): Unit[] {
    const others = generator?.exports.filter(({ name }) => name.toUpperCase() !== GENERATOR) ?? [];
    const isNeeded = others.some(({ name }) => name === "default" || importer.words.has(name.toLowerCase()));
    return [...(generator && isNeeded ? [generator] : []), this.kit.scriptedPieces];
  }
}

function isBase({ name }: Import): boolean {
  return name.toLowerCase() === "base";
}
