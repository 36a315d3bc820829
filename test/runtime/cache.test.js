import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { readCache, writeCache } from "../../src/common/cache.ts";
import { temporaryFolder } from "../support/cli.js";

test("an entry with any one byte changed is not read", () => {
  const folder = temporaryFolder();
  vi.stubEnv("PILAS_GRADE_CACHE", folder);
  writeCache("entry", "key", Buffer.from("two\nlines"));
  expect(String(readCache("entry", "key"))).toBe("two\nlines");
  const whole = readFileSync(join(folder, "entry"));
  const trusted = [...whole.keys()].filter((at) => {
    writeFileSync(join(folder, "entry"), whole.with(at, whole[at] ^ 1));
    return readCache("entry", "key") !== undefined;
  });
  expect(trusted).toEqual([]);
});
