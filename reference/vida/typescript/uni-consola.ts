// La consola. No la cambies: "pilas-grade play" y el corrector usan la suya.
// The console. Do not change it: "pilas-grade play" and the grader use their own.

// Solo hace falta al ejecutar con Node. / Needed only when running under Node.
declare const process: {
  exit(): never;
  getBuiltinModule(name: "fs"): {
    readSync(descriptor: number, buffer: Uint8Array): number;
    readFileSync(name: string, encoding: "utf8"): string;
  };
};

/** Lee una línea. / Reads one line. */
export function Leer(): string {
  const bytes: number[] = [];
  const byte = new Uint8Array(1);
  while (process.getBuiltinModule("fs").readSync(0, byte) === 1) {
    if (byte[0] === "\n".charCodeAt(0)) return new TextDecoder().decode(new Uint8Array(bytes)).replace("\r", "");
    bytes.push(byte[0]);
  }
  return process.exit();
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
