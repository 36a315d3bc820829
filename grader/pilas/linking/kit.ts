import { type Fault, type Location, once, type Program, readPackageFile, type Text, type Unit } from "pilas-grade";
import { adapt } from "../variant.ts";
import type { FileNames } from "./roles.ts";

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

/** All that differs between the languages. The checks are written once, against this. */
export interface Kit {
  readonly fileNames: FileNames;
  /** Its builds take long and happen in another process. */
  readonly hasCompiler?: true;
  readonly drawing: Unit;
  readonly scriptedPieces: Unit;
  /** A correct stack that shows nothing of its representation, for values of the kind that `like` holds. */
  sealedStack(like: Unit | undefined): StackLayers;
  /** The student's stack as a game may see it. */
  studentStack(unit: Unit, mode: StackMode): StackLayers;
  /** Whether a game that imports `unit` gets the stack's type from it. */
  declaresStackType(unit: Unit): boolean;
  /** A mistake in the game's source that would explain a wrong well. */
  gameMistake?(game: Unit): { readonly hint: Text; readonly location: Location } | undefined;
  /** Proof from the compiler that a game which builds with `unit` does so only by seeing inside its stacks. */
  proveInsideUse?(unit: Unit, build: (stack: StackLayers) => Promise<Program>): Promise<Fault | undefined>;
}

/** The source of one of the lab's own units. */
export const unitSource = once((path: string) => {
  const source = readPackageFile(`grader/pilas/units/${path}`);
  return /uni.ver/.test(path) ? adapt(source) : source;
});
