import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cachedDataVersionTag } from "node:v8";
import { afterEach, expect, test, vi } from "vitest";
import { CachedScript } from "../../src/common/code-cache.ts";
import { FOR_MANY_TASKS, FOR_ONE_TASK, tune } from "../../src/common/tuning.ts";
import { temporaryFolder } from "../support/cli.js";

afterEach(() => vi.unstubAllEnvs());

test("compiled code is kept once for each kind of work, and never for another source", () => {
  const folder = temporaryFolder();
  vi.stubEnv("PILAS_GRADE_CACHE", folder);
  const file = () => join(folder, readdirSync(folder)[0]);
  // Each write puts a new file in the place of the last.
  const fileId = () =>
    readdirSync(folder)
      .map((name) => statSync(join(folder, name)).ino)
      .join();
  function round(source, work) {
    const cached = new CachedScript(source, "sum.js", "test", source);
    const before = fileId();
    const result = cached.script.runInThisContext();
    cached.keepAfter(work);
    return [result, fileId() !== before];
  }

  expect(round("1 + 2", "pilas,pascal")).toEqual([3, true]);
  expect(round("1 + 2", "pilas,pascal")).toEqual([3, false]);
  expect(round("1 + 2", "vida,pascal")).toEqual([3, true]);
  expect(round("1 + 2", "pilas,pascal")).toEqual([3, false]);
  expect(round("1 + 3", "pilas,pascal")).toEqual([4, true]);
  writeFileSync(file(), readFileSync(file()).subarray(0, 60));
  expect(round("1 + 3", "pilas,pascal")).toEqual([4, true]);
});

test.for([FOR_ONE_TASK, FOR_MANY_TASKS])("undoing V8's tuning lets it take the code that it kept before", (flags) => {
  const before = cachedDataVersionTag();
  tune(flags)();
  expect(cachedDataVersionTag()).toBe(before);
});
