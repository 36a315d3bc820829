// Funciones recursivas sobre números.
const BASE = 10;

export function factorial(n: number): number {
  return n === 0 ? 1 : n * factorial(n - 1);
}

export function potencia(base: number, exponente: number): number {
  return exponente === 0 ? 1 : base * potencia(base, exponente - 1);
}

export function mcd(a: number, b: number): number {
  return b === 0 ? a : mcd(b, a % b);
}

export function sumaCifras(n: number): number {
  return n < BASE ? n : (n % BASE) + sumaCifras(Math.floor(n / BASE));
}
