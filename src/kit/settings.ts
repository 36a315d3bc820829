// A built-in lab reads its settings once, as its modules load, and its sizes are constants from then on.
// So a thread holds one variant of each lab. A worker that is asked for another fails, and is replaced.
import { isDeepStrictEqual } from "node:util";

const chosen = new Map<string, object>();

/** What the variant that is being loaded changes in this lab. Nothing, for the lab itself. */
export function labSettings<Settings extends object>(lab: string): Partial<Settings> {
  if (!chosen.has(lab)) chosen.set(lab, {});
  return chosen.get(lab) as Partial<Settings>;
}

/** Must come before the lab is imported. */
export function chooseSettings(lab: string, settings: object): void {
  if (!isDeepStrictEqual(chosen.get(lab) ?? settings, settings))
    throw new Error(`the lab ${lab} is already loaded with other settings`);
  chosen.set(lab, settings);
}
