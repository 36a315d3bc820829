import { type FSWatcher, watch } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { UserError } from "../common/errors.ts";
import { isSource } from "../submission/entry.ts";
import { readSubmission } from "../submission/read-submission.ts";
import type { Submission } from "../submission/submission.ts";

// Polling sees a save however the editor makes it, also on network and container mounts, which send no events.
const POLL_MILLISECONDS = 40;
/** A large folder is looked at less often, so that looking takes a small share of the time. */
const REST_PER_LOOK = 10;
const SETTLE_MILLISECONDS = 15;
const MAX_FOLDERS_WATCHED = 8;

type Reading = Submission | UserError;

/** The submission as it is now, and then each time its code has changed and held still, since a save takes steps. */
export async function* saves(path: string, goOn: () => boolean): AsyncGenerator<Reading> {
  const attempt = () =>
    readSubmission(path).catch((error) => (error instanceof UserError ? error : Promise.reject(error)));
  let graded = await attempt();
  let seen = graded;
  yield graded;
  for (let [rest, wasNudged] = [POLL_MILLISECONDS, false]; goOn(); ) {
    const isSettling = !isSame(seen, graded);
    // Never twice in a row, so that a file which is always being written does not keep it looking.
    if (isSettling || wasNudged) wasNudged = await sleep(isSettling ? SETTLE_MILLISECONDS : rest, false);
    else wasNudged = await sleepUntilNudged(rest, path, graded);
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
  const gist = (reading: Reading) => (reading instanceof UserError ? reading.message : sourcesOf(reading));
  return isDeepStrictEqual(gist(first), gist(second));
}

function sourcesOf(reading: Reading): Submission["files"] {
  return reading instanceof UserError ? [] : reading.files.filter(({ path }) => isSource(path));
}

/** Waits, but only until the system tells of a change in one of the folders that hold code. */
async function sleepUntilNudged(milliseconds: number, path: string, reading: Reading): Promise<boolean> {
  const folders = sourcesOf(reading).map((file) => join(path, dirname(file.path)));
  const nudge = new AbortController();
  const watchers = [...new Set([path, ...folders])].slice(0, MAX_FOLDERS_WATCHED).flatMap((folder): FSWatcher[] => {
    try {
      return [watch(folder, () => nudge.abort()).on("error", () => {})];
    } catch {
      return [];
    }
  });
  await sleep(milliseconds, undefined, { signal: nudge.signal }).catch(() => {});
  for (const watcher of watchers) watcher.close();
  return nudge.signal.aborted;
}
