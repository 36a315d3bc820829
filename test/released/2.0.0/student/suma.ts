import { Escribir, Leer } from "./uni-consola";

throw new Error("TODO");
