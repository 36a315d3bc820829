// Three correct programs for the manual's game of the jug, each with keys of its own.
const IMPORTS = `import { Escribir, Leer } from "./uni-consola";
import { Nivel } from "./uni-jarra";`;

export const NUMBERED = `${IMPORTS}
let nivel = 0;
for (;;) {
  Escribir("1) Vaciar  2) Llenar  0) Salir");
  const opcion = Leer();
  if (opcion === "0") break;
  if (opcion !== "1" && opcion !== "2") continue;
  Escribir("¿Cuántos litros?");
  const litros = Number(Leer());
  nivel = opcion === "2" ? Math.min(10, nivel + litros) : Math.max(0, nivel - litros);
  Nivel(nivel);
}
`;

export const LETTERED = `${IMPORTS}
Escribir("What is your name?");
const name = Leer();
let level = 0;
for (;;) {
  Escribir("Please choose: (A)dd water, (P)our some out or (Q)uit");
  const key = Leer();
  if (key === "q") break;
  if (key !== "a" && key !== "p") continue;
  Escribir("How much?");
  const amount = Number(Leer());
  level = Math.max(0, Math.min(10, key === "a" ? level + amount : level - amount));
  Nivel(level);
  if (level === 10) {
    Escribir(\`It is full, \${name}. Press Enter.\`);
    const ignored = Leer();
    Escribir(ignored);
  }
}
`;

export const UNEXPLAINED = `${IMPORTS}
let level = 0;
for (;;) {
  Escribir("Order?");
  const sign = Leer();
  if (sign !== "+" && sign !== "-") continue;
  Escribir("Number?");
  level = Math.max(0, Math.min(10, level + Number(sign + Leer())));
  Nivel(level);
}
`;
