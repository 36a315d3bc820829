// The type checker is a native program, so it is not part of the package.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { once } from "../../../common/once.ts";
import { readPackageFile } from "../../../common/package.ts";

const PINNED: string = JSON.parse(readPackageFile("package.json")).peerDependencies.typescript;
export const TYPE_CHECKER = `typescript@${PINNED}`;

/** The folder of the compiler and its `lib.*.d.ts` files. Another version may give other errors, and counts as none. */
export const findTypeChecker = once((): string | undefined => {
  if (process.env.PILAS_GRADE_TYPES === "off") return undefined;
  try {
    const manifest = createRequire(import.meta.url).resolve("typescript/package.json");
    if (JSON.parse(readFileSync(manifest, "utf8")).version !== PINNED) return undefined;
    const native = `@typescript/typescript-${process.platform}-${process.arch}/package.json`;
    return join(dirname(createRequire(manifest).resolve(native)), "lib");
  } catch {
    return undefined;
  }
});
