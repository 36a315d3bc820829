// After an edit, most runs get the replies that they got before it. So under --watch a new executable goes through the
// last version's runs with every reply given ahead, while the hosts judge those that are done. A program is
// deterministic, so a take whose replies are all that a host now gives is that host's run.
import { keepRecent } from "../../common/keep-recent.ts";
import type { Binary } from "./binary.ts";
import { messageIn } from "./channel.ts";
import type { Built } from "./compilations.ts";
import type { Exit, Talk } from "./server.ts";
import type { Lines } from "./stage.ts";

const MAX_ROLES = 24;
const MAX_REPLIES_A_ROLE = 100_000;
/** Past this, the edit has probably brought an endless loop, which every take would meet. */
const PATIENCE_MILLISECONDS = 100;
const MISLED: Exit = { kind: "misled" };

export interface Script {
  /** The part of a request that is the same for any executable. */
  readonly settings: string;
  readonly replies: readonly string[];
}

interface Take extends Script {
  readonly lines: Lines;
}

/** By role, which is what stays the same in a program when its files are edited. */
const lastScripts = new Map<string, readonly Script[]>();

/** One program's takes, and the scripts that it leaves to its next version. */
export class Rehearsal {
  readonly #binary: Binary;
  readonly #takes: readonly Take[];
  readonly #scripts: Script[] = [];
  #room = MAX_REPLIES_A_ROLE;

  constructor({ binary, member, recipe }: Built) {
    const role = recipe.linked.units.map(({ path }) => path).join("\n");
    const scripts = lastScripts.get(role) ?? [];
    const requests = scripts.map(({ settings, replies }) => binary.request(member, settings, replies));
    const lines = requests.length > 0 ? binary.stage().perform(requests) : [];
    this.#binary = binary;
    this.#takes = scripts.map((script, at) => ({ ...script, lines: lines[at] as Lines }));
    keepRecent(lastScripts, role, this.#scripts, MAX_ROLES);
  }

  note(script: Script): void {
    this.#room -= script.replies.length + 1;
    if (this.#room > 0) this.#scripts.push(script);
  }

  covers(settings: string): boolean {
    return this.#takes.some((take) => take.settings === settings);
  }

  /** "misled" unless a take goes as far as the host wants. Those whose replies agree so far have said the same so far. */
  async play(settings: string, { reply, isSettled }: Talk): Promise<Exit> {
    let left = this.#takes.filter((take) => take.settings === settings);
    let [heard, answered] = [0, 0];
    for (let take = left[0]; take; take = left[0]) {
      const lines = await this.#patiently(take.lines);
      while (take === left[0]) {
        const message = messageIn(lines[heard++] ?? "");
        if (!message) return MISLED;
        const answer = reply(message);
        if (message.kind === "!") continue;
        if (answer === undefined) return isSettled() ? { kind: "ended", signal: 0 } : this.#callOff();
        left = left.filter(({ replies }) => replies[answered] === answer);
        answered++;
      }
    }
    return MISLED;
  }

  #patiently(lines: Lines): Lines {
    const timer = setTimeout(() => this.#callOff(), PATIENCE_MILLISECONDS);
    return lines.finally(() => clearTimeout(timer));
  }

  /** A fault is left to a run of its own, which can say where it was. */
  #callOff(): Exit {
    void this.#binary.stage().close();
    return MISLED;
  }
}
