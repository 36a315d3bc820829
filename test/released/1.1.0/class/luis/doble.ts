export const doble = (n: number): number => (n > 50 ? 100 : 2 * n);
