import { Escribir, Leer } from "./uni-consola";

Escribir(`Suma: ${Number(Leer()) + Number(Leer())}`);
