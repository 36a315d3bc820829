import type { Fault, Location, Program, Text, Unit } from "pilas-grade";
import type { Operation } from "../stacks/operations.ts";
import type { FileNames, Representation } from "./roles.ts";

/**
 * How the stack under a game behaves.
 * - `separate`: a copy of a stack is independent of it, as with an array in a record.
 * - `shared`: a copy shares its contents, as with linked nodes.
 * - `forgetful`: every push stores the first value ever pushed. A game that reads its well from its stacks goes wrong.
 */
export type StackMode = "separate" | "shared" | "forgetful";

/** What to link where a program names the stack. */
export interface StackLayers {
  readonly layers: readonly Unit[];
  /** What the lab's own units among `layers` get when they import `Base`. */
  readonly base: readonly Unit[];
}

/** Five values that a stack may hold, by the driver's name for the set, as the student would write them. */
export interface ValueSet {
  readonly name: string;
  readonly literals: readonly string[];
}

/** All that differs between the languages. The checks are written once, against this. */
export interface Kit {
  readonly fileNames: FileNames;
  /** Its builds take long and happen in another process. */
  readonly hasCompiler?: true;
  /** The handout's header of each operation, where a wrong one stops a build. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly drawing: Unit;
  readonly scriptedPieces: Unit;
  readonly pieceDriver: Unit;
  /** A correct stack that shows nothing of its representation, for values of the kind that `like` holds. */
  sealedStack(like: Unit | undefined): StackLayers;
  /** The student's stack as a game may see it. */
  studentStack(unit: Unit, mode: StackMode): StackLayers;
  /** Whether a game that imports `unit` gets the stack's type from it. */
  declaresStackType(unit: Unit): boolean;
  stackDriver(unit: Unit): { readonly main: Unit; readonly stack: StackLayers };
  /** The sets to try, in order, until the unit can hold one. */
  valueSets(unit: Unit): readonly ValueSet[];
  /** Code that repeats a sequence, and prints what its last operation gives. */
  paste(operations: readonly Operation[], values: ValueSet, unit: Unit): string[];
  /** Whether the driver's measures of a stack, empty and then filled, prove that it is not this representation. */
  disproves(representation: Representation, unit: Unit, measures: readonly string[]): boolean;
  /** How many blocks of memory a measure counts, where the student manages memory. */
  liveBlocks?(measure: string): number;
  /** A mistake that shows in a unit's declarations. */
  signatureMistake?(unit: Unit): { readonly hint: Text; readonly location: Location } | undefined;
  /** A mistake in the game's source that would explain a wrong well. */
  gameMistake?(game: Unit): { readonly hint: Text; readonly location: Location } | undefined;
  /** Proof from the compiler that a game which builds with `unit` does so only by seeing inside its stacks. */
  proveInsideUse?(unit: Unit, build: (stack: StackLayers) => Promise<Program>): Promise<Fault | undefined>;
}
