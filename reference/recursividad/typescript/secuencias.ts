// Funciones recursivas sobre cadenas y vectores.
export function invertir(s: string): string {
  return s === "" ? "" : invertir(s.slice(1)) + s[0];
}

export function esPalindromo(s: string): boolean {
  if (s.length <= 1) return true;
  return s[0] === s[s.length - 1] && esPalindromo(s.slice(1, -1));
}

export function maximo(v: number[]): number {
  if (v.length === 1) return v[0];
  return Math.max(v[0], maximo(v.slice(1)));
}

export function contar(v: number[], x: number): number {
  if (v.length === 0) return 0;
  return (v[0] === x ? 1 : 0) + contar(v.slice(1), x);
}
