import { Random } from "../../dist/src/common/random.js";
import { alikeIn, solutionsWrittenApart } from "../../test/support/alike.js";
import { disguise } from "../../test/support/disguise.js";

const COPY_EVERY = 50;

/**
 * The CPU seconds that comparing a TypeScript class takes, from its sources to its pairs. Each student's program is a
 * real one with numbers of their own worked into its statements, so that little of it is common, and some are copied.
 */
export async function timeLikeness(size) {
  const random = new Random(size);
  const solutions = Object.values(await solutionsWrittenApart("pilas", "typescript"));
  const ownVersion = (source) =>
    source.replace(/(?<=[\w\]])(?=\)+;$)|(?=\) \{$)(?<=(?:if|while) \(.*[\w\]])/gm, () => ` + ${random.below(size)}`);
  const programs = [];
  for (let index = 0; index < size; index++) {
    const files = Object.entries(random.pick(solutions)).map(([path, source]) => [path, ownVersion(source)]);
    programs.push(index % COPY_EVERY === 1 ? disguise(programs[index - 1], random) : Object.fromEntries(files));
  }
  const before = process.cpuUsage();
  const pairs = await alikeIn(programs);
  const { user, system } = process.cpuUsage(before);
  if (pairs.length < size / COPY_EVERY / 2) throw new Error(`only ${pairs.length} pairs were found among ${size}`);
  return (user + system) / 1e6;
}
