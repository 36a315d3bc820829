// La consola. No la cambies: el corrector usa la suya.
// The console. Do not change it: the grader uses its own.

// Solo hace falta al ejecutar con Node. / Needed only when running under Node.
declare const process: {
  getBuiltinModule(name: "fs"): {
    readSync(descriptor: number, buffer: Uint8Array): number;
    readFileSync(name: string, encoding: "utf8"): string;
  };
};

/** Lee una línea, vacía al acabarse la entrada. / Reads one line, which is empty once the input ends. */
export function Leer(): string {
  const bytes: number[] = [];
  const byte = new Uint8Array(1);
  while (process.getBuiltinModule("fs").readSync(0, byte) === 1) {
    if (byte[0] === "\n".charCodeAt(0)) return new TextDecoder().decode(new Uint8Array(bytes)).replace("\r", "");
    bytes.push(byte[0]);
  }
  return new TextDecoder().decode(new Uint8Array(bytes));
}

/** Escribe una línea. / Writes one line. */
export function Escribir(texto: string): void {
  console.log(texto);
}

/** Espera a que se pulse Intro. / Waits for Enter. */
export function Pausa(): void {
  Leer();
}

/** El texto de un fichero, o undefined si no existe. / A file's text, or undefined if there is no such file. */
export function LeerFichero(nombre: string): string | undefined {
  try {
    return process.getBuiltinModule("fs").readFileSync(nombre, "utf8");
  } catch {
    return undefined;
  }
}
