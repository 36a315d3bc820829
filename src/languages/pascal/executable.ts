import { constants } from "node:os";
import { Conversation, finished } from "../conversation.ts";
import { inLoop, isLimit, outOfMemory, outOfStack, outOfTime } from "../faults.ts";
import { Runaways, type Tried } from "../runaways.ts";
import { type Ending, type Fault, type Host, type Location, type Run, type RunOptions, STOP } from "../runtime.ts";
import type { Binary } from "./binary.ts";
import { lineOf, type Message } from "./channel.ts";
import type { Built } from "./compilations.ts";
import { isEndlessAt } from "./endless-loops.ts";
import { LINES_A_FILE } from "./instrument.ts";
import { Rehearsal } from "./rehearsal.ts";
import { runFault } from "./run-faults.ts";
import type { Exit, Talk } from "./server.ts";
import type { PascalUnit } from "./unit.ts";

interface Budget {
  /** Statements between two answers. */
  readonly steps: number;
  /** Between two answers: a backstop for work that steps miss. */
  readonly cpuMilliseconds: number;
  /** How long the program may say nothing, on its first try and on its second. */
  readonly patience: readonly (number | undefined)[];
}

const FULL_BUDGET = { steps: 30_000_000, cpuMilliseconds: 2000, patience: [4000, 16_000] };
const MIN_PATIENCE = 250;
const INTERACTIVE_BUDGET: Budget = { steps: 300_000_000, cpuMilliseconds: 60_000, patience: [undefined] };
const { SIGKILL, SIGPROF, SIGSEGV, SIGXCPU, SIGXFSZ } = constants.signals;

export interface PascalRun<H extends Host> extends Run<H> {
  /** What the program gave as its reason for ending: nothing, an error number or an exception's class. */
  readonly reason: string | undefined;
}

/** One compiled program, and the limits that its runs have. */
export class Executable {
  readonly #binary: Binary;
  readonly #member: number;
  readonly #units: readonly PascalUnit[];
  readonly #runaways = new Runaways();
  readonly #rehearsal: Rehearsal | undefined;
  #wasMisled = false;

  constructor(built: Built) {
    const { binary, member, recipe, isRehearsed } = built;
    this.#rehearsal = isRehearsed ? new Rehearsal(built) : undefined;
    this.#binary = binary;
    this.#member = member;
    this.#units = recipe.linked.units;
  }

  run<H extends Host>(makeHost: () => H, options: RunOptions): Promise<PascalRun<H>> {
    return this.#binary.turns.take(() =>
      this.#runaways.run(options, (share) => this.#runPatiently(makeHost, options, share)),
    );
  }

  async #runPatiently<H extends Host>(
    makeHost: () => H,
    options: RunOptions,
    share: number,
  ): Promise<Tried<PascalRun<H>>> {
    const budget = budgetFor(options, share);
    const rehearsal = this.#rehearsal;
    for (let attempt = 0, isFirst = true; ; isFirst = false) {
      const host = makeHost();
      const settings = settingsOf(options, budget, host);
      const isTake = isFirst && rehearsal?.covers(settings);
      const { exit, ending, loop, replies, ...facts } = await this.#try(host, options, (talk) =>
        rehearsal && isTake ? rehearsal.play(settings, talk) : this.#runLive(settings, budget.patience[attempt], talk),
      );
      if (exit.kind === "misled") {
        this.#wasMisled ||= !isTake;
        continue;
      }
      if (ending && ending.kind !== "fault") rehearsal?.note({ settings, replies });
      const isSpoiled = !ending && exit.kind !== "ended";
      if (isSpoiled && ++attempt < budget.patience.length) continue;
      const final = ending ?? endingOfSilence(exit);
      if (final.kind !== "fault" || !isLimit(final.fault)) return { run: { host, ending: final, ...facts } };
      const madeEndlessCalls = ending !== undefined && facts.reason === undefined;
      const fault = loop ? this.#blame(loop, final.fault) : final.fault;
      return {
        run: { host, ending: { kind: "fault", fault }, ...facts },
        spent: madeEndlessCalls ? undefined : { loop },
      };
    }
  }

  #blame(loop: Location, fault: Fault): Fault {
    const unit = this.#units.find(({ path }) => path === loop.file);
    return inLoop(fault, loop, unit !== undefined && isEndlessAt(unit, loop.line, this.#units));
  }

  async #runLive(settings: string, patience: number | undefined, talk: Talk): Promise<Exit> {
    return (await this.#binary.server()).run(this.#binary.request(this.#member, settings), patience, talk);
  }

  async #try(host: Host, options: RunOptions, run: (talk: Talk) => Promise<Exit>) {
    const replies: string[] = [];
    const conversation = new Conversation(host, options);
    let randomized = false;
    let reason: string | undefined;
    let loop: Location | undefined;
    const reply = ({ kind, site, name, args }: Message): string | undefined => {
      const location = this.#locate(site);
      if (name === ".loop") loop = location;
      else if (name === ".randomize") randomized = true;
      else if (name === ".end" && !conversation.ending) {
        reason = args[0];
        conversation.ending = reason
          ? { kind: "fault", fault: runFault(reason, location) }
          : finished(location, args[1]);
      }
      const answer = name === ".randomize" ? "" : conversation.receive(name, args, location);
      if (answer === STOP) return undefined;
      if (kind !== "!") replies.push(answer ?? "");
      return answer ?? "";
    };
    const exit = await run({
      reply,
      foresee: () => (this.#wasMisled ? [] : (host.foresee?.() ?? [])),
      // After a fault, the program names the loop that it was in as it leaves.
      isSettled: () => conversation.ending?.kind !== "fault",
    });
    return { exit, ending: conversation.ending, randomized, reason, loop, replies };
  }

  #locate(site: number): Location | undefined {
    const unit = this.#units[Math.floor(site / LINES_A_FILE)];
    const line = site % LINES_A_FILE;
    return unit?.isStudents && line > 0 ? { file: unit.path, line } : undefined;
  }
}

/** In the order that assets/pascal/pgserver.pas reads them. */
function settingsOf(
  { seed = 0, memory = "garbage", edit = 0, files = {} }: RunOptions,
  budget: Budget,
  host: Host,
): string {
  const limits = [budget.steps, budget.cpuMilliseconds].map(Math.ceil);
  return lineOf([seed, ...limits, memory, host.print ? 1 : 0, edit, ...Object.entries(files).flat()].map(String));
}

function budgetFor({ interactive, effort = 1 }: RunOptions, share: number): Budget {
  const { steps, cpuMilliseconds, patience } = FULL_BUDGET;
  if (interactive) return { ...INTERACTIVE_BUDGET, steps: INTERACTIVE_BUDGET.steps * effort };
  const time = Math.max(1, effort) * share;
  return {
    steps: steps * effort * share,
    cpuMilliseconds: cpuMilliseconds * time,
    patience: patience.map((milliseconds) => Math.max(MIN_PATIENCE, milliseconds * time)),
  };
}

/** For a program that ended without saying why. */
function endingOfSilence(exit: Exclude<Exit, { kind: "misled" }>): Ending {
  if (exit.kind === "lost" && !exit.wasReady) {
    // Global variables too large for the memory limit end the program before it starts.
    if (exit.signal === SIGSEGV || /allocate memory/.test(exit.complaint))
      return { kind: "fault", fault: outOfMemory(undefined) };
    throw new Error(`the compiled program did not start: ${exit.complaint.trim()}`);
  }
  if (exit.kind === "lost" && exit.signal !== 0)
    throw new Error(`the compiled program was killed by signal ${exit.signal}`);
  if (exit.kind === "silent" || [SIGPROF, SIGXCPU, SIGKILL].includes(exit.signal))
    return { kind: "fault", fault: outOfTime(undefined) };
  if (exit.signal === 0) return { kind: "finished" };
  // A bad access is reported by the program itself, unless it has no stack left to do so.
  if (exit.signal === SIGSEGV) return { kind: "fault", fault: outOfStack(undefined) };
  return { kind: "fault", fault: runFault(exit.signal === SIGXFSZ ? "101" : "216", undefined) };
}
