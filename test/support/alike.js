// Compares programs as a batch does, without grading them. It needs no test runner, so benchmarks can use it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { CopySearch } from "../../dist/src/class/likeness/copy-search.js";
import { BUILT_IN_LABS } from "../../dist/src/cli/built-in-labs.js";
import { packagePath } from "../../dist/src/common/package.js";
import { decodeText } from "../../dist/src/submission/decode-text.js";
import { isSource } from "../../dist/src/submission/entry.js";
import { readSubmission } from "../../dist/src/submission/read-submission.js";

export async function readSolution(folder) {
  const { files } = await readSubmission(folder);
  return Object.fromEntries(
    files.filter(({ path }) => isSource(path)).map(({ path, bytes }) => [path, decodeText(bytes)]),
  );
}

/** A lab's reference, and each labelled submission that has a folder of its own, by name. */
export async function solutionsWrittenApart(lab, language) {
  const root = packagePath(`fixtures/${lab}/submissions/${language}`);
  const lists = readdirSync(root).filter((name) => name.endsWith(".yaml"));
  const entries = lists.flatMap((name) => parse(readFileSync(join(root, name), "utf8")).submissions);
  const paths = { reference: packagePath(`reference/${lab}/${language}`) };
  for (const { folder } of entries) if (folder) paths[folder] = join(root, folder);
  const solutions = Object.entries(paths).map(async ([name, path]) => [name, await readSolution(path)]);
  return Object.fromEntries(await Promise.all(solutions));
}

/** The flagged pairs of a class (name: files), each as its two names in order and a score. */
export async function alikeIn(programs) {
  const comparison = await CopySearch.open(Object.values(BUILT_IN_LABS), []);
  for (const [name, sources] of Object.entries(programs)) {
    const files = Object.entries(sources).map(([path, source]) => ({ path, bytes: Buffer.from(source) }));
    comparison.add({ handin: { name }, workHash: name }, { files });
  }
  return (await comparison.pairs([])).map(({ sides, score }) => ({
    names: sides.map(({ name }) => name).sort(),
    score,
    sides,
  }));
}
