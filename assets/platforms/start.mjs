// Runs the grader beside this file with the course's settings. An option typed later overrides them.
import { fileURLToPath } from "node:url";

const TAKES = { check: /./, pack: /./, batch: /./, play: /^--(lab|locale|seed)$/, doctor: /^--locale$/ };
const AS_TYPED = /^(init|new|verify|review|handout|autograder|help|--help|-h|--version|-V)$/;

const flags = JSON.parse(decodeURIComponent("{{flags}}")).map((word) =>
  word.startsWith(".pilas-grade/") ? fileURLToPath(new URL(`../${encodeURI(word)}`, import.meta.url)) : word,
);
const typed = process.argv.slice(2);
if (!AS_TYPED.test(typed[0])) {
  const command = Object.hasOwn(TAKES, typed[0]) ? typed.shift() : "check";
  const isWanted = (flag) => TAKES[command].test(flag) && !typed.some((word) => word.split("=")[0] === flag);
  const taken = flags.filter((_, at) => isWanted(flags[at - (at % 2)]));
  process.argv.splice(2, Infinity, command, ...taken, ...typed);
}
await import("./package/dist/bundle/pilas-grade.js");
