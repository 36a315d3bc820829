// What the grader needs of a machine. Each language is tried on a real program, since being installed proves little.
import { dirname } from "node:path";
import { packagePath } from "../common/package.ts";
import { type Text, text, verbatim } from "../common/text.ts";
import { findTypeChecker, TYPE_CHECKER } from "../grading/style/types/installed.ts";
import { excerpt } from "../languages/faults.ts";
import { whyNoSandbox } from "../languages/native/sandbox.ts";
import { openWorkspace } from "../languages/open-workspace.ts";
import { findCompiler, noCompiler } from "../languages/pascal/toolchain.ts";
import { type Language, STOP } from "../languages/runtime.ts";
import { shellCommand } from "../reports/shell.ts";

const OLDEST_NODE = 20;
const TRIALS = { typescript: ["trial.ts", "let n: number = 1; n++;"], pascal: ["trial.pas", "Begin End."] } as const;

export interface Need {
  readonly name: Text;
  readonly state: "ok" | "missing" | "broken";
  readonly detail?: Text | undefined;
}

export async function examineMachine(): Promise<Need[]> {
  return [node(), await trial("typescript", verbatim("TypeScript")), typeChecker(), await pascal(), await sandbox()];
}

function node(): Need {
  const name = verbatim(`Node.js ${process.versions.node}`);
  if (Number.parseInt(process.versions.node, 10) >= OLDEST_NODE) return { name, state: "ok" };
  const detail = text(
    `Hace falta la versión ${OLDEST_NODE} o posterior, de https://nodejs.org.`,
    `Version ${OLDEST_NODE} or later is needed, from https://nodejs.org.`,
  );
  return { name, state: "broken", detail };
}

function typeChecker(): Need {
  const name = text(`Comprobación de tipos (${TYPE_CHECKER})`, `Type checker (${TYPE_CHECKER})`);
  if (findTypeChecker()) return { name, state: "ok" };
  const root = packagePath(".").replace(/[\\/]$/, "");
  const isGlobal = /(lib|npm)[\\/]node_modules$/.test(dirname(root));
  const home = dirname(root).endsWith("node_modules") ? dirname(dirname(root)) : dirname(root);
  const command = shellCommand(["npm", "install", ...(isGlobal ? ["--global"] : ["--prefix", home]), TYPE_CHECKER]);
  const detail = text(
    `Opcional: sin ella no hay avisos de errores de tipos. Se instala con: ${command}`,
    `Optional: without it there are no notes on type errors. To install it: ${command}`,
  );
  return { name, state: "missing", detail };
}

async function pascal(): Promise<Need> {
  const compiler = await findCompiler();
  if (!compiler) return { name: verbatim("Free Pascal"), state: "missing", detail: noCompiler().text };
  return trial("pascal", verbatim(`Free Pascal (${compiler.path})`));
}

async function sandbox(): Promise<Need> {
  const name = text("Aislamiento para Pascal", "Sandbox for Pascal");
  const whyNot = await whyNoSandbox();
  if (!whyNot) return { name, state: "ok" };
  const detail = text(
    `Solo hace falta para corregir el Pascal de otras personas: ${whyNot.es}.`,
    `It is needed only to grade other people's Pascal: ${whyNot.en}.`,
  );
  return { name, state: "missing", detail };
}

async function trial(language: Language, name: Text): Promise<Need> {
  const [path, source] = TRIALS[language];
  const workspace = await openWorkspace({ files: [{ path, bytes: Buffer.from(source) }] }, language, { supplied: [] });
  try {
    const program = workspace?.units[0] && (await workspace.build(workspace.units[0]));
    const run = await program?.run(() => ({ call: () => undefined, read: () => STOP }));
    if (run?.ending.kind === "finished") return { name, state: "ok" };
    throw new Error(run?.ending.kind === "fault" ? run.ending.fault.message.en : "it did not end");
  } catch (error) {
    const reason = excerpt((error as Error).message);
    const detail = text(
      `No funciona un programa de prueba (${reason}). Instálalo de nuevo, y mira que la carpeta temporal deje ejecutar programas.`,
      `A trial program does not work (${reason}). Install it again, and see that the temporary folder lets programs run.`,
    );
    return { name, state: "broken", detail };
  } finally {
    await workspace?.close();
  }
}
