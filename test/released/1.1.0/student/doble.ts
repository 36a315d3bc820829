export function doble(n: number): number {
  throw new Error("TODO");
}
