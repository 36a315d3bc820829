import { UserError } from "../common/errors.ts";
import { type Text, text } from "../common/text.ts";
import type { PlayContext } from "../grading/lab.ts";
import { recognise } from "../grading/recognise.ts";
import type { Fault } from "../languages/runtime.ts";
import { decodeText } from "../submission/decode-text.ts";
import type { Submission } from "../submission/submission.ts";
import { type Console, Person } from "./person.ts";

const MAX_DATA_FILE_BYTES = 64 * 1024;

export interface PlaySettings extends Omit<PlayContext, "workspace" | "fixtures"> {
  readonly labs: readonly string[];
  readonly console: Console;
  notify(notice: Text): void;
}

/** Plays a submission until it ends or the answers do. The program can read the small files that lie in the submission. */
export async function play(submission: Submission, settings: PlaySettings): Promise<Fault | undefined> {
  const { lab, workspace } = await recognise(submission, settings.labs);
  try {
    if (!lab.play)
      throw new UserError(text(`La práctica ${lab.name} no se puede jugar.`, `The lab ${lab.name} cannot be played.`));
    const game = await lab.play({ ...settings, workspace, fixtures: undefined });
    for (const notice of workspace.notices()) settings.notify(notice);
    const data = submission.files.filter(({ bytes }) => bytes.length <= MAX_DATA_FILE_BYTES);
    const files = Object.fromEntries(data.map(({ path, bytes }) => [path, decodeText(bytes)]));
    const options = { seed: settings.seed, files, interactive: true };
    const { host, ending } = await game.program.run(() => new Person(game, settings.console), options);
    host.show();
    return ending.kind === "fault" ? ending.fault : undefined;
  } finally {
    await workspace.close();
  }
}
