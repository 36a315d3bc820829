import { type ChildProcess, execFile, type StdioOptions, spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { once } from "../../common/once.ts";
import { type Text, text } from "../../common/text.ts";
import { excerpt } from "../faults.ts";
import { findProgram } from "./toolchain.ts";

const ISOLATION = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"];
const SYSTEM_FOLDERS = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/etc/fpc.cfg"];
const WORK_FOLDER_BYTES = 16 * 1024 * 1024;
// In KiB, and for files in the shell's blocks of half a KiB or one. A system that lacks one of them goes on without it.
const LIMITS = "ulimit -c 0; ulimit -v 1048576; ulimit -f 65536; ulimit -s 8192";
const APPARMOR_SETTING = "kernel.apparmor_restrict_unprivileged_userns";
const NOT_INSTALLED = text(
  "falta bubblewrap, que se instala con «sudo apt-get install bubblewrap»",
  'bubblewrap is missing, and "sudo apt-get install bubblewrap" installs it',
);

interface Bubblewrap {
  readonly path: string;
  /** Before version 0.7 it cannot limit the size of a temporary folder. */
  readonly sizeOptions: readonly string[];
}

export interface Launch {
  readonly command: readonly string[];
  readonly folder: string;
  readonly cpuSeconds: number;
  readonly stdio: StdioOptions;
  /** The compiler sees the system and `home`, and writes to `scratch`. Without this, it sees only its own executable. */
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

/** Starts untrusted work with an empty environment and capped resources, in the sandbox where there is one. */
export async function launch(job: Launch): Promise<ChildProcess> {
  const sandbox = await findSandbox();
  const confined = sandbox ? [sandbox.path, ...ISOLATION, ...confine(job, sandbox)] : job.command;
  const limited = [
    "/bin/sh",
    "-c",
    `{ ${LIMITS}; ulimit -t ${job.cpuSeconds}; } 2>/dev/null; exec "$@"`,
    "sh",
    ...confined,
  ];
  const isWindows = process.platform === "win32";
  const [program = "", ...args] = isWindows ? confined : limited;
  const env = job.compiler ? { PATH: sandbox ? "/usr/bin:/bin" : process.env.PATH } : {};
  // Its own process group, so that `stop` reaches whatever it has started.
  return spawn(program, args, { cwd: job.folder, env, stdio: job.stdio, detached: !isWindows, windowsHide: true });
}

export function stop(child: ChildProcess): void {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  try {
    process.kill(process.platform === "win32" ? child.pid : -child.pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}

function confine({ command, folder, compiler }: Launch, { sizeOptions }: Bubblewrap): string[] {
  const [executable = ""] = command;
  if (!compiler) {
    return [
      "--ro-bind",
      executable,
      "/program",
      ...sizeOptions,
      "--tmpfs",
      "/work",
      "--remount-ro",
      "/",
      "--chdir",
      "/work",
      "/program",
    ];
  }
  const { home, scratch } = compiler;
  return [
    ...readOnly([...SYSTEM_FOLDERS, home]),
    "--bind",
    scratch,
    scratch,
    "--remount-ro",
    "/",
    "--chdir",
    folder,
    ...command,
  ];
}

function readOnly(paths: readonly string[]): string[] {
  return paths.flatMap((path) => ["--ro-bind-try", path, path]);
}
