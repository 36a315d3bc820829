import { type Operation, specified } from "./operations.ts";

/** Cuts operations out of a failing sequence, in ever smaller runs and then in pairs, while it still fails. */
export async function shrink(
  failing: readonly Operation[],
  stillFails: (operations: readonly Operation[]) => Promise<boolean>,
  maxTries: number,
): Promise<readonly Operation[]> {
  let shortest = failing;
  const tried = new Set<string>();
  for (let hasShrunk = true; hasShrunk; ) {
    hasShrunk = false;
    for (const cut of cutsOf(shortest)) {
      const candidate = specified(cut);
      const key = JSON.stringify(candidate);
      if (candidate.length === 0 || tried.has(key)) continue;
      if (tried.add(key).size > maxTries) return shortest;
      hasShrunk = await stillFails(candidate);
      if (!hasShrunk) continue;
      shortest = candidate;
      break;
    }
  }
  return shortest;
}

function* cutsOf(operations: readonly Operation[]): Generator<Operation[]> {
  const stacks = new Set(operations.map(({ stack }) => stack));
  for (const stack of stacks) yield operations.filter((operation) => operation.stack !== stack);
  for (let size = Math.ceil(operations.length / 2); size >= 1; size = Math.floor(size / 2)) {
    for (let start = 0; start < operations.length; start += size) yield operations.toSpliced(start, size);
  }
  for (const [pushAt, { kind, stack }] of operations.entries()) {
    if (kind !== "INSERTAR_PILA") continue;
    const popAt = operations.findIndex(
      (later, at) => at > pushAt && later.kind === "ELIMINAR_PILA" && later.stack === stack,
    );
    if (popAt >= 0) yield operations.filter((_, at) => at !== pushAt && at !== popAt);
  }
}
