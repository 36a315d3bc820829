import { existsSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Command } from "commander";
import { UserError } from "../common/errors.ts";
import { text, verbatim } from "../common/text.ts";
import { LANGUAGES, type Language, type OpenWorkspace } from "../languages/runtime.ts";
import { terminalSafe } from "../reports/escape.ts";
import { shellCommand } from "../reports/shell.ts";
import { isSource, withoutWrapper } from "../submission/entry.ts";
import { LOCALE, say, withLocale } from "./options.ts";
import { writeOutput } from "./output.ts";

export function addNew(program: Command): void {
  withLocale(program.command("new <dir>"))
    .description(say("crea una práctica a partir de su solución", "make a lab from its solution"))
    .requiredOption(
      "--from <path>",
      say("la solución: carpeta, zip o fichero", "the solution: a folder, a zip or a file"),
    )
    .action(newLab);
}

async function newLab(dir: string, { from }: { from: string }): Promise<void> {
  const [{ draftParts, formatLabFile }, { readSubmission }, { openWorkspace }, { routineTools }] = await Promise.all([
    import("../kit/lab-file/draft-lab-file.ts"),
    import("../submission/read-submission.ts"),
    import("../languages/open-workspace.ts"),
    import("../languages/routine-tools.ts"),
  ]);
  const labFile = join(dir, "lab.yaml");
  if (existsSync(labFile)) throw alreadyThere(labFile);
  const { files } = await readSubmission(from);
  const workspaces: OpenWorkspace[] = [];
  const copies = new Map<string, Uint8Array>();
  try {
    for (const language of LANGUAGES) {
      const own = withoutWrapper(files.filter(({ path }) => isOfLanguage(path, language)));
      const workspace = await openWorkspace({ files: own }, language, { supplied: [] });
      if (!workspace?.units.length) continue;
      workspaces.push(workspace);
      for (const { path, bytes } of own) copies.set(join(dir, "reference", language, path), bytes);
    }
    const sources = await Promise.all(
      workspaces.map(async (workspace) => ({
        workspace,
        tools: await routineTools(workspace.language),
        otherFiles: [],
      })),
    );
    const draft = sources.length > 0 ? await draftParts(sources) : { parts: {}, remarks: [] };
    const remarks = draft.remarks.map((remark) => `${say("Queda fuera", "Left out")}: ${remark[LOCALE]}.`);
    if (Object.keys(draft.parts).length === 0) {
      const nothing = say(
        `${from} no tiene ningún tipo, rutina ni programa que se pueda corregir.`,
        `${from} has no type, routine or program that can be graded.`,
      );
      throw new UserError(verbatim([nothing, ...remarks].join(" ")));
    }
    const isSame = (path: string, bytes: Uint8Array): boolean => Buffer.compare(readFileSync(path), bytes) === 0;
    for (const [path, bytes] of copies) if (existsSync(path) && !isSame(path, bytes)) throw alreadyThere(path);
    for (const [path, bytes] of copies) if (!existsSync(path)) writeOutput(path, bytes);
    const name =
      basename(resolve(dir))
        .normalize("NFC")
        .replace(/[^\p{L}\d_]+/gu, "-")
        .replace(/^-/, "")
        .slice(0, 60) || "lab";
    writeOutput(labFile, formatLabFile(name, draft));
    const lines = [
      say(`La práctica está en ${labFile}:`, `The lab is in ${labFile}:`),
      ...Object.entries(draft.parts).map(([id, { kind }]) => `  ${id} (${kind})`),
      ...remarks,
      say(
        "Pon el enunciado al lado, como ENUNCIADO.md. Debe dar las palabras exactas que escribe un programa.",
        "Put the handout beside it, as HANDOUT.md. It must give the exact words that a program prints.",
      ),
      say(
        "Ajusta los puntos, los argumentos y las entradas, y compruébala:",
        "Adjust its points, arguments and inputs, and prove it:",
      ),
      `  ${shellCommand(["pilas-grade", "verify", "--lab", dir, "--mutants"])}`,
    ];
    console.log(lines.map(terminalSafe).join("\n"));
  } finally {
    await Promise.all(workspaces.map((workspace) => workspace.close()));
  }
}

function isOfLanguage(path: string, language: Language): boolean {
  return isSource(path) && /[jt]sx?$/i.test(path) === (language === "typescript");
}

function alreadyThere(path: string): UserError {
  return new UserError(
    text(
      `${path} ya existe, y no se ha tocado. Elige otra carpeta.`,
      `${path} already exists, and was left untouched. Choose another folder.`,
    ),
  );
}
