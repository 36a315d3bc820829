import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { SubmissionError, UserError } from "../common/errors.ts";
import type { Report } from "../grading/report.ts";
import { renderChanges } from "../reports/changes.ts";
import { isSource } from "../submission/entry.ts";
import type { Submission } from "../submission/submission.ts";
import { complain } from "./complain.ts";
import { say } from "./options.ts";
import { terminalOptions } from "./output.ts";

// Polling sees a save however the editor makes it, also on network and container mounts, which send no events.
const POLL_MILLISECONDS = 40;
/** A large folder is looked at less often, so that looking takes a small share of the time. */
const REST_PER_LOOK = 10;
const SETTLE_MILLISECONDS = 15;

type Reading = Submission | UserError;

/** Grades now and after every save, until interrupted or until nobody reads the output. */
export async function watch(
  read: () => Promise<Submission>,
  gradeAndShow: (submission: Submission) => Promise<Report>,
): Promise<void> {
  let isRead = true;
  process.stdout.once("error", () => (isRead = false));
  let previous: Report | undefined;
  let isFirst = true;
  for await (const reading of saves(read, () => isRead)) {
    console.clear();
    try {
      if (reading instanceof UserError) throw reading;
      const report = await gradeAndShow(reading);
      if (previous) process.stderr.write(`\n${renderChanges(previous, report, terminalOptions(process.stderr))}`);
      previous = report;
    } catch (error) {
      // No save will mend a wrong path or option.
      if (isFirst && !(error instanceof SubmissionError)) throw error;
      complain(error);
    }
    isFirst = false;
    console.error(say("\nEsperando a que guardes. Ctrl+C termina.", "\nWaiting for you to save. Ctrl+C ends."));
  }
}

/** The submission as it is now, and then each time its code has changed and held still, since a save takes steps. */
async function* saves(read: () => Promise<Submission>, goOn: () => boolean): AsyncGenerator<Reading> {
  const attempt = () => read().catch((error) => (error instanceof UserError ? error : Promise.reject(error)));
  let graded = await attempt();
  let seen = graded;
  yield graded;
  for (let rest = POLL_MILLISECONDS; goOn(); ) {
    await sleep(isSame(seen, graded) ? rest : SETTLE_MILLISECONDS);
    const start = performance.now();
    const current = await attempt();
    rest = Math.max(POLL_MILLISECONDS, (performance.now() - start) * REST_PER_LOOK);
    if (isSame(current, seen) && !isSame(current, graded)) {
      graded = current;
      yield current;
    }
    seen = current;
  }
}

/** Only code counts, so that a report written beside it does not start another round. */
function isSame(first: Reading, second: Reading): boolean {
  const gist = (reading: Reading) =>
    reading instanceof UserError ? reading.message : reading.files.filter(({ path }) => isSource(path));
  return isDeepStrictEqual(gist(first), gist(second));
}
