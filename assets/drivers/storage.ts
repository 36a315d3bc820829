// Whether a value keeps its data in an array or in nodes, where its own memory proves it.

/** An array in a private field or a closure cannot be reached, but it can be seen to grow. */
export function watchArrays(): () => unknown[][] {
  const { push, unshift } = Array.prototype;
  const grown = new Set<unknown[]>();
  const watch = (method: typeof push): typeof push =>
    function (this: unknown[], ...items) {
      grown.add(this);
      return method.apply(this, items);
    };
  Object.assign(Array.prototype, { push: watch(push), unshift: watch(unshift) });
  return () => {
    Object.assign(Array.prototype, { push, unshift });
    return [...grown];
  };
}

/** "array", "nodes" or "unknown", for a value that was given `added`, one at a time. */
export function storageOf(value: unknown, added: unknown[], grown: unknown[][]): string {
  const isBare = (item: unknown): boolean =>
    added.includes(item) || (partsOf(item).length === 1 && added.includes(partsOf(item)[0]));
  const lists = grown.filter((array) => array.length === added.length && array.every(isBare));
  const seen = new Set<unknown>();
  let depth = 0;
  for (let level = [value]; level.length > 0 && depth <= added.length; depth++) {
    for (const item of level) seen.add(item);
    lists.push(...level.filter(isList).map((list) => Array.from(list)));
    level = [...new Set(level.flatMap(partsOf))].filter((part) => !seen.has(part));
  }
  const held = lists.filter((list) => list.length >= added.length);
  const isChained = depth >= added.length / 2;
  if (isChained) return held.length > 0 ? "unknown" : "nodes";
  // A second list may hold the links of nodes that are numbered instead of pointed to.
  return new Set(held.map(String)).size === 1 && held[0].filter(isBare).length >= added.length ? "array" : "unknown";
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value) || typeof value === "string";
}

function partsOf(value: unknown): unknown[] {
  return typeof value === "object" && value !== null ? Object.values(value) : [];
}
