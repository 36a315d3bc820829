import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { promisify } from "node:util";
import { once } from "../../common/once.ts";
import { type Text, text } from "../../common/text.ts";
import { excerpt } from "../faults.ts";
import { findProgram } from "./toolchain.ts";

const ISOLATION = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"];
const SYSTEM_FOLDERS = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/etc/fpc.cfg"];
const WORK_FOLDER_BYTES = 16 * 1024 * 1024;
const APPARMOR_SETTING = "kernel.apparmor_restrict_unprivileged_userns";
const NOT_INSTALLED = text(
  "falta bubblewrap, que se instala con «sudo apt-get install bubblewrap»",
  'bubblewrap is missing, and "sudo apt-get install bubblewrap" installs it',
);

export interface Bubblewrap {
  readonly path: string;
  /** Before version 0.7 it cannot limit the size of a temporary folder. */
  readonly sizeOptions: readonly string[];
}

export interface Confined {
  readonly command: readonly string[];
  readonly folder: string;
  /** The compiler sees the system and `home`, and writes to `scratch`. Any other sees only its executable's folder. */
  readonly compiler?: { readonly home: string; readonly scratch: string };
}

const probe = once(async (): Promise<{ sandbox?: Bubblewrap; whyNot?: Text }> => {
  if (process.platform !== "linux")
    return { whyNot: text("solo lo hay en Linux, con bubblewrap", "there is one only on Linux, with bubblewrap") };
  const path = findProgram("bwrap", "PILAS_GRADE_BWRAP");
  if (!path) return { whyNot: NOT_INSTALLED };
  let complaint = "";
  for (const sizeOptions of [["--size", String(WORK_FOLDER_BYTES)], []]) {
    const trial = [...ISOLATION, ...readOnly(SYSTEM_FOLDERS), ...sizeOptions, "--tmpfs", "/work", "/bin/sh", "-c", ":"];
    try {
      await promisify(execFile)(path, trial);
      return { sandbox: { path, sizeOptions } };
    } catch (error) {
      complaint = excerpt((error as { stderr?: string }).stderr || String(error));
    }
  }
  return { whyNot: refusal(complaint) };
});

/** Bubblewrap, if it is installed and this system lets it isolate a process. */
export async function findSandbox(): Promise<Bubblewrap | undefined> {
  return (await probe()).sandbox;
}

/** What keeps this machine from having a sandbox, and the remedy. It is worded to follow a colon. */
export async function whyNoSandbox(): Promise<Text | undefined> {
  return (await probe()).whyNot;
}

function refusal(complaint: string): Text {
  const setting = `/proc/sys/${APPARMOR_SETTING.replace(".", "/")}`;
  const isAppArmor = existsSync(setting)
    ? readFileSync(setting, "latin1").trim() === "1"
    : /RTM_NEWADDR|uid map: Permission denied/.test(complaint);
  const command = `sudo sysctl -w ${APPARMOR_SETTING}=0`;
  const { es, en } = isAppArmor
    ? text(
        `Suele ser AppArmor, como en Ubuntu 24.04; lo permite «${command}»`,
        `That is usually AppArmor, as on Ubuntu 24.04; "${command}" allows it`,
      )
    : text(
        "Necesita espacios de nombres de usuario, que muchos contenedores prohíben",
        "It needs user namespaces, which many containers forbid",
      );
  return text(
    `bubblewrap está instalado, pero el sistema no le deja arrancar (${complaint}). ${es}`,
    `bubblewrap is installed, but the system does not let it start (${complaint}). ${en}`,
  );
}

/** The arguments with which bubblewrap runs a command. */
export function confine({ command, folder, compiler }: Confined, { sizeOptions }: Bubblewrap): string[] {
  const [executable = ""] = command;
  const mounts = compiler
    ? [...readOnly([...SYSTEM_FOLDERS, compiler.home]), "--bind", compiler.scratch, compiler.scratch]
    : ["--ro-bind", dirname(executable), "/program", ...sizeOptions, "--tmpfs", "/work"];
  const start = compiler ? [folder, ...command] : ["/work", `/program/${basename(executable)}`];
  return [...ISOLATION, ...mounts, "--remount-ro", "/", "--chdir", ...start];
}

function readOnly(paths: readonly string[]): string[] {
  return paths.flatMap((path) => ["--ro-bind-try", path, path]);
}
